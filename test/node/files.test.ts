import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { loadModel, loadScene, parseScene } from '../../src/node/files.js';
import { gltf, materialOf, obj, png, tetrahedron } from '../formats/samples.js';

let top: string;
const at = (path) => join(top, path);
function save(path, content) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), content);
  return at(path);
}

function withBuffer(uri) {
  const { json } = gltf();
  json.buffers[0].uri = uri;
  return JSON.stringify(json);
}

beforeEach(() => {
  top = mkdtempSync(join(tmpdir(), 'meshray-'));
  save('model-data/points.bin', new Float32Array(tetrahedron.vertices.flat()));
});
afterEach(() => rmSync(top, { recursive: true }));

test.each([
  ['..', () => '../model-data/points.bin'],
  ['backslashes', () => '..\\model-data\\points.bin'],
  ['percent-encoding', () => '%2e%2e%2fmodel-data%2Fpoints.bin'],
  ['an absolute path', () => at('model-data/points.bin')],
  ['a link', () => 'link/points.bin'],
])("a reference that leaves a model's folder by %s is read only under root", async (_, reference) => {
  const path = save('model/a.gltf', withBuffer(reference()));
  symlinkSync(at('model-data'), at('model/link'), 'junction');
  await expect(loadModel(path)).rejects.toThrow(/it is outside .*--root DIR/);
  expect((await loadModel(path, { root: at('model-data') })).meshes[0].bounds.max).toEqual([1.5, 2.5, 0]);
});

test('a refusal does not tell whether a file outside exists', async () => {
  await expect(loadModel(save('model/a.gltf', withBuffer('../nothing.bin')))).rejects.toThrow('it is outside');
});

test('only local, ordinary files are read', async () => {
  const address = pathToFileURL(at('model-data/points.bin')).href;
  await expect(loadModel(save('a.gltf', withBuffer(address)))).rejects.toThrow('only local files are read');
  await expect(loadModel(save('a.gltf', withBuffer('model-data')))).rejects.toThrow('not an ordinary file');
  await expect(loadModel(at('gone.stl'))).rejects.toThrow('gone.stl: there is no such file');
});

test('bytes and text read no files unless root is given', async () => {
  const bytes = Buffer.from(withBuffer('points.bin'));
  await expect(loadModel(bytes, { format: 'gltf' })).rejects.toThrow('--root');
  expect((await loadModel(bytes, { format: 'gltf', root: at('model-data') })).files).toEqual([
    at('model-data/points.bin'),
  ]);

  save('a.obj', obj(tetrahedron));
  await expect(parseScene('{ "objects": [{ "model": "a.obj" }] }')).rejects.toThrow('--root');
  expect((await parseScene('{ "objects": [{ "model": "a.obj" }] }', { root: top })).meshes).toHaveLength(1);
});

test('an MTL file finds textures from its own folder, however Windows spelled them', async () => {
  const files = [
    save('model/a.obj', `mtllib mtl\\a.mtl\nusemtl m\n${obj(tetrahedron)}`),
    save('model/mtl/a.mtl', 'newmtl m\nmap_Kd ..\\MAPS\\Wood.PNG'),
    save('model/maps/wood.png', png(1, [[1, 2, 3]])),
  ];
  const scene = await loadModel(pathToFileURL(files[0]));
  expect([...materialOf(scene).texture.image.data]).toEqual([1, 2, 3, 255]);
  expect(scene.files.map((path) => path.toLowerCase())).toEqual(files.map((path) => path.toLowerCase()));
});

test('a scene reads under its folder, and a model in it under its own', async () => {
  const sceneWith = (path, model) => save(path, JSON.stringify({ objects: [{ model }] }));
  save('model/a.gltf', withBuffer('../model-data/points.bin'));
  await expect(loadScene(sceneWith('scenes/s.json', '../model/a.gltf'))).rejects.toThrow(/a\.gltf": it is outside/);
  await expect(loadScene(sceneWith('s.json', 'model/a.gltf'))).rejects.toThrow(/points\.bin": it is outside/);
  expect((await loadScene(at('scenes/s.json'), { root: top })).files).toHaveLength(3);
});
