import { describe, expect, test } from 'vitest';
import { pointClouds } from '../../src/mesh/point-clouds.js';
import { describeScene, render } from '../../src/node/index.js';
import { binaryPly, gltf, materialOf, read, splatPly, tetrahedron, textPly } from './samples.js';

const rounded = (value) => Number(value.toFixed(3)) + 0;

/** Each point's place, and its linear colour if it has one, in order of place. */
function pointsOf({ meshes: [mesh] }) {
  const { cornerCount } = pointClouds.get(mesh);
  return Array.from({ length: mesh.vertexCount / cornerCount }, (_, point) => {
    const corners = mesh.vertices.subarray(3 * cornerCount * point, 3 * cornerCount * (point + 1));
    const place = [0, 1, 2].map((axis) => corners.reduce((sum, value, i) => (i % 3 === axis ? sum + value : sum), 0));
    const color = mesh.vertexColors?.subarray(4 * cornerCount * point).slice(0, 3) ?? [];
    return [...place.map((sum) => sum / cornerCount), ...color].map(rounded);
  }).sort();
}

const cloud = { ...tetrahedron, faces: [] };
function gltfPoints() {
  const { json, primitive } = gltf();
  Object.assign(primitive, { mode: 0, indices: undefined });
  return JSON.stringify(json);
}

test.each([
  ['a.ply', textPly(cloud)],
  ['b.ply', binaryPly(cloud)],
  ['a.gltf', gltfPoints()],
  ['a.xyz', cloud.vertices.map((point) => point.join(' ')).join('\n')],
  ['no extension', cloud.vertices.map((point) => `${point.join(' ')}\n`).join('')],
])('%s gives its points, and info their count and bounds', async (name, content) => {
  const scene = await read(name, content);
  expect(pointsOf(scene)).toEqual(cloud.vertices.toSorted());
  const { points, bounds } = describeScene(scene);
  const max = [0, 1, 2].map((axis) => Math.max(...cloud.vertices.map((point) => point[axis])));
  expect([points, bounds.max.map(rounded), scene.warnings]).toEqual([4, max, []]);
});

describe('a table', () => {
  // sRGB 128 is 0.216 in linear light.
  const expected = [
    [0, 0, 0, 1, 0, 0],
    [1.5, 2, -3, 0, 0.216, 1],
  ];
  const plain = '0 0 0 255 0 0\n1.5 2 -3 0 128 255\n';

  test.each(
    Object.entries({
      plainly: plain,
      'with CRLF and a byte-order mark': `\ufeff${plain.replaceAll('\n', '\r\n')}`,
      'as UTF-16': Buffer.from(`\ufeff${plain}`, 'utf16le'),
      'with tabs and blank lines': plain.replaceAll(' ', '\t').replaceAll('\n', ' \n\n'),
      'with commas': plain.replaceAll(' ', ', '),
      'by a German spreadsheet': `X;Y;Z;R;G;B\n${plain.replaceAll(' ', ';').replace('.', ',')}`,
      'with quoted fields': plain.replace(/\S+/g, '"$&"').replaceAll(' ', ','),
      'with its columns named in another order': '//R G B X Y Z\n255 0 0 0 0 0\n0 128 255 1.5 2 -3',
      'with colours as fractions': '0 0 0 1 0 0\n1.5 2 -3 0 0.50196 1\n',
      'with normals before the colours': '0 0 0 0 0 1 255 0 0\n1.5 2 -3 0.6 0.8 0 0 128 255\n',
      'as PTS, with a count and intensities': '2\n0 0 0 -1200 255 0 0\n1.5 2 -3 17 0 128 255\n',
      'with a row that saw nothing': `${plain}nan nan nan 0 0 0\n`,
    }),
  )('saved %s', async (_, text) => expect(pointsOf(await read('a.xyz', text))).toEqual(expected));

  test.each([
    ['1 2 3\n4 5 6\n7 8', 'a.xyz:3: expected 3 values as in the first row, but found 2'],
    ['2\nwater\nO 0 0 0\nH 0 0.76 0.59\n', 'lists the atoms of a molecule'],
    ['hello\n', 'not an XYZ point cloud'],
  ])('%j is refused', (text, message) => expect(read('a.xyz', text)).rejects.toThrow(message));
});

test('splats are unlit points of their mean colour, less the faint ones, with a warning', async () => {
  // A coefficient of √π adds a half to a half.
  const full = Math.sqrt(Math.PI);
  const rows = [
    [0, 0, 0, full, -full, -full, 4],
    [1, 0, 0, -full, 0, full, 0],
    [2, 0, 0, 0, 0, 0, -4],
  ];
  const scene = await read('a.ply', splatPly(rows));
  expect(pointsOf(scene)).toEqual([
    [0, 0, 0, 1, 0, 0],
    [1, 0, 0, 0, 0.214, 1],
  ]);
  expect([materialOf(scene).unlit, scene.up, scene.warnings]).toEqual([true, '-y', [expect.stringMatching(/splat/i)]]);
});

test('a scan of a ball is drawn with no holes, in its colour', async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => {
    const [z, angle] = [1 - (2 * i + 1) / 3000, i * Math.PI * (3 - Math.sqrt(5))];
    return `${Math.sqrt(1 - z * z) * Math.cos(angle)} ${Math.sqrt(1 - z * z) * Math.sin(angle)} ${z} 200 0 0`;
  });
  const scene = await read('ball.xyz', rows.join('\n'));
  const { data } = await render(scene, { width: 60, height: 60, background: 'transparent' });
  for (let pixel = 0; pixel < 400; pixel++) {
    const [red, green, , alpha] = data.subarray(4 * (60 * (20 + Math.floor(pixel / 20)) + 20 + (pixel % 20)));
    expect([red > 1.5 * green, alpha]).toEqual([true, 255]);
  }
});
