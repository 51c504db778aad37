import { describe, expect, test } from 'vitest';
import { readScene } from '../../../src/formats/scene-file/read-scene.js';
import { takeSnapshot } from '../../../src/scene/take-snapshot.js';
import { files, fullScene } from './support.js';

const read = (source) => readScene(source, { name: 'scene.json', files });
const withObject = (object) => `{"objects":[${object}]}`;
const withKeys = (keys) => `{${keys},"objects":[]}`;

test('a full scene gives what it says', async () => {
  const { instances, lights, camera } = takeSnapshot(await read(fullScene));
  expect(instances.map(({ mesh }) => mesh.triangleCount)).toEqual([48, 44, 1, 12, 1]);
  expect([...instances[2].materials[0].texture.image.data]).toEqual([10, 20, 30, 255]);
  expect(lights[5].image.data[0]).toBeCloseTo(1, 1);
  expect(camera.position).toEqual([0, 1, 6]);
});

test('equal shapes share a mesh, and a model is read once', async () => {
  const objects = [
    { shape: 'torus', radius: 1, tube: 0.2 },
    { tube: 0.2, shape: 'Torus', material: 'gold' },
    { shape: 'torus', tube: 0.3 },
    { model: 'boat.obj' },
    { model: './boat.obj' },
  ];
  const meshes = takeSnapshot(await read(JSON.stringify({ objects }))).instances.map(({ mesh }) => mesh);
  expect(meshes.map((mesh) => meshes.indexOf(mesh))).toEqual([0, 0, 2, 3, 3]);
});

describe('a scene as people save it equals the clean one', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  test.each([
    ['a byte-order mark', Buffer.from(`\uFEFF${fullScene}`)],
    ['a byte-order mark left in a string', `\uFEFF${fullScene}`],
    ['UTF-16', utf16(fullScene)],
    ['big-endian UTF-16', utf16(fullScene).swap16()],
    ['CRLF', fullScene.replaceAll('\n', '\r\n')],
    ['comments', `/* a */ ${fullScene.replaceAll('\n', ' // "b", {\n')}`],
    ['trailing commas', fullScene.replace(/ ?[\]}]/g, (end, at) => (/\s/.test(fullScene[at - 1]) ? end : `,${end}`))],
    ['doubled backslashes', fullScene.replace('models/new/', 'models\\\\new\\\\')],
    ['single backslashes', fullScene.replace('models/new/', '.\\models\\new\\')],
    ['an escaped accent', fullScene.replace('é', '\\u00e9')],
    [
      'names in capitals',
      fullScene.replace(/"(torus|spot|x|wood|depth|hotpink|clamp)"/g, (name) => name.toUpperCase()),
    ],
    [
      'accents composed in two ways',
      fullScene.replace('"icing"', '"gla\u00e7age"').replace('"icing"', '"glac\u0327age"'),
    ],
    ['a part in capitals', fullScene.replace('"faces"', '"Faces"')],
    ['names with hyphens', fullScene.replace('beveledCube', 'beveled-cube').replace('inOut', 'in-out')],
  ])('%s', async (_, source) => {
    expect(takeSnapshot(await read(source), { frame: 1 })).toEqual(takeSnapshot(await read(fullScene), { frame: 1 }));
  });
});

describe('an error is reported', () => {
  test.each(['\n', '\r\n', '\r'])('with its line and column, after %j', async (newline) => {
    const text = ['{ "objects": [', '  { "shape": "box" }, // one', '  { "shape": "torus", "raduis": 2 }', ']}'];
    await expect(read(text.join(newline))).rejects.toThrow(
      'scene.json:3:23 objects[1].raduis: unknown key. Did you mean "radius"?',
    );
  });

  const mesh = (triangles) =>
    withObject(`{"shape":"mesh","vertices":[[0,0,0],[1,0,0],[0,1,0]],"triangles":${triangles}}`);
  const step = (text) => withObject(`{"shape":"box","transform":[${text}]}`);
  const material = (text) => withObject(`{"shape":"box","material":${text}}`);
  // biome-ignore format: one case a line
  test.each([
    ['', '1:1 the file is empty'],
    ['[]', '1:1 expected an object'],
    ['{}', '1:1 objects: missing'],
    ['{"object":[]}', '1:2 object: unknown key. Did you mean "objects"?'],
    ['{"objects":[', 'but the file ends here'],
    ['{"objects":[] "up":"y"}', '1:15 expected a comma'],
    ['{objects:[]}', 'Keys and text need double quotes'],
    ['{“objects”:[]}', 'straight double quotes'],
    ['{\u00a0"objects":[]}', 'invisible character U+00A0'],
    ['['.repeat(100_000), 'nested too deeply'],
    [withKeys('"version":2,"novelty":1'), '1:2 version: this meshray reads version 1, not 2'],
    [withKeys('"up":"y","up":"z"'), '1:11 up: duplicate key'],
    [withKeys('"__proto__":{}'), "this name can't be used"],
    [withKeys('"\\u001b[2J\\u009b":1'), '["\\u001b[2J\\u009b"]: unknown key'],
    [withKeys('"background":[255,0,0]'), 'background: a colour in [ ] is linear, from 0 to 1. For 0 to 255, write "rgb(255, 0, 0)"'],
    [withKeys('"background":"f00"'), 'Did you mean "#f00"?'],
    [withKeys('"background":"#f008"'), 'is see-through'],
    [withKeys('"camera":{"fov":40,5}'), 'decimal comma'],
    [withKeys('"camera":{"fov":"40,5"}'), 'decimal comma'],
    [withKeys('"camera":{"position":[0,1,5, 6]}'), 'camera.position: expected 3 numbers, found 4. If that is a decimal comma'],
    [withKeys('"camera":{"position":[0,05, 1, 6]}'), 'decimal comma'],
    [withKeys('"camera":{"position":[1,2,3],"target":[1,2,3]}'), '1:2 camera: "position" and "target" are both [1, 2, 3]'],
    [withKeys('"camera":{"fov":1e999}'), 'camera.fov: expected a number'],
    [withKeys('"image":{"width":100000}'), 'image.width: must be at most 16,384'],
    [withKeys('"image":{"width":16000,"height":16000}'), '1:2 image: too many pixels in a 16000×16000 picture'],
    [withKeys('"lights":[{"type":"pont"}]'), '1:13 lights[0].type: unknown light "pont". Did you mean "point"?'],
    [withKeys('"lights":[{"type":"point"}]'), '1:12 lights[0].position: missing'],
    [withKeys('"ascii":{"ramp":"./\\|"}'), 'a backslash in text must be doubled'],
    [withObject('{"shape":"tours"}'), 'objects[0].shape: unknown value "tours". Did you mean "torus"?'],
    [withObject('{"shpe":"torus"}'), 'objects[0].shpe: unknown key. Did you mean "shape"?'],
    [withObject('{"type":"torus"}'), 'objects[0]: needs a "shape"'],
    [withObject('{"shape":"box","transfrom":[]}'), 'Did you mean "transform"?'],
    [withObject('{"shape":"box","model":"boat.obj"}'), 'has both "shape" and "model"'],
    [withObject('{"shape":"torus","segments":1000000000}'), '1:13 objects[0]: too many distinct triangles'],
    [withObject('{"shape":"plane","segments":2000},{"shape":"plane","segments":2001}'), 'objects[1]: too many distinct triangles'],
    [withObject('{"objects":[{"model":"gone.obj"}]}'), '1:26 objects[0].objects[0].model: there is no such file'],
    [withObject('{"shape":"room","parts":{"wall":"red"}}'), '1:38 objects[0].parts.wall: no part is named "wall". Did you mean "walls"?'],
    [mesh('[[0,1,2],[0,1,3]]'), '1:87 objects[0].triangles[1]: holds the index 3'],
    [mesh(`[${'[0,1,2],'.repeat(3000)}[0,"1",2]]`), 'objects[0].triangles[3000][1]: expected a number'],
    [Buffer.from(withKeys('"up":"y"'), 'utf16le'), 'save it as UTF-8'],
    [Buffer.from(withObject('{"model":"models/new/tétra.obj"}'), 'latin1'), 'save the scene as UTF-8'],
    [step('{"rotate":90}'), '1:41 objects[0].transform[0]: "rotate" needs an "axis"'],
    [step('{"scale":2,"translate":[0,0,0]}'), 'Give each its own step'],
    [step('{"scale":{"start":1,"ned":2}}'), 'scale.ned: unknown key. Did you mean "end"?'],
    [step('{"scale":{"keys":[[1,1],[0,2]]}}'), 'must be in order'],
    [step('{"translate":{"keys":[[0]]}}'), 'translate.keys[0]'],
    [material('{"texture":{"pattern":"wood","colors":["red"]}}'), 'texture.colors'],
    [material('"glas"'), '1:28 objects[0].material: unknown material "glas". Did you mean "glass"?'],
    [material('{"roughness":50}'), 'material.roughness: must be at most 1, not 50'],
    [material('{"colour":"red"}'), 'Did you mean "color"?'],
    [material('{"texture":"dot.png"}'), 'For a picture, write { "image": "dot.png" }'],
    [material('{"texture":{"image":"boat.obj"}}'), 'material.texture.image: boat.obj: not a PNG'],
  ])('case %#', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test('groups nest 256 deep and no more', async () => {
  const nested = (depth) => withObject(`${'{"objects":['.repeat(depth)}{"shape":"box"}${']}'.repeat(depth)}`);
  expect(takeSnapshot(await read(nested(256))).instances).toHaveLength(1);
  await expect(read(nested(257))).rejects.toThrow('groups may nest 256 deep');
});

test.each([
  ['"camera":{"position":{"start":[0,0,1],"end":[0,0,-1]},"target":[0,0,0]}', 'scene.json:2:1 camera: at frame 60, '],
  ['"camera":{"position":[0,0,0]}', /^scene.json:2:1 camera: .* the middle of the objects/],
  ['"lights":[{"type":"spot","position":{"start":[0,1,0],"end":[0,-1,0]}}]', 'scene.json:2:11 lights[0]: '],
])('an error that shows only in a render still has its line: %s', async (keys, message) => {
  const scene = await read(`{"objects":[{"shape":"box"}],\n${keys}}`);
  expect(() => takeSnapshot(scene, { frame: 60 })).toThrow(message);
});

test('a long inline mesh is read whole', async () => {
  const vertices = Array.from({ length: 3000 }, (_, index) => [index, index % 2, 0]);
  const triangles = vertices.map((_, index) => index);
  const [mesh] = (await read(JSON.stringify({ objects: [{ shape: 'mesh', vertices, triangles }] }))).meshes;
  expect([[...mesh.vertices], [...mesh.triangleIndices]]).toEqual([vertices.flat(), triangles]);
});

test('too many objects are refused where the count passes the limit', { timeout: 60_000 }, async () => {
  const text = `{"objects":[${'{"shape":"box"},\n'.repeat(1_000_001)} never read`;
  await expect(read(text)).rejects.toThrow('scene.json:1000001:2 too many placed meshes');
});
