import { describe, expect, test } from 'vitest';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { describeScene, loadModel, render, Scene } from '../../src/node/index.js';
import { takeSnapshot } from '../../src/scene/take-snapshot.js';
import { lightAtCentre, near } from '../render/pixels.js';
import { memoryFiles, obj, tetrahedron } from './samples.js';
import { orthographic, perspective, showroom, turnAbout } from './showroom.js';

const load = (file, options) => loadModel(file.bytes(), { name: 'a.gltf', ...options });
const inScene = (file, fields, options) =>
  readScene(JSON.stringify(fields), {
    files: memoryFiles({ 'a.gltf': file.bytes(), 'b.obj': obj(tetrahedron) }),
    ...options,
  });
const colorsOf = (scene) => takeSnapshot(scene).instances.map(({ materials }) => materials[0].color);
const hidden = { extensions: { KHR_node_visibility: { visible: false } } };

describe('variant', () => {
  const [white, red, blue] = [
    [1, 1, 1],
    [1, 0, 0],
    [0, 0, 1],
  ];

  test.each([
    [undefined, white],
    ['Cherry Red', red],
    ['cherry-red', red],
    ['Navy', blue],
    ['Plain', white],
  ])('%s is %j', async (variant, color) => {
    expect(colorsOf(await load(showroom(), { variant }))).toEqual([color]);
  });

  test('a wrong name gets the right ones', async () => {
    await expect(load(showroom(), { variant: 'Navi' })).rejects.toThrow(
      'a.gltf: it has no variant "Navi". Choose from "Cherry Red", "Navy", "Plain".',
    );
    await expect(loadModel(Buffer.from(obj(tetrahedron)), { variant: 'Navy' })).rejects.toThrow('There are none');
  });

  test('only the material on show is named in warnings', async () => {
    const file = showroom();
    file.json.materials[1].extensions.ACME_materials_fur = {};
    expect((await load(file)).warnings).toEqual([]);
    expect((await load(file, { variant: 'Cherry Red' })).warnings).toEqual([expect.stringContaining('ACME')]);
  });

  test('each model object has its own, which the option overrides in the models that have that one', async () => {
    const objects = [{ model: 'a.gltf', variant: 'Navy' }, { model: 'a.gltf' }, { model: 'b.obj', material: 'black' }];
    expect(colorsOf(await inScene(showroom(), { objects }))).toEqual([blue, white, [0, 0, 0]]);
    expect(colorsOf(await inScene(showroom(), { objects }, { variant: 'Cherry Red' }))).toEqual([red, red, [0, 0, 0]]);
    await expect(inScene(showroom(), { objects }, { variant: 'Teal' })).rejects.toThrow(/^scene: it has no variant/);
    await expect(inScene(showroom(), { objects: [{ model: 'a.gltf', variant: 'Teal' }] })).rejects.toThrow(
      /^scene:1:\d+ objects\[0\].*no variant "Teal". Choose from/,
    );
  });
});

describe('camera', () => {
  function withCameras() {
    const file = showroom();
    file.addCamera(perspective('Wide'), { name: 'Tripod', translation: [0, 0, 2], scale: [3, 3, 3] });
    file.addCamera(orthographic('Plan', 4, 4), { translation: [1, 0, 5], ...hidden });
    file.addCamera(perspective(undefined, { aspectRatio: 2 }), { translation: [0, 0, 2] });
    file.json.scenes[0].nodes.reverse();
    return file;
  }

  /** The left, top, right and bottom of what is covered in a picture that is 32 pixels high. */
  async function boxOf(scene, width = 32) {
    const options = { width, height: 32, samples: 1, background: 'transparent', ground: false };
    const { data } = await render(await scene, options);
    const covered = Array.from({ length: width * 32 }, (_, at) => at).filter((at) => data[4 * at + 3]);
    const [xs, ys] = [covered.map((at) => at % width), covered.map((at) => Math.floor(at / width))];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
  }

  // At 90°, the view is 4 high from 2 away. The orthographic one is 8 high.
  test.each([
    ['Wide', [8, 8, 24, 24]],
    ['tripod', [8, 8, 24, 24]],
    [0, [8, 8, 24, 24]],
    ['Plan', [8, 12, 16, 20]],
    ['1', [8, 12, 16, 20]],
  ])('%j shows the square at %j', async (camera, box) => {
    expect(await boxOf(load(withCameras(), { camera }))).toEqual(box);
  });

  test("a picture that is narrower than the camera's aspect ratio shows more, and crops nothing", async () => {
    expect(await boxOf(load(withCameras(), { camera: 2 }), 64)).toEqual([24, 8, 40, 24]);
    expect(await boxOf(load(withCameras(), { camera: 2 }), 32)).toEqual([12, 12, 20, 20]);
  });

  test('the default is fitted', async () => {
    expect((await load(withCameras())).camera).toEqual({});
  });

  test.each([
    ['tilts', turnAbout([1, 0, 0], -30), [0, -0.5, -Math.sqrt(0.75)], [0, Math.sqrt(0.75), -0.5]],
    ['looks straight down', turnAbout([1, 0, 0], -90), [0, -1, 0], [0, 0, -1]],
    ['rolls', turnAbout([0, 0, 1], 90), [0, 0, -1], [-1, 0, 0]],
    ['hangs upside down', turnAbout([0, 0, 1], 180), [0, 0, -1], [0, -1, 0]],
    ['looks away', turnAbout([0, 1, 0], 180), [0, 0, 1], [0, 1, 0]],
  ])('one that %s takes that from the node above it', async (_, rotation, forward, up) => {
    const file = showroom();
    file.json.cameras.push(perspective());
    file.place({ translation: [1, 2, 3], rotation, children: [file.json.nodes.push({ camera: 0 }) - 1] });
    const { camera } = takeSnapshot(await load(file, { camera: 0 }));
    expect(camera).toMatchObject({ position: near([1, 2, 3]), forward: near(forward), up: near(up) });
  });

  test('a tilted one orbits round the vertical', async () => {
    const file = showroom();
    file.addCamera(perspective(), { translation: [0, 3, 3], rotation: turnAbout([1, 0, 0], -45) });
    const { camera } = takeSnapshot(await load(file, { camera: 0 }), { orbit: { azimuth: 90 } });
    expect(camera.position).toEqual(near([3, 3, 0]));
  });

  test.each(['Wid', 3, ''])('%j gets the right names', async (camera) => {
    await expect(load(withCameras(), { camera })).rejects.toThrow('Choose from 0 ("Wide"), 1 ("Plan"), 2.');
  });

  test.each([0, 1])('in a scene, camera %i goes where its model is placed', async (camera) => {
    const transform = [{ scale: 7 }, { rotate: 40, axis: [1, 2, 3] }, { translate: [5, 0, 0] }];
    const fields = { camera: { fov: 5 }, objects: [{ objects: [{ model: 'a.gltf' }], transform }] };
    expect(await boxOf(inScene(withCameras(), fields, { camera }))).toEqual(
      await boxOf(load(withCameras(), { camera })),
    );
  });
});

describe('lights', () => {
  const above = { translation: [0, 0, 2] };

  /** The square's colour at x. */
  async function lightAt(scene, x = 0) {
    return lightAtCentre(Object.assign(await scene, { camera: { position: [x, 0, 9], target: [x, 0, 0] } }));
  }

  function lit(light, node) {
    const file = showroom();
    file.addLight(light, node);
    return load(file, { lights: 'file' });
  }

  // White paint under E lux shows E / π, and I candela give I cos θ / d² lux.
  test.each([
    [{ type: 'directional', intensity: 2, color: [1, 0.5, 0] }, {}, [2, 1, 0]],
    [{ type: 'directional', intensity: 2 }, { rotation: turnAbout([0, 1, 0], 60) }, [1, 1, 1]],
    [{ type: 'directional' }, { scale: [5, 5, 5], translation: [0, 0, -9] }, [1, 1, 1]],
    [{ type: 'point', intensity: 8 }, { ...above, scale: [5, 5, 5] }, [2, 2, 2]],
    [{ type: 'spot', intensity: 8, spot: { innerConeAngle: 0.1 } }, above, [2, 2, 2]],
  ])('%j on the node %j gives %j lux', async (light, node, lux) => {
    expect(await lightAt(lit(light, node))).toEqual(near(lux.map((value) => value / Math.PI)));
  });

  test('a spot is whole inside its inner cone, and dark outside its outer one', async () => {
    const scene = lit({ type: 'spot', intensity: 8, spot: { innerConeAngle: 0.2, outerConeAngle: 0.4 } }, above);
    const shareAt = async (angle) =>
      (await lightAt(scene, 2 * Math.tan(angle)))[0] / ((2 * Math.cos(angle) ** 3) / Math.PI);
    expect([await shareAt(0.19), await shareAt(0.41)]).toEqual([expect.closeTo(1), 0]);
    expect(await shareAt(0.27)).toBeGreaterThan(await shareAt(0.33));
  });

  test.each([
    [100_000, 1],
    [0.001, 0.25],
  ])('a sun of %d lux is exposed to show white as %d', async (intensity, white) => {
    expect(await lightAt(lit({ type: 'directional', intensity }))).toEqual(near(white));
  });

  test('the exposure keeps the ratios between lights', async () => {
    const file = showroom();
    file.addLight({ type: 'directional', intensity: 1000, color: [1, 0, 0] });
    file.addLight({ type: 'point', intensity: 12_000, color: [0, 1, 0] }, above);
    const [red, green] = await lightAt(load(file, { lights: 'file' }));
    expect(green / red).toBeCloseTo(3);
    expect(red + green).toBeCloseTo(1, 0);
  });

  test('the default is the studio, with a warning that a choice removes', async () => {
    const file = showroom();
    file.addLight({ type: 'point' }, above);
    expect(await load(file)).toMatchObject({ lights: undefined, warnings: [expect.stringContaining('--lights file')] });
    expect(await load(file, { lights: 'studio' })).toMatchObject({ lights: undefined, warnings: [] });
    expect((await load(file, { lights: 'file' })).warnings).toEqual([]);
    await expect(load(file, { lights: 'on' })).rejects.toThrow('Choose from "file", "studio".');
  });

  test('a hidden light is off, which may leave only the studio', async () => {
    expect(await lit({ type: 'point' }, hidden)).toMatchObject({
      lights: undefined,
      warnings: ['a.gltf: it has no lights of its own. The studio is used instead'],
    });
  });

  test('a light keeps its range', async () => {
    expect(await lit({ type: 'point', range: 2 }, above)).toMatchObject({ lights: [{ range: 2 }], warnings: [] });
  });

  test("in a scene, each placing of a model adds its lights to the scene's, and the studio replaces them all", async () => {
    const file = showroom();
    file.addLight({ type: 'point' }, above);
    const objects = [1, 5].map((x) => ({ model: 'a.gltf', transform: [{ translate: [x, 0, 0] }] }));
    const fields = { lights: [{ type: 'ambient' }], objects };
    expect((await inScene(file, fields, { lights: 'file' })).lights).toMatchObject([
      { type: 'ambient' },
      { position: [1, 0, 2] },
      { position: [5, 0, 2] },
    ]);
    expect((await inScene(file, fields, { lights: 'studio' })).lights).toBeUndefined();
  });

  test('too many are refused, but only if they are asked for', async () => {
    const file = showroom();
    for (let i = 0; i < 1025; i++) file.addLight({ type: 'point' }, above);
    await expect(load(file, { lights: 'file' })).rejects.toThrow('too many lights in a.gltf: 1,025');
    expect(describeScene(await load(file)).lights).toHaveLength(1025);
  });
});

test('a broken camera or light is left out with a warning', async () => {
  const file = showroom();
  file.addCamera(perspective('flat', { yfov: 0 }));
  file.addCamera(perspective('whole'));
  file.addLight({ type: 'laser' });
  file.place({ extensions: { KHR_lights_punctual: { light: 4 } } });
  const scene = await load(file);
  const places = ['cameras[0].perspective.yfov', 'lights[0].type', 'there is no light 4'];
  expect(scene.warnings).toEqual(places.map((place) => expect.stringContaining(place)));
  expect(describeScene(scene)).toMatchObject({ cameras: [{ name: 'whole' }], lights: [] });
});

test('a scene lists what each of its models offers, once', async () => {
  const file = showroom();
  file.addCamera(orthographic(undefined, 1, 1), { name: 'Top' });
  file.addLight({ type: 'spot', name: 'Key', spot: {} });
  const model = await load(file);
  expect(describeScene(new Scene().add(model).add(model))).toMatchObject({
    variants: ['Cherry Red', 'Navy', 'Plain'],
    cameras: [{ name: 'Top', type: 'orthographic' }],
    lights: [{ name: 'Key', type: 'spot' }],
  });
});
