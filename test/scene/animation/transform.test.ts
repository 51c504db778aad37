import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSteps } from '../../../src/scene/animation/transform.js';
import { Scene } from '../../../src/scene/scene.js';
import { transformSchema } from '../../../src/scene/schema/scene.js';
import { placeInstances, timeline } from '../../../src/scene/take-snapshot.js';
import { box } from '../../../src/shapes/box.js';
import { expectNear, moved, transformPoint } from '../support.js';

describe('steps', () => {
  test.each([
    [[{ rotate: 90, axis: 'z' }], [0, 1, 0]],
    [[{ rotate: 90, axis: 'Y' }], [0, 0, -1]],
    [[{ rotate: 120, axis: [1e-9, 1e-9, 1e-9] }], [0, 1, 0]],
    [[{ rotate: 180, axis: 'z', about: [2, 0, 0] }], [3, 0, 0]],
    [[{ scale: 3, about: [2, 0, 0] }], [-1, 0, 0]],
    [[{ scale: [0, 1, 1] }], [0, 0, 0]],
    [
      [{ translate: [1, 0, 0] }, { scale: 2 }],
      [4, 0, 0],
    ],
    [
      [{ scale: 2 }, { translate: new Float32Array([1, 0, 0]) }],
      [3, 0, 0],
    ],
    [[{ matrix: [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1] }], [5, 7, 7]],
    [
      [{ scale: 0.001 }, { translate: [5200000, 0, 0] }],
      [5200000.001, 0, 0],
    ],
  ])('%j takes [1, 0, 0] to %j', (transform, expected) => expectNear(moved(transform, [1, 0, 0]), expected, 8));

  test("a group's steps come after its objects'", () => {
    const group = new Scene().add(box(), { transform: [{ translate: [1, 0, 0] }] }).add(box());
    const [first, second] = placeInstances(new Scene().add(group, { transform: [{ rotate: 90, axis: 'z' }] }));
    expectNear(transformPoint(first.matrix, [0, 0, 0]), [0, 1, 0]);
    expectNear(transformPoint(second.matrix, [2, 0, 0]), [0, 2, 0]);
  });

  test('steps that multiply out of range are refused', () => {
    expect(() => moved([{ scale: 1e18 }, { scale: 1e18 }], [0, 0, 0])).toThrow('objects[0].transform: moves or scales');
  });

  test('the quick check and the schema pass the same steps', async () => {
    const number = fc.constantFrom(0, 1, -2, Number.NaN, Infinity, 1e19, '1', null);
    const value = fc.oneof(number, fc.array(number, { maxLength: 4 }), fc.constantFrom('x', 'w', [0, 0, 0], [1, 2, 3]));
    const track = fc.oneof(value, fc.dictionary(fc.constantFrom('start', 'end', 'ease'), value));
    const key = fc.constantFrom('translate', 'rotate', 'axis', 'scale', 'about', 'matrix', 'other');
    const passes = (steps) => {
      try {
        return Boolean(checkSteps(steps));
      } catch {
        return false;
      }
    };
    const agree = (step) => passes([step]) === transformSchema.safeParse([step]).success;
    await fc.assert(fc.property(fc.dictionary(key, track, { maxKeys: 2 }), agree), { seed: 1, numRuns: 3000 });
  });
});

describe('animated values', () => {
  const scaleAt = (scale, frame, animation = { frames: 8 }) => moved([{ scale }], [1, 0, 0], frame, animation)[0];

  test('a loop stops one frame short of its end, and repeats', () => {
    expect([0, 2, 7, 8, 10].map((frame) => scaleAt({ start: 0, end: 8 }, frame))).toEqual([0, 2, 7, 0, 2]);
  });

  test('any other animation reaches its end, and holds it', () => {
    const once = { frames: 5, loop: false };
    expect([0, 1, 4, 9].map((frame) => scaleAt({ start: 0, end: 8 }, frame, once))).toEqual([0, 2, 8, 8]);
    expect(scaleAt({ start: 3, end: 8 }, 0, { frames: 1, loop: false })).toBe(3);
  });

  test.each([
    ['linear', 4],
    ['in', 1],
    ['out', 7],
    ['inOut', 2.5],
    ['step', 0],
  ])('%s is at %d of 16 a quarter of the way', (ease, expected) => {
    expect(scaleAt({ start: 0, end: 16, ease }, 2)).toBeCloseTo(expected);
  });

  test('keys hold before the first and after the last, and a repeated time is a cut', () => {
    const keys = [
      [0.25, 1],
      [0.5, 3],
      [0.5, 10],
      [0.75, [20, 1, 1]],
    ];
    expect([0, 2, 3, 4, 5, 7].map((frame) => scaleAt({ keys }, frame))).toEqual([1, 1, 2, 10, 15, 20]);
  });

  test('a spline keeps its speed through a key, and never overshoots', () => {
    const track = {
      keys: [
        [0, 0],
        [0.25, 1],
        [0.5, 9],
        [1, 9],
      ],
      ease: 'spline',
    };
    const values = Array.from({ length: 1000 }, (_, frame) => scaleAt(track, frame, { frames: 1000 }));
    expect([values[250], values[500], Math.max(...values)]).toEqual([1, 9, 9]);
    expect((values[251] - values[250]) / (values[250] - values[249])).toBeCloseTo(1, 1);
  });

  test('a scene is a still until something moves', () => {
    const still = new Scene().add(box());
    const turning = new Scene().add(box(), { transform: [{ rotate: { start: 0, end: 1 }, axis: 'x' }] });
    const fading = new Scene({ lights: [{ type: 'ambient', intensity: { start: 0, end: 1 } }] });
    const zooming = new Scene({ camera: { zoom: { start: 1, end: 2 } } });
    expect(timeline(still)).toEqual({ frames: 1, fps: 30, loop: true });
    expect(timeline(still, { turntable: true, fps: 12 })).toEqual({ frames: 120, fps: 12, loop: true });
    expect([new Scene().add(turning), fading, zooming].map((scene) => timeline(scene).frames)).toEqual([120, 120, 120]);
    expect(timeline(new Scene({ animation: { frames: 7, loop: false } }))).toEqual({ frames: 7, fps: 30, loop: false });
  });
});
