import { describe, expect, test } from 'vitest';
import { readScene } from '../../../src/formats/scene-file/read-scene.js';
import { Scene } from '../../../src/scene/scene.js';
import { placeInstances, takeSnapshot, timeline } from '../../../src/scene/take-snapshot.js';
import { hinge } from '../../formats/animated.js';
import { coverage, expectNear, moved, transformPoint } from '../support.js';

const read = (json) => readScene(JSON.stringify(json));

describe('a spline', () => {
  const frames = 100_000;
  const through = (xs, loop) => (frame) => {
    const keys = xs.map((x, key) => [key / 2, [x, 0, 0]]);
    return moved([{ translate: { ease: 'spline', keys } }], [0, 0, 0], frame, { frames, loop })[0];
  };

  test('in a loop, leaves its start at the speed with which it reaches its end', () => {
    const x = through([0, 1, 4], true);
    // The harmonic mean of the two spans' speeds, 2 and 6.
    expectNear([x(1) * frames, (4 - x(frames - 1)) * frames], [3, 3], 3);
  });

  test("with no loop, starts at its first span's speed", () => {
    expect(through([0, 1, 4], false)(1) * frames).toBeCloseTo(2, 3);
  });

  test('that turns back at the seam comes to rest there', () => {
    expect(through([0, 1, 0], true)(1) * frames).toBeCloseTo(0, 3);
  });
});

describe("a material's tracks", () => {
  const paint = {
    color: { start: 'red', end: 'blue' },
    roughness: {
      keys: [
        [0, 0],
        [0.5, 1],
      ],
    },
  };

  test.each([
    { objects: [{ shape: 'box', material: paint }] },
    { objects: [{ shape: 'beveledCube', parts: { faces: paint } }] },
    { materials: { paint }, objects: [{ objects: [{ shape: 'box', material: { base: 'paint' } }] }] },
  ])('make an animation, and mix in linear light: %#', async (json) => {
    const scene = await read(json);
    expect(timeline(scene).frames).toBe(120);
    expect(placeInstances(scene, { frame: 30 })[0].materials[0]).toMatchObject({
      color: [0.75, 0, 0.25],
      roughness: 0.5,
    });
  });

  test('are checked as fixed values are', async () => {
    await expect(read({ objects: [{ shape: 'box', material: { metallic: { start: 0, end: 2 } } }] })).rejects.toThrow(
      'objects[0].material.metallic.end',
    );
  });

  test('frame an object that fades in', async () => {
    const ghost = { shape: 'box', material: { opacity: { start: 0, end: 1 } }, transform: [{ translate: [9, 0, 0] }] };
    const seen = coverage(takeSnapshot(await read({ objects: [{ shape: 'box' }, ghost] })));
    expect(Math.max(-seen.left, seen.right)).toBeLessThan(0.91);
  });
});

describe('a camera that follows', () => {
  const ball = { shape: 'sphere', name: 'ball', transform: [{ translate: { start: [0, 0, 0], end: [40, 0, 0] } }] };
  const objects = [{ shape: 'box' }, { objects: [ball], transform: [{ translate: [0, 3, 0] }] }];
  const targetOf = ({ position, forward, focusDistance }) =>
    position.map((part, i) => part + forward[i] * focusDistance);

  test('from a position stays there, and turns to the object', async () => {
    const { camera } = takeSnapshot(await read({ camera: { follow: 'ball', position: [0, 0, 9] }, objects }), {
      frame: 30,
    });
    expectNear([...camera.position, ...targetOf(camera)], [0, 0, 9, 10, 3, 0], 5);
  });

  test('with no position travels along, with the object in half of its view', async () => {
    const scene = await read({ camera: { follow: 'ball' }, objects });
    const [first, later] = [0, 60].map((frame) => takeSnapshot(scene, { frame }));
    expectNear(
      later.camera.position.map((part, axis) => part - first.camera.position[axis]),
      [20, 0, 0],
      5,
    );
    const seen = coverage({ ...later, instances: later.instances.slice(1) });
    expectNear([seen.bottom, seen.top], [-0.45, 0.45], 1);
  });

  test('keeps up with a turntable', async () => {
    const { camera, instances } = takeSnapshot(await read({ camera: { follow: 'ball' }, objects }), {
      frame: 45,
      turntable: true,
    });
    expectNear(targetOf(camera), transformPoint(instances[1].matrix, [0, 0, 0]), 5);
  });

  test('keeps up with a skin that its clip carries away', async () => {
    const file = hinge();
    file.addClip('Go', { node: 1, path: 'translation', values: [0, 0, 0, 0, 0, 30] });
    const scene = new Scene({ camera: { follow: 'walker' } }).add(await file.read({ clip: 'Go' }), { name: 'walker' });
    expectNear(targetOf(takeSnapshot(scene, { frame: 10 }).camera), [1, 0.5, 10], 5);
  });

  test.each([
    [{ follow: 'bal' }, /scene:1:\d+ camera.follow: no object is named "bal". Did you mean "ball"\?/],
    [{ follow: 'ball', target: [0, 0, 0] }, /takes "target" or "follow", but not both/],
  ])('%j is an error', async (camera, message) => {
    await expect(read({ camera, objects })).rejects.toThrow(message);
  });
});
