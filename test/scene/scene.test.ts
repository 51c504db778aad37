import { describe, expect, test } from 'vitest';
import { dot } from '../../src/maths/vector.js';
import { Scene } from '../../src/scene/scene.js';
import { placeInstances, takeSnapshot } from '../../src/scene/take-snapshot.js';
import { box } from '../../src/shapes/box.js';
import { room } from '../../src/shapes/room.js';
import { expectNear, moved, transformPoint } from './support.js';

describe('settings', () => {
  test("options override the scene's, which override the defaults", () => {
    const scene = new Scene({ image: { width: 30, height: 20 }, render: { mode: 'path' }, background: 'red' });
    const { settings, background } = takeSnapshot(scene, { width: 10, height: undefined, background: 'Transparent' });
    expect(settings).toMatchObject({ width: 10, height: 20, mode: 'path', samples: 64, bounces: 8, occlusion: true });
    expect(background).toBe('transparent');
    expect(takeSnapshot(new Scene({ lights: [] })).settings).toMatchObject({
      width: 800,
      samples: 16,
      occlusion: false,
    });
  });

  test('the ground lies under the lowest point of the whole animation', () => {
    const transform = [{ translate: { start: [0, 0, 0], end: [0, 0, -3] } }];
    const scene = new Scene({ up: 'z', animation: { loop: false } }).add(box(), { transform });
    expect(takeSnapshot(scene, { ground: true }).ground).toEqual({ point: [0, 0, -4], normal: [0, 0, 1] });
  });

  test("depth runs over the objects' extent along the view", () => {
    const scene = new Scene({ camera: { position: [0, 0, 10] } }).add(box({ size: [1, 1, 6] }));
    expectNear(takeSnapshot(scene, { mode: 'depth' }).settings.depthRange, [7, 13]);
  });

  test('a turntable spins the objects about their middle, and leaves the room', () => {
    const scene = new Scene().add(box().translate([2, 0, 0])).add(room());
    const [object, walls] = placeInstances(scene, { turntable: true, frame: 30 });
    expectNear(transformPoint(object.matrix, [3, 0, 0]), [2, 0, -1]);
    expectNear(transformPoint(walls.matrix, [3, 0, 0]), [3, 0, 0]);
  });

  test('lights get unit directions, and colours times their intensity', () => {
    const image = { width: 1, height: 1, data: new Float32Array(3) };
    const lights = [
      { type: 'Directional', from: [0, 3, 4], color: { start: 'red', end: 'blue' }, intensity: 4 },
      { type: 'spot', position: [0, 2, 0] },
      { type: 'environment', image, rotate: 90 },
    ];
    const snapshot = takeSnapshot(new Scene({ lights }), { frame: 30 });
    expect(snapshot.lights[0]).toEqual({ type: 'directional', color: [3, 0, 1], from: [0, 0.6, 0.8], size: 0 });
    expect(snapshot.lights[1]).toMatchObject({ direction: [0, -1, 0], angle: 30 });
    expectNear(snapshot.lights[2].front, [-1, 0, 0]);
    expect(snapshot.background).toBe('environment');
  });
});

describe('changes', () => {
  test('show in the next snapshot, however deep, and leave the last one alone', () => {
    const [offset, material] = [[1, 0, 0], { color: [1, 0, 0] }];
    const inner = new Scene().add(box(), { name: 'crate', material, transform: [{ translate: offset }] });
    const scene = new Scene({ camera: { position: [0, 0, 5] } }).add(inner);
    const before = takeSnapshot(scene);
    offset[0] = 2;
    scene.get('crate').material.color[1] = 1;
    scene.camera.position[2] = 9;
    const read = ({ instances: [{ matrix, materials }], camera }) => [
      matrix[12],
      materials[0].color[1],
      camera.position[2],
    ];
    expect(read(takeSnapshot(scene))).toEqual([2, 1, 9]);
    expect(read(before)).toEqual([1, 0, 5]);
  });

  test('an instance takes the nearest name', () => {
    const scene = new Scene().add(new Scene().add(box(), { name: 'own' }).add(box()), { name: 'group' });
    expect(placeInstances(scene).map(({ name }) => name)).toEqual(['own', 'group']);
    expect(() => scene.get('grop')).toThrow('no object is named "grop". Did you mean "group"?');
  });
});

describe('bad input from a script', () => {
  const edited = (edit) => () => {
    const scene = new Scene().add(box(), { name: 'a' });
    edit(scene);
    takeSnapshot(scene);
  };
  test.each([
    [() => new Scene({ camra: {} }), 'camra: unknown key. Did you mean "camera"?'],
    [() => new Scene().add(box(), { materal: 'red' }), 'objects[0].materal: unknown key. Did you mean "material"?'],
    [() => new Scene().add(box(), { material: { colour: 'red' } }), 'objects[0].material.colour: unknown key'],
    [() => new Scene().add(box(), { material: [255, 0, 0] }), 'objects[0].material: a colour in [ ] is linear'],
    [() => new Scene().add(box(), { parts: { lef: 'red' } }), 'objects[0].parts.lef: no part is named "lef"'],
    [() => new Scene().add(box(), { parts: { top: { roughness: 2 } } }), 'parts.top.roughness: must be at most 1'],
    [() => new Scene().add(box), 'objects[0]: expected a Mesh or a Scene, found a function.'],
    [() => new Scene().add(box(), { transform: { scale: 2 } }), 'objects[0].transform: expected a list'],
    [() => takeSnapshot(new Scene(), { samples: 1.5 }), 'samples: expected a whole number, found 1.5.'],
    [() => takeSnapshot(new Scene(), { width: 16000, height: 16000 }), 'too many pixels in a 16000×16000 picture'],
    [
      () => takeSnapshot(new Scene(), { background: 'whte' }),
      'background: unknown colour "whte". Did you mean "white"?',
    ],
    [edited((scene) => Object.assign(scene.camera, { fov: 0 })), 'camera.fov: must be at least'],
    [edited((scene) => scene.objects.push(null)), 'objects[1]: expected an object'],
    [edited((scene) => scene.objects.push({})), 'objects[1]: needs either a Mesh'],
    [
      edited((scene) => Object.assign(scene.get('a'), { transform: [{ translate: [0, Number.NaN, 0] }] })),
      'objects[0].transform[0].translate[1]: expected a number, found NaN.',
    ],
  ])('is explained: case %#', (action, message) => expect(action).toThrow(message));

  test('a cycle of groups is refused', () => {
    const [a, b] = [new Scene(), new Scene()];
    a.add(b);
    b.add(a);
    expect(() => takeSnapshot(a)).toThrow('objects[0].objects[0]: this group contains itself.');
  });

  test('groups nest 256 deep and no more', () => {
    let scene = new Scene().add(box());
    for (let depth = 0; depth < 256; depth++) scene = new Scene().add(scene);
    expect(takeSnapshot(scene).instances).toHaveLength(1);
    expect(() => takeSnapshot(new Scene().add(scene))).toThrow('groups may nest 256 deep at most');
  });

  test.each([
    ['meshes', new Scene().add(box())],
    ['groups', new Scene()],
  ])('groups that multiply into too many %s are refused', (what, seed) => {
    let scene = seed;
    for (let depth = 0; depth < 100; depth++) scene = new Scene().add(scene).add(scene);
    expect(() => takeSnapshot(scene)).toThrow(`too many placed ${what}`);
  });
});

describe('a signed axis', () => {
  const block = () => box({ size: 2 }).translate([10, 20, 30]);

  test.each([
    ['-x', [-1, 0, 0], [11, 20, 30]],
    ['-Y', [0, -1, 0], [10, 21, 30]],
    ['-z', [0, 0, -1], [10, 20, 31]],
    ['+z', [0, 0, 1], [10, 20, 29]],
  ])('%s is up for the camera, the studio and the ground', (up, direction, underside) => {
    const view = { ground: true, elevation: 0 };
    const [byKey, byOption] = [new Scene({ up }).add(block()), new Scene().add(block())];
    for (const { camera, lights, ground } of [takeSnapshot(byKey, view), takeSnapshot(byOption, { ...view, up })]) {
      for (const vector of [camera.up, lights[0].up, ground.normal]) expectNear(vector, direction);
      expectNear(ground.point, underside);
      expect(dot(lights[1].from, direction)).toBeCloseTo(1 / Math.hypot(0.38, 1, 0.52));
    }
  });

  test('turns a turntable and a transform by the right-hand rule', () => {
    const [spun] = placeInstances(new Scene({ up: '-z' }).add(box()), { turntable: true, frame: 30 });
    expectNear(transformPoint(spun.matrix, [1, 0, 0]), [0, -1, 0]);
    expectNear(moved([{ rotate: 90, axis: '-z' }], [1, 0, 0]), [0, -1, 0]);
  });

  test.each(['z-', '--z', '+-z', '-w'])('is not read from %s', (up) => {
    expect(() => new Scene({ up })).toThrow(/^up: unknown/);
  });
});
