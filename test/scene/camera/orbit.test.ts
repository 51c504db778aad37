import { expect, test } from 'vitest';
import { Orbit } from '../../../src/scene/camera/orbit.js';
import { Scene } from '../../../src/scene/scene.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { box } from '../../../src/shapes/box.js';

function elevationAfter(orbit, degrees, scene, options) {
  orbit.follow(scene, options);
  orbit.turn(0, degrees);
  return (-Math.asin(takeSnapshot(scene, orbit.applyTo(options)).camera.forward[1]) * 180) / Math.PI;
}

test.each([
  ['the automatic camera', {}, {}, 25],
  ["the scene's elevation", { elevation: -70 }, {}, -70],
  ['an option', { elevation: 10 }, { elevation: 90 }, 90],
  ['an orbit in the options', {}, { orbit: { elevation: -40 } }, -15],
  ['a position', { position: [0, 5, 5] }, {}, 45],
  ['a position and a target', { position: [0, 0, 5], target: [0, 5, 0] }, {}, -45],
  ['a moving camera', { elevation: { start: 0, end: 80 } }, { frame: 90 }, 60],
])('goes from pole to pole and straight back, starting from %s', (_, camera, options, start) => {
  const [scene, orbit] = [new Scene({ camera }).add(box()), new Orbit()];
  const elevations = [0, 500, -10, -500, 10].map((degrees) => elevationAfter(orbit, degrees, scene, options));
  expect(elevations).toEqual([start, 90, 80, -90, -80].map((degrees) => expect.closeTo(degrees, 4)));
});

test("doesn't stick when the camera itself has risen since", () => {
  const [scene, orbit] = [new Scene().add(box()), new Orbit()];
  elevationAfter(orbit, 500, scene, { elevation: 0 });
  expect(elevationAfter(orbit, -10, scene, { elevation: 60 })).toBeCloseTo(80);
});
