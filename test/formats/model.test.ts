import { describe, expect, test } from 'vitest';
import { readModel } from '../../src/formats/model.js';
import { isModelName } from '../../src/formats/model-formats.js';
import { measure } from './measure.js';
import {
  binaryPly,
  binaryStl,
  cornersOf,
  expectedCorners,
  gltf,
  letterU,
  obj,
  perCorner,
  read,
  tetrahedron,
  textPly,
  textStl,
} from './samples.js';

const textWriters = { obj, stl: textStl, ply: textPly, gltf: (shape) => JSON.stringify(gltf(shape).json, null, 1) };
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const savings = {
  plainly: (text) => text,
  'with a byte-order mark': (text) => `\ufeff${text}`,
  'as UTF-16': utf16,
  'as big-endian UTF-16': (text) => utf16(text).swap16(),
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with tabs': (text) => text.replaceAll(' ', '\t'),
  'with blank lines and stray spaces': (text) => `\n ${text.replaceAll('\n', ' \n\n  ')}`,
  'with no last line ending': (text) => text.trimEnd(),
};

describe.each(Object.entries(textWriters))('%s', (format, write) => {
  test.each(Object.entries(savings))('saved %s', async (_, save) => {
    const scene = await read(`a.${format.toUpperCase()}`, save(write(tetrahedron)));
    expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners(tetrahedron));
    expect(scene.up).toBe(format === 'stl' ? 'z' : 'y');
    expect(scene.unit).toBe(format === 'gltf' ? 'meter' : undefined);
  });

  test('with nothing to draw is an error, not a blank picture', async () => {
    const vertices = format === 'ply' ? [] : tetrahedron.vertices;
    await expect(read(`a.${format}`, write({ vertices, faces: [] }))).rejects.toThrow(/no triangles or point cloud/);
  });

  test('keeps a ridge sharp, unless it is smoothed by an angle, which zero-area triangles do not disturb', async () => {
    // A roof that bends by 2 atan(0.1), with a wall at right angles to it.
    const vertices = [
      [-10, 0, 0],
      [0, 1, 0],
      [0, 1, -4],
      [10, 0, 0],
      [0, -5, 0],
    ];
    const faces = [
      [0, 1, 2],
      [1, 3, 2],
      [0, 4, 1],
      [1, 1, 2],
    ];
    const normalsWith = async (smooth) => {
      const [mesh] = (await readModel(Buffer.from(write({ vertices, faces })), { name: `a.${format}`, smooth })).meshes;
      return mesh.isSmooth
        ? perCorner(mesh.vertexNormals, mesh.normalIndices, 3)
        : perCorner(
            mesh.triangleNormals,
            mesh.triangleIndices.map((_, corner) => corner / 3),
            3,
          );
    };
    const near = (vector) => vector.map((value) => expect.closeTo(value / Math.hypot(...vector)));
    for (const smooth of [undefined, 0, 10]) expect((await normalsWith(smooth))[1]).toEqual(near([-0.1, 1, 0]));
    const normals = await normalsWith(40);
    expect([normals[1], normals[8]]).toEqual([near([0, 1, 0]), near([0, 0, 1])]);
    await expect(normalsWith(200)).rejects.toThrow('smooth: must be at most 180');
  });
});

test.each([
  ['obj', 2],
  ['stl', 5],
  ['ply', 11],
])('a bad number in %s is reported with its line', async (format, line) => {
  const withNumber = (word) => read(`a.${format}`, textWriters[format](tetrahedron).replace('1.5', word));
  await expect(withNumber('1,5')).rejects.toThrow(`a.${format}:${line}: "1,5" has a decimal comma`);
  for (const word of ['1.5.2', '-', '1e', '0x10', 'nano']) {
    await expect(withNumber(word)).rejects.toThrow(new RegExp(`^a.${format}:${line}: .*a number`));
  }
});

describe.each(['obj', 'stl', 'ply'])('a vertex in %s', (format) => {
  const spellings = 'nan -NaN nan(ind) -nan(0x8000) NaNQ 1.#QNAN0 -1.#IND00e+000 1.#INF -1.#J inf -Infinity 1e999 4e38';
  test.each(spellings.split(' '))('that holds %s costs only the faces that use it', async (word) => {
    const scene = await read(`a.${format}`, textWriters[format](tetrahedron).replaceAll('1.5', word));
    expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners({ ...tetrahedron, faces: [[0, 2, 3]] }));
    expect(scene.warnings).toEqual([`a.${format}: left out: 3 faces with a corner that is NaN or infinite`]);
  });

  test('may have a Fortran exponent', async () => {
    const scene = await read(`a.${format}`, textWriters[format](tetrahedron).replaceAll('1.5', '0.15D+01'));
    expect(cornersOf(scene.meshes[0])).toEqual(expectedCorners(tetrahedron));
  });
});

test.each([binaryStl, binaryPly, textWriters.gltf])('so does a binary NaN (%#)', async (write) => {
  const vertices = tetrahedron.vertices.with(1, [0, Number.NaN, 0]);
  const scene = await read('a', write({ ...tetrahedron, vertices }));
  expect(measure(scene)).toEqual({ triangles: 1, area: (2.5 * 3.5) / 2, min: [0, 0, -3.5], max: [0, 2.5, 0] });
  expect(scene.warnings).toEqual([expect.stringContaining('3 faces with a corner that is NaN')]);
  await expect(read('a', write({ vertices, faces: [[0, 1, 2]] }))).rejects.toThrow('a: every face has a corner');
});

test.each([
  ['obj', 'f 1 4', 6],
  ['obj', '1.5 0', 2],
  ['stl', '1.5 0', 5],
  ['ply', 'property list', 8],
])('a no-break space in %s, at %j, is named', async (format, words, line) => {
  const text = textWriters[format](tetrahedron).replace(words, words.replace(' ', '\u00a0'));
  await expect(read(`a.${format}`, text)).rejects.toThrow(`a.${format}:${line}: it has no-break spaces`);
});

test('numbers are read as JavaScript reads them', async () => {
  const words = [
    '+1.5',
    '.5',
    '-.25',
    '5.',
    '1E3',
    '-1.25e-07',
    '1.0e+002',
    '5200000.123456',
    '1e-30',
    '0.1',
    '007',
    '1e30',
  ];
  const text = `v ${words.slice(0, 3).join(' ')}\nv ${words.slice(3, 6).join(' ')}\nv ${words.slice(6, 9).join(' ')}
    v ${words.slice(9).join(' ')}#comment\nf 1 2 3`;
  expect([...(await read('a.obj', text)).meshes[0].vertices]).toEqual(words.map(Number));
});

test.each([
  ['obj', obj],
  ['ply', textPly],
  ['ply', binaryPly],
])('the notch of a U stays open in %s', async (format, write) => {
  for (const face of [letterU.faces[0], [...letterU.faces[0], 0]]) {
    expect(measure(await read(`u.${format}`, write({ ...letterU, faces: [face] })))).toMatchObject({
      area: 5,
      triangles: 6,
    });
  }
});

test('the format comes from the option, the extension or a signature', async () => {
  expect((await readModel(binaryStl(tetrahedron), { name: 'a.obj', format: 'stl' })).up).toBe('z');
  expect(measure(await readModel(binaryPly(tetrahedron))).triangles).toBe(4);
  await expect(read('a.what', '1 2 3')).rejects.toThrow('must be one of stl, ply, gltf, glb');
  expect(['a.STL', 'b.c.glb', 'stl', 'a.json', 'a.constructor'].filter(isModelName)).toEqual(['a.STL', 'b.c.glb']);
});

test('an empty file and a Git LFS pointer are named for what they are', async () => {
  await expect(read('a.stl', '')).rejects.toThrow('a.stl: the file is empty');
  await expect(read('a.glb', 'version https://git-lfs.github.com/spec/v1\n')).rejects.toThrow('git lfs pull');
});
