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

test('damage is reported with its byte or line', async () => {
  await expect(meshOf(binaryStl(tetrahedron, 'solid').subarray(0, 200))).rejects.toThrow('cut short at byte 200');
  await expect(meshOf(binaryStl(tetrahedron).fill(255, 108, 112))).rejects.toThrow('byte 108 is NaN');
  await expect(meshOf(binaryStl(tetrahedron).fill(255, 80, 84))).rejects.toThrow('4,294,967,295, and the limit');
  const lines = textStl(tetrahedron).split('\n');
  await expect(meshOf(lines.slice(0, 5).join('\n'))).rejects.toThrow('a.stl:5: the file is cut short');
  await expect(meshOf(lines.slice(0, 8).join('\n'))).rejects.toThrow('a.stl:8: the file is cut short');
  await expect(meshOf('<html>Not found</html>')).rejects.toThrow('not an STL file');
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
