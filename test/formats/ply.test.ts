import { expect, test } from 'vitest';
import {
  binaryPly,
  cornersOf,
  expectedCorners,
  materialOf,
  perCorner,
  png,
  read,
  tetrahedron,
  textPly,
} from './samples.js';

const meshOf = async (content) => (await read('a.ply', content)).meshes[0];
const properties = (type, names) =>
  names
    .split(' ')
    .map((name) => `property ${type} ${name}\n`)
    .join('');
const positions = (count) => `element vertex ${count}\n${properties('float', 'x y z')}`;
const faces = (count) => `element face ${count}\nproperty list uchar int vertex_indices\n`;
const ply = (header, ...rows) => `ply\nformat ascii 1.0\n${header}end_header\n${rows.join('\n')}`;

test.each(['\n', '\r\n', '\r'])(
  'binary data that starts with a newline byte follows a header ending %j',
  async (lineEnd) => {
    for (const bigEndian of [false, true]) {
      const bytes = Buffer.of(10, 13, 128, 63);
      const first = bigEndian ? bytes.readFloatBE() : bytes.readFloatLE();
      const shape = { ...tetrahedron, vertices: tetrahedron.vertices.with(0, [first, 0, 0]) };
      expect(cornersOf(await meshOf(binaryPly(shape, { bigEndian, lineEnd })))).toEqual(expectedCorners(shape));
    }
  },
);

test.each([
  ['char', 'Int8', -100],
  ['uint8', 'Uint8', 200],
  ['short', 'Int16', -30000],
  ['ushort', 'Uint16', 60000],
  ['int32', 'Int32', -2e9],
  ['uint', 'Uint32', 4e9],
  ['float32', 'Float32', 0.5],
  ['double', 'Float64', 0.1],
])('a binary %s is read', async (type, kind, value) => {
  const header = ply(`element vertex 1\n${properties(type, 'x y z')}${faces(1)}`).replace(
    'ascii',
    'binary_little_endian',
  );
  const data = Buffer.from(new globalThis[`${kind}Array`]([value, 1, 2]).buffer);
  const mesh = await meshOf(Buffer.concat([Buffer.from(header), data, Buffer.of(3), Buffer.alloc(12)]));
  expect([...mesh.vertices]).toEqual([value, 1, 2]);
});

test('elements come in any order, among others that are skipped', async () => {
  const header = `element edge 1\nproperty list int float a\n${faces(1)}property int flags\nelement none 9999999999\n${positions(3)}`;
  const mesh = await meshOf(ply(header, '2 0.5 0.5', '3 2 1 0 7', '1 0 0', '0 1 0', '0 0 1'));
  expect(cornersOf(mesh)).toEqual([
    [0, 0, 1],
    [0, 1, 0],
    [1, 0, 0],
  ]);
});

test.each([
  ['uchar', '255 188 0'],
  ['ushort', '65535 48316 0'],
  ['float', '1 0.7373 0'],
  ['float', '255 188 0'],
])('a %s colour of %s is sRGB, and stored normals are kept', async (type, color) => {
  const header = positions(3) + properties(type, 'red green blue') + properties('float', 'nx ny nz') + faces(1);
  const mesh = await meshOf(ply(header, ...['0 0 0', '1 0 0', '0 1 0'].map((at) => `${at} ${color} 0 3 4`), '3 0 1 2'));
  expect([...mesh.vertexColors.subarray(0, 4)]).toEqual([1, expect.closeTo(0.5029, 3), 0, 1]);
  expect([...mesh.vertexNormals.subarray(0, 3)]).toEqual([0, expect.closeTo(0.6), expect.closeTo(0.8)]);
});

const square = ['0 0 0', '1 0 0', '0 1 0', '1 1 0'];

test.each([
  ['ushort', '65535 48316 0'],
  ['float', '1 0.7373 0'],
  ['float', '255 188 0'],
])("a face's %s colour of %s is sRGB", async (type, color) => {
  const mesh = await meshOf(
    ply(positions(4) + faces(1) + properties(type, 'red green blue'), ...square, `3 0 1 2 ${color}`),
  );
  expect([...mesh.vertexColors.subarray(0, 4)]).toEqual([1, expect.closeTo(0.5029, 3), 0, 1]);
});

test('faces have colours of their own', async () => {
  const header = positions(4) + faces(2) + properties('uchar', 'red green blue');
  const mesh = await meshOf(ply(header, ...square, '3 0 1 2 255 0 0', '3 2 1 3 0 255 0'));
  expect(perCorner(mesh.vertexColors, mesh.triangleIndices, 4).map(([red]) => red)).toEqual([1, 1, 1, 0, 0, 0]);
  expect(cornersOf(mesh)[5]).toEqual([1, 1, 0]);
});

test.each([textPly, binaryPly])('triangles may be followed by other polygons (%#)', async (write) => {
  const vertices = square.map((row) => row.split(' ').map(Number));
  const mesh = await meshOf(
    write({
      vertices,
      faces: [
        [0, 1, 2],
        [0, 1, 3, 2],
        [2, 1, 3],
      ],
    }),
  );
  expect([...mesh.triangleIndices]).toEqual([0, 1, 2, 0, 1, 3, 0, 3, 2, 2, 1, 3]);
  await expect(
    meshOf(
      write({
        vertices,
        faces: [
          [0, 1, 2],
          [0, 1, 4],
        ],
      }),
    ),
  ).rejects.toThrow('face 1 uses vertex 4');
});

test('an index past 32 bits does not wrap round', async () => {
  await expect(meshOf(ply(positions(4) + faces(1), ...square, '3 0 1 4294967298'))).rejects.toThrow(
    'vertex 4294967298',
  );
});

test('triangle strips keep one winding', async () => {
  const header = `${positions(4)}element tristrips 1\nproperty list int int vertex_indices\n`;
  expect([...(await meshOf(ply(header, ...square, '8 0 1 2 3 -1 3 2 1'))).triangleIndices]).toEqual([
    0, 1, 2, 2, 1, 3, 3, 2, 1,
  ]);
});

test("a scan's texture is found, with coordinates for each corner", async () => {
  const header = `comment TextureFile my scan.png\n${positions(4)}${faces(1)}property list uchar float texcoord\n`;
  const scene = await read('a.ply', ply(header, ...square, '3 0 1 2 6 0 0 1 0 0.5 0.75'), {
    'my scan.png': png(1, [[1, 2, 3]]),
  });
  const [mesh] = scene.meshes;
  expect(perCorner(mesh.textureCoords, mesh.textureIndices, 2)).toEqual([
    [0, 1],
    [1, 1],
    [0.5, 0.25],
  ]);
  expect([...materialOf(scene).texture.image.data]).toEqual([1, 2, 3, 255]);
  expect(materialOf(scene).texture.nearest).toBe(true);
});

test.each([
  ['a number to a line', (data) => data.replaceAll(' ', '\n')],
  ['all on one line', (data) => data.replaceAll('\n', ' ')],
  ["each face's count on its own line", (data) => data.replace(/^3 /gm, '3\r\n')],
])('rows may be written with %s', async (_, wrap) => {
  const [header, data] = textPly(tetrahedron).split('end_header\n');
  const withEdges = `${header}element edge 1\n${properties('int', 'a b')}end_header\n${wrap(`${data}0 1\n`)}`;
  for (const text of [`${header}end_header\n${wrap(data)}`, withEdges]) {
    expect(cornersOf(await meshOf(text))).toEqual(expectedCorners(tetrahedron));
  }
});

test('a short row is not taken for a wrapped one when numbers are left over', async () => {
  await expect(meshOf(ply(positions(3) + faces(1), '0 0', '1 0 0', '0 1 0', '3 3 0 1 2 2'))).rejects.toThrow(
    'a.ply:10: expected another number',
  );
});

test('a strip loses only the triangles at a NaN vertex', async () => {
  const header = `${positions(4)}element tristrips 1\nproperty list int int vertex_indices\n`;
  expect([...(await meshOf(ply(header, ...square.with(0, 'nan 0 0'), '4 0 1 2 3'))).triangleIndices]).toEqual([
    2, 1, 3,
  ]);
});

test('edges, lines and alpha are each named once, and data is not', async () => {
  const load = (alpha, header, ...rows) =>
    read(
      'a.ply',
      ply(
        positions(4) + properties('uchar', 'red green blue alpha') + header,
        ...square.map((at) => `${at} 9 9 9 ${alpha}`),
        '3 0 1 2',
        ...rows,
      ),
    );
  const lossy = await load(
    128,
    `${faces(3)}element edge 2\n${properties('int', 'a b')}`,
    '2 0 1',
    '2 1 2',
    '0 1',
    '1 2',
  );
  expect(lossy.warnings).toEqual(
    ['the alpha of its colours', 'lines', 'edges'].map((what) => `a.ply: left out: ${what}`),
  );
  expect((await load(255, `${faces(1)}element edge 0\nelement camera 1\nproperty float x\n`, '1')).warnings).toEqual(
    [],
  );
});

test('damage is reported with its byte or line', async () => {
  const [text, bytes] = [textPly(tetrahedron), binaryPly(tetrahedron)];
  await expect(meshOf(text.replace('3 1 3 2', '3 1 4 2'))).rejects.toThrow('a.ply:17: face 3 uses vertex 4');
  await expect(meshOf(text.replace('3 1 3 2', '3 1 -1 2'))).rejects.toThrow('uses vertex -1');
  await expect(meshOf(text.replace('1.5 0 0', '1.5 0'))).rejects.toThrow('a.ply:11: expected another number');
  await expect(meshOf(text.slice(0, -3))).rejects.toThrow('a.ply:17: the file is cut short');
  await expect(meshOf(bytes.subarray(0, -2))).rejects.toThrow(`at byte ${bytes.length - 4}, the file is cut short`);
  await expect(meshOf(text.replace('vertex 4', 'vertex 4000000000'))).rejects.toThrow('too many vertices');
  await expect(meshOf(text.replace('face 4', 'face 4000000000'))).rejects.toThrow('too many faces');
  await expect(meshOf(text.replace('vertex 4', 'vertex 40000000'))).rejects.toThrow('promises 40000000 of "vertex"');
});
