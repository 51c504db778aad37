import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { binaryStl, cornersOf, expectedCorners, perCorner, read, tetrahedron, textStl } from './samples.js';

const meshOf = async (content) => (await read('a.stl', content)).meshes[0];

test.each([
  ['a header that starts with "solid"', binaryStl(tetrahedron, 'solid part\nfacet normal')],
  ['padding at the end', Buffer.concat([binaryStl(tetrahedron, 'solid'), Buffer.alloc(77)])],
  ['a count left at zero', binaryStl(tetrahedron).fill(0, 80, 84)],
])('a binary file with %s loads, with its corners welded', async (_, bytes) => {
  const mesh = await meshOf(bytes);
  expect(cornersOf(mesh)).toEqual(expectedCorners(tetrahedron));
  expect(mesh.vertexCount).toBe(4);
});

test.each([textStl, binaryStl])('welding finds every repeat, however many points there are (%#)', async (write) => {
  const vertices = Array.from({ length: 3000 }, (_, i) => [i % 10, i, 0]);
  const faces = Array.from({ length: 1000 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]);
  const shape = { vertices, faces: [...faces, ...faces] };
  const mesh = await meshOf(write(shape));
  expect(mesh.vertexCount).toBe(3000);
  expect(cornersOf(mesh)).toEqual(expectedCorners(shape));
});

test('−0 is the same place as 0', async () => {
  expect((await meshOf(binaryStl(tetrahedron).fill(0x80, 99, 100))).vertexCount).toBe(4);
  expect((await meshOf(textStl(tetrahedron).replace('vertex 0', 'vertex -0'))).vertexCount).toBe(4);
});

test.each(['0 0 0', '1 0 0', 'nan nan nan'])('a stored normal of %s is ignored', async (normal) => {
  const mesh = await meshOf(textStl(tetrahedron, normal));
  expect(perCorner(mesh.vertexNormals, mesh.normalIndices, 3)[0]).toEqual(
    [0, 0, 1].map((value) => expect.closeTo(value)),
  );
});

test('a facet may be written on one line', async () => {
  const text = textStl(tetrahedron).replace(/\n(?= |endfacet)/g, ' ');
  expect(cornersOf(await meshOf(text))).toEqual(expectedCorners(tetrahedron));
});

test('each solid is a part, and keywords match in any case', async () => {
  const mesh = await meshOf(`${textStl(tetrahedron)}solid empty\nendsolid\n${textStl(tetrahedron).toUpperCase()}`);
  expect(mesh.parts).toEqual([
    { name: 'part', start: 0, count: 4 },
    { name: 'PART', start: 4, count: 4 },
  ]);
});

test("a facet has its own colour or the header's", async () => {
  const bytes = binaryStl({ ...tetrahedron, faces: tetrahedron.faces.slice(0, 2) }, 'COLOR=\x00\x00\xff\xff');
  bytes.writeUInt16LE(31, 132);
  bytes.writeUInt16LE(0x8000, 182);
  const mesh = await meshOf(bytes);
  const [red, blue] = [
    [1, 0, 0, 1],
    [0, 0, 1, 1],
  ];
  expect(perCorner(mesh.vertexColors, mesh.triangleIndices, 4)).toEqual([red, red, red, blue, blue, blue]);
});

const counted = (count, tail = []) => {
  const bytes = Buffer.concat([binaryStl(tetrahedron), Buffer.from(tail)]);
  bytes.writeUInt32LE(count, 80);
  return bytes;
};

test.each([
  ['too low', counted(1), 4, ['promises 1 triangles, and it holds 4. All are drawn']],
  ['zero', counted(0), 4, ['All are drawn']],
  ['too high', counted(9), 4, ['promises 9 triangles, and it holds 4. It may be cut short']],
  ['past the limit', counted(2 ** 32 - 1), 4, ['may be cut short']],
  ['too low, in a file that is cut', counted(1).subarray(0, -9), 1, ['141 bytes after its 1 triangles are not read']],
  ['right, before zeros as long as two facets', counted(4, Buffer.alloc(100)), 4, []],
  ['right, before a note as long as one', counted(4, 'Saved by hand'.padEnd(50)), 4, []],
])('a count that is %s', async (_, bytes, triangles, warnings) => {
  const scene = await read('a.stl', bytes);
  expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners(tetrahedron).slice(0, 3 * triangles));
  expect(scene.warnings).toEqual(warnings.map((text) => expect.stringContaining(text)));
});

test.each([
  ['split', (text) => text.replace(/end(?=\w)/g, 'end ')],
  ['joined', (text) => text.replaceAll('outer loop', 'outerloop').replaceAll('facet normal', 'facetnormal')],
  ['joined by underscores', (text) => text.replace(/(end|outer) ?(?=\w)/g, '$1_')],
  ['run into numbers', (text) => text.replaceAll('vertex ', 'vertex+').replaceAll('normal ', 'normal-')],
  ['left out', (text) => text.replace(/^solid.*|normal.*|outer loop|endloop|endfacet/gm, '')],
  ['among comments', (text) => `; top\n${text.replaceAll('endfacet', 'endfacet # next')}`],
  ['after a name that is padded with zeros', (text) => text.replace('part', 'part\0\0\0\0')],
])('a text file loads with its keywords %s', async (_, respell) => {
  const scene = await read('a.stl', respell(textStl(tetrahedron)));
  expect([cornersOf(scene.meshes[0]), scene.warnings]).toEqual([expectedCorners(tetrahedron), []]);
});

test.each(['endsolid', 'endfacet\nendsolid'])('a text file that stops before %j loads, and says so', async (rest) => {
  const scene = await read('a.stl', textStl(tetrahedron).split(rest)[0]);
  expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners(tetrahedron));
  expect(scene.warnings).toEqual([expect.stringContaining('may be cut short')]);
});

const meshLab = 'COLOR=\x7f\x7f\x7f MATERIAL=\x7f\x7f\x7f';
test.each([
  ['MeshLab', meshLab, [0x801f, 0x83e0], ['1,0,0', '0,1,0']],
  ['VisCAM', 'any', [0x801f, 0xfc00], ['0,0,1', '1,0,0']],
  ["Magics, all in the part's colour", 'COLOR=\0\xff\0\xff,MATERIAL=', [0xffff, 0x801f], ['0,1,0', '0,1,0']],
  ['a fill byte', 'any', [0xcdcd, 0xcdcd], undefined],
  ['chance', 'any', [0x9234, 0x1234], undefined],
])('facet colours from %s', async (_, header, attributes, expected) => {
  const bytes = binaryStl({ ...tetrahedron, faces: tetrahedron.faces.slice(0, 2) }, header);
  for (const [i, bits] of attributes.entries()) bytes.writeUInt16LE(bits, 132 + 50 * i);
  const { vertexColors, triangleIndices } = await meshOf(bytes);
  const corners = vertexColors && perCorner(vertexColors, triangleIndices, 4);
  expect(corners && [0, 3].map((corner) => corners[corner].slice(0, 3).join())).toEqual(expected);
});

test('a facet keeps its colour when the one before it is left out', async () => {
  const bytes = binaryStl({ ...tetrahedron, faces: tetrahedron.faces.slice(0, 2) }, meshLab).fill(255, 96, 100);
  bytes.writeUInt16LE(0x83e0, 182);
  expect([...(await meshOf(bytes)).vertexColors]).toEqual([0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
});

test('damage is reported with its byte or line', async () => {
  await expect(meshOf(binaryStl(tetrahedron, 'solid').subarray(0, 200))).rejects.toThrow('cut short at byte 200');
  await expect(meshOf(binaryStl(tetrahedron).fill(0, 80, 84).subarray(0, 200))).rejects.toThrow('cut short');
  const lines = textStl(tetrahedron).split('\n');
  await expect(meshOf(lines.slice(0, 5).join('\n'))).rejects.toThrow('a.stl:5: the file is cut short');
  await expect(meshOf(lines.slice(0, 6).join('\n'))).rejects.toThrow('a.stl:6: the file is cut short');
  await expect(meshOf('Not found')).rejects.toThrow('not an STL file');
});

test('an 80 MB text file loads with the heap capped at 256 MB', () => {
  const folder = mkdtempSync(join(tmpdir(), 'meshray-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'large.stl');
  const solid = textStl(tetrahedron);
  const copies = Math.ceil(80e6 / solid.length);
  writeFileSync(path, Buffer.alloc(copies * solid.length, solid));
  const script = `import { loadModel } from './src/node/files.ts';
    process.stdout.write(String((await loadModel(process.argv[1])).meshes[0].triangleCount));`;
  const flags = ['--max-old-space-size=256', '--import=tsx', '--input-type=module'];
  expect(execFileSync(process.execPath, [...flags, '-e', script, path], { encoding: 'utf8' })).toBe(`${4 * copies}`);
});
