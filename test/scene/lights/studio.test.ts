import * as fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { Scene } from '../../../src/scene/scene.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { box } from '../../../src/shapes/box.js';
import { room } from '../../../src/shapes/room.js';
import { transformPoint } from '../support.js';

/** The scene's first object is a room of side 2. Points all over each lamp are taken back into its own space. */
function expectLampsInside(scene, options) {
  const { instances, lights } = takeSnapshot(scene, options);
  const inverse = mat4.invert([], instances[0].matrix);
  const lamps = lights.filter(({ type }) => type === 'point');
  expect(lamps).toHaveLength(2);
  for (const { position, size } of lamps) {
    for (let step = 0; step < 27; step++) {
      const offset = [1, 3, 9].map((place) => (Math.floor(step / place) % 3) - 1);
      const point = position.map((value, axis) => value + (offset[axis] * size) / 2 / (Math.hypot(...offset) || 1));
      expect(Math.max(...transformPoint(inverse, point).map(Math.abs))).toBeLessThan(1 + 1e-9);
    }
  }
}

const roomWith = (transform, subjectAt = [0, 0, 0]) =>
  new Scene()
    .add(room({ size: 2 }), { transform })
    .add(box({ size: 0.1 }), { transform: [{ translate: subjectAt }, ...transform] });

test('the lamps hang inside a room that is turned by 45°', () => {
  expectLampsInside(roomWith([{ scale: [4, 3, 2] }, { rotate: 45, axis: 'y' }]), { azimuth: 80 });
});

test('and under any transform, wherever the subject is', async () => {
  const triple = (...values) => fc.tuple(...Array(3).fill(fc.constantFrom(...values)));
  const angle = fc.integer({ min: -180, max: 180 });
  const [scale, place] = [triple(-3, 0.2, 1, 20), triple(-2, -0.9, 0, 0.9)];
  const property = fc.property(scale, scale, angle, angle, place, (first, second, rotate, azimuth, subjectAt) => {
    const transform = [{ scale: first }, { rotate, axis: [1, 2, 3] }, { scale: second }, { translate: [50, 0, 9] }];
    expectLampsInside(roomWith(transform, subjectAt), { azimuth });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('and as it moves', () => {
  const transform = [{ scale: [5, 2, 1] }, { rotate: { start: 0, end: 360 }, axis: 'y' }];
  for (let frame = 0; frame < 120; frame += 10) expectLampsInside(roomWith(transform), { frame });
});

test("paths keep the tent for a camera that is outside a turned room, but inside the room's box", () => {
  const scene = roomWith([{ rotate: 45, axis: 'y' }]);
  scene.camera = { position: [1.2, 0, 1.2] };
  expect(takeSnapshot(scene, { mode: 'path' }).lights[0].type).toBe('environment');
});
