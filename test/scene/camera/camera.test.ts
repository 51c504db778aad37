import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Mesh } from '../../../src/mesh/mesh.js';
import { measureScene } from '../../../src/scene/framing/measure-scene.js';
import { Scene } from '../../../src/scene/scene.js';
import { steadyFraming, takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { banana } from '../../../src/shapes/banana.js';
import { box } from '../../../src/shapes/box.js';
import { cylinder } from '../../../src/shapes/cylinder.js';
import { room } from '../../../src/shapes/room.js';
import { sphere } from '../../../src/shapes/sphere.js';
import { torus } from '../../../src/shapes/torus.js';
import { coverage, expectNear } from '../support.js';

const cameraOf = (camera, options = {}) => takeSnapshot(new Scene({ camera }).add(box()), options).camera;

function expectTight({ left, right, bottom, top, near }, slack = 0.01) {
  expect(Math.abs(Math.max(right, top) - 0.9)).toBeLessThan(slack);
  expect(Math.abs(left + right)).toBeLessThan(2 * slack);
  expect(Math.abs(bottom + top)).toBeLessThan(2 * slack);
  expect(near).toBeGreaterThan(0);
}

function everyFrame(scene, frames, options = {}) {
  const framing = measureScene(scene, options);
  return Array.from({ length: frames }, (_, frame) => takeSnapshot(scene, { ...options, framing, frame }));
}

describe('a given camera', () => {
  test('has the axes and the field of view that it asks for', () => {
    const camera = cameraOf({ position: [3, 0, 4], target: [0, 0, 0], fov: 90 });
    expect(camera.position).toEqual([3, 0, 4]);
    expectNear([...camera.forward, ...camera.right, ...camera.up], [-0.6, 0, -0.8, 0.8, 0, -0.6, 0, 1, 0]);
    expectNear([camera.halfHeight, camera.focusDistance], [1, 5]);
    expect(cameraOf({ orthographic: 200 }, { zoom: 2 })).toMatchObject({ orthographic: true, halfHeight: 50 });
    expectNear(cameraOf({ position: [0, 0, 5], up: [1, 0, 1] }).up, [1, 0, 0]);
  });

  test('may look along its up direction', () => {
    const { right, up, forward } = cameraOf({ position: [0, 5, 0], target: [0, 0, 0] });
    expectNear([...right, ...up, ...forward], [1, 0, 0, 0, 0, -1, 0, -1, 0]);
  });

  test('may not stand on its target, even for one frame', () => {
    const message = '"position" and "target" are both [0, 0, 0]';
    expect(() => cameraOf({ position: [0, 0, 0], target: [0, 0, 0] })).toThrow(`camera: ${message}`);
    expect(() => cameraOf({ position: { start: [0, 0, 5], end: [0, 0, -5] } }, { frame: 60 })).toThrow(
      `camera: at frame 60, ${message}`,
    );
  });

  test('swings round its target: to an azimuth, or by an orbit', () => {
    const camera = { position: [6, 0, 0], target: [1, 0, 0] };
    expectNear(cameraOf(camera, { azimuth: 0 }).position, [1, 0, 5]);
    expectNear(cameraOf(camera, { orbit: { azimuth: 90 } }).position, [1, 0, -5]);
    expectNear(cameraOf(camera, { orbit: { elevation: 200 } }).position, [1, 5, 0]);
  });
});

describe('the automatic camera', () => {
  test('fits a cube seen from the front exactly', () => {
    expectNear(cameraOf({ azimuth: 0, elevation: 0, fov: 90 }).position, [0, 0, 1 + 1 / 0.9]);
    expectNear(cameraOf({ azimuth: 0, elevation: 0, fov: 90 }, { up: 'z' }).position, [0, -1 - 1 / 0.9, 0]);
  });

  test('is tight and centred for any shape, pose, angle and picture', async () => {
    const meshes = [torus(), banana(), box({ size: [20, 0.1, 2] }), cylinder({ topRadius: 0 })];
    const angle = fc.integer({ min: -90, max: 90 });
    const options = fc.record({
      width: fc.integer({ min: 40, max: 200 }),
      height: fc.integer({ min: 40, max: 200 }),
      pixelAspect: fc.constantFrom(1, 2),
      up: fc.constantFrom('x', 'y', 'z', '-x', '-y', '-z'),
      azimuth: angle,
      elevation: angle,
    });
    const property = fc.property(
      fc.nat(3),
      angle,
      fc.constantFrom(1e-6, 1, 1e6),
      options,
      (pick, rotate, scale, view) => {
        const transform = [{ rotate, axis: [1, 2, 3] }, { translate: [600, 50, 0] }, { scale }];
        expectTight(coverage(takeSnapshot(new Scene().add(meshes[pick], { transform }), view)), 0.03);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test('ignores vertices that no triangle uses', () => {
    const mesh = new Mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 99, 99, 99], triangles: [0, 1, 2] });
    expectTight(coverage(takeSnapshot(new Scene().add(mesh))));
  });

  test('follows a change to the mesh', () => {
    const mesh = torus();
    const scene = new Scene().add(mesh);
    takeSnapshot(scene);
    mesh.scale([5, 1, 1]);
    expectTight(coverage(takeSnapshot(scene)));
  });

  test('keeps a given target in the middle', () => {
    const snapshot = takeSnapshot(new Scene({ camera: { target: [1, 0, 0], azimuth: 0, elevation: 0 } }).add(box()));
    expectNear(snapshot.camera.position.slice(0, 2), [1, 0]);
    expect(coverage(snapshot).left).toBeCloseTo(-0.9);
  });

  test('stays still and holds the whole animation', () => {
    const spinning = new Scene().add(box(), { transform: [{ rotate: { start: 0, end: 360 }, axis: 'z' }] });
    const transform = [
      {
        translate: {
          keys: [
            [0, [0, 0, 0]],
            [0.5, [0, 9, 0]],
            [1, [0, 0, 0]],
          ],
        },
      },
    ];
    const snapshots = everyFrame(new Scene({ animation: { frames: 20 } }).add(spinning, { transform }), 20);
    expectTight(coverage(...snapshots));
    expect(snapshots[7].camera).toEqual(snapshots[0].camera);
  });

  test('holds a turntable, and a circling camera keeps its distance', () => {
    const plank = box({ size: [9, 1, 2] }).translate([30, 0, 0]);
    expectTight(coverage(...everyFrame(new Scene().add(plank), 120, { turntable: true })), 0.02);
    const circling = everyFrame(new Scene({ camera: { azimuth: { start: 0, end: 360 } } }).add(plank), 120);
    expectTight(coverage(...circling), 0.02);
    expect(new Set(circling.map(({ camera }) => camera.focusDistance)).size).toBe(1);
  });

  test('holds thousands of copies', () => {
    const [scene, ball] = [new Scene(), sphere({ segments: 16, radius: 0.2 })];
    for (let i = 0; i < 2000; i++) scene.add(ball, { transform: [{ translate: [i % 40, 0, Math.floor(i / 40)] }] });
    expectTight(coverage(takeSnapshot(scene)), 0.02);
  });

  test('widens its view to stay in a small room, and stays in as it orbits', () => {
    const scene = new Scene().add(box()).add(room({ size: 5 }), { transform: [{ rotate: 45, axis: 'y' }] });
    expectTight(coverage(takeSnapshot(scene)));
    for (let azimuth = 0; azimuth < 360; azimuth += 15) {
      const [x, y, z] = takeSnapshot(scene, { orbit: { azimuth, elevation: azimuth / 5 } }).camera.position;
      expect(Math.max(Math.abs(x + z) / Math.SQRT2, Math.abs(x - z) / Math.SQRT2, Math.abs(y))).toBeLessThan(2.5);
    }
  });

  test.each([
    ['nothing', new Scene()],
    ['only a room', new Scene().add(room())],
    ['a flat room', new Scene().add(room({ size: [1e-320, 20, 20] })).add(box())],
    ['a point', new Scene().add(box(), { transform: [{ scale: 0 }] })],
    ['a line', new Scene().add(torus(), { transform: [{ scale: [1, 0, 0] }] })],
  ])('copes with %s', (_, scene) => {
    const { camera, settings } = takeSnapshot(scene, { mode: 'depth' });
    expect([...camera.position, ...camera.forward, camera.halfHeight].every(Number.isFinite)).toBe(true);
    expect(settings.depthRange[1]).toBeGreaterThan(settings.depthRange[0]);
  });
});

test('only a scene that leaves something to be fitted is measured ahead', () => {
  const camera = { position: [0, 0, 5], target: [0, 0, 0] };
  const isMeasured = (fields, options = {}) =>
    Boolean(steadyFraming(new Scene({ camera, lights: [], ...fields }), options));
  expect(isMeasured({})).toBe(false);
  const fitted = [{ lights: undefined }, { camera: { position: [0, 0, 5] } }, { render: { mode: 'depth' } }];
  expect([...fitted.map((fields) => isMeasured(fields)), isMeasured({}, { turntable: true })]).not.toContain(false);
});
