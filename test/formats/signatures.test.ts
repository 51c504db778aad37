import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readModel } from '../../src/formats/model.js';
import { isSceneFile } from '../../src/formats/model-formats.js';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { workspace } from '../cli/run.js';
import { meshObject, modelXml, package3mf } from './3mf-files.js';
import { measure } from './measure.js';
import { binaryPly, binaryStl, gltf, obj, png, read, tetrahedron, textPly, textStl } from './samples.js';
import { writeGlb } from './write-glb.js';

const glb = await writeGlb();
const bytesOf = (text) => Buffer.from(text, 'latin1');

test.each([
  ['GLB', glb],
  ['glTF', JSON.stringify(gltf().json)],
  ['OBJ', `# made by hand\nmtllib a.mtl\n${obj(tetrahedron)}`],
  ['UTF-16 OBJ', Buffer.from(`\ufeff${obj(tetrahedron)}`, 'utf16le')],
  ['text STL', textStl(tetrahedron)],
  ['binary STL', binaryStl(tetrahedron, 'Kaydara FBX')],
  ['text PLY', textPly(tetrahedron)],
  ['binary PLY', binaryPly(tetrahedron)],
  ['3MF', package3mf(modelXml(meshObject(1)))],
])('a %s file is known by its content, whatever its name', async (kind, content) => {
  for (const name of ['model', 'v1.2/model', 'a.vrm', 'a.obj', 'a.stl', 'a.ply', 'a.fbx', 'a.json']) {
    const scene = await read(name, content);
    expect([measure(scene).triangles, scene.up]).toEqual([4, /STL|3MF/.test(kind) ? 'z' : 'y']);
    expect(isSceneFile(Buffer.from(content), name)).toBe(false);
  }
});

const zip = (entry) => `PK\x03\x04${'\0'.repeat(26)}${entry}`;
test.each([
  ['a tar archive', `${'chair.obj'.padEnd(257, '\0')}ustar`],
  ['an IFC building model', "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));"],
  ['a Blender file', 'BLENDER-v302REND'],
  ['a PNG image', png(1, [[1, 2, 3]]).toString('latin1')],
  ['a web page', '\n<!DOCTYPE html><html>'],
])('%s is named, whatever it is called', async (what, content) => {
  for (const name of ['download', 'a.stl', 'a.obj', 'a.glb']) {
    await expect(read(name, bytesOf(content))).rejects.toThrow(`${name}: this is ${what}, which meshray does not read`);
  }
  await expect(readScene(bytesOf(content))).rejects.toThrow(`scene: this is ${what}, not a scene file`);
});

test.each([
  ['a.f3d', zip('Manifest.dat'), "a CAD program's own file"],
  ['a.BLEND', gzipSync('x').toString('latin1'), 'a Blender file'],
  ['a.skp', '\x01\x02', 'a SketchUp model'],
  ['a.mtl', 'newmtl a', 'a material library'],
  ['a.glb', 'glTF\x01\0\0\0\x14\0\0\0', 'glTF 1'],
  ['a.gltf', '{ "asset": { "version": 1 } }', 'glTF 1'],
])('%s is named with the help of its extension', async (name, content, what) => {
  await expect(read(name, bytesOf(content))).rejects.toThrow(`${name}: this is ${what},`);
});

test('no message quotes binary bytes', async () => {
  const noise = Buffer.from(Array.from({ length: 999 }, (_, i) => (i * i * 7 + 0x91) % 256));
  const after = (text) => Buffer.concat([Buffer.from(text + ' '.repeat(600)), noise]);
  const loads = [
    ...['a', 'a.obj', 'a.stl', 'a.ply', 'a.gltf'].map((name) => read(name, noise)),
    read('a.obj', after('v 1 2')),
    read('a.stl', after(textStl(tetrahedron))),
    read('a.gltf', after('{ "asset":')),
    readScene(noise),
  ];
  for (const { reason } of await Promise.allSettled(loads)) expect(reason.message).toMatch(/^(a|scene)[ -~]+$/);
});

test.each([
  '{ "version": 1, "materials": { "asset": { "color": "red" } }, "objects": [] }',
  '// Was:\n/*\nv 0 0 0\n*/ {}',
  'not JSON at all',
])('%j is left to the scene reader', (text) => {
  expect(isSceneFile(Buffer.from(text), 'a.txt')).toBe(true);
});

test('the format option is followed', async () => {
  await expect(readModel(Buffer.from(obj(tetrahedron)), { format: 'ply' })).rejects.toThrow('not a PLY file');
});

test('the command goes by content too, in files and on standard input', async () => {
  const here = workspace({ 'a.vrm': glb, download: glb, 'b.json': JSON.stringify(gltf().json), 'c.skp': '\0' });
  for (const input of ['a.vrm', 'download', 'b.json', '-']) {
    const { stdout } = await here.start(['info', input, '--json'], { stdin: input === '-' ? glb : '' }).done;
    expect(JSON.parse(stdout).triangles).toBe(4);
  }
  expect((await here.run('info', 'c.skp')).stderr).toContain('c.skp: this is a SketchUp model');
});
