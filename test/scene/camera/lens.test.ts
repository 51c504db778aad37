import { expect, test } from 'vitest';
import { Scene } from '../../../src/scene/scene.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { banana } from '../../../src/shapes/banana.js';
import { box } from '../../../src/shapes/box.js';
import { coverage, expectNear } from '../support.js';

const slab = (camera) => new Scene({ camera }).add(box({ size: [8, 2, 4] }));
const cameraOf = (camera, options = {}) => takeSnapshot(slab(camera), { width: 100, height: 100, ...options }).camera;
const front = { azimuth: 0, elevation: 0 };

test('a fitted orthographic view leaves 5% clear on its tighter side, as a key or as an option', () => {
  expect(cameraOf({ ...front, orthographic: true }).halfHeight).toBeCloseTo(4 / 0.9, 9);
  expect(cameraOf(front, { orthographic: true, width: 800 }).halfHeight).toBeCloseTo(1 / 0.9, 9);
  expect(cameraOf({}, { orthographic: true, azimuth: 90, elevation: 0, zoom: 2 }).halfHeight).toBeCloseTo(1 / 0.9, 9);

  const seen = coverage(takeSnapshot(new Scene().add(banana()), { orthographic: true }));
  expectNear([Math.max(seen.right, seen.top), seen.left + seen.right, seen.top + seen.bottom], [0.9, 0, 0], 1);
  expect(seen.near).toBeGreaterThan(0);
});

test('a camera that is placed stays there, and its view widens to take in the objects', () => {
  const camera = cameraOf({ position: [1, 0, 9], target: [1, 0, 0], fov: 10 }, { orthographic: true });
  expect(camera).toMatchObject({ position: [1, 0, 9], orthographic: true, halfHeight: expect.closeTo(5 / 0.9, 9) });
});

test('one that flies round keeps one height, which crops no frame', () => {
  const scene = slab({ position: { start: [9, 0, 0], end: [0, 0, 9] }, target: [0, 0, 0], orthographic: true });
  const frames = [0, 40, 80, 119].map((frame) => takeSnapshot(scene, { frame, width: 100, height: 100 }));
  expect(new Set(frames.map(({ camera }) => camera.halfHeight)).size).toBe(1);
  expect(coverage(...frames).right).toBeLessThan(0.91);
});

test("an option replaces the scene's lens, of either kind", () => {
  expect(cameraOf({ orthographic: 3 }, { fov: 90 })).toMatchObject({
    orthographic: false,
    halfHeight: expect.closeTo(1),
  });
  expect(cameraOf({ fov: 20 }, { orthographic: 6 })).toMatchObject({ orthographic: true, halfHeight: 3 });
  expect(cameraOf({ orthographic: 3 }, { orthographic: false })).toEqual(cameraOf({}));
  expectNear(cameraOf(front, { fov: 90 }).position, [0, 0, 2 + 4 / 0.9]);
});

test('a bad lens is refused', () => {
  expect(() => cameraOf({}, { fov: 30, orthographic: true })).toThrow('give "fov" or "orthographic", but not both.');
  expect(() => cameraOf({}, { fov: 180 })).toThrow('fov: must be at most 179, not 180.');
  expect(() => cameraOf({ orthographic: 0 })).toThrow('camera.orthographic: must be more than 0, not 0.');
  expect(() => cameraOf({ orthographic: 'yes' })).toThrow('expected true, false or a height, found "yes".');
});
