import { describe, expect, test } from 'vitest';
import { readModel } from '../../src/formats/model.js';
import { measure } from './measure.js';
import { cornersOf, letterU, materialOf, memoryFiles, obj, perCorner, png, read } from './samples.js';

const points = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const triangle = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
const meshOf = async (text) => (await read('a.obj', text)).meshes[0];

test.each([
  ['negative indices', `v 9 9 9\n${points}f -3 -2 -1\nv 8 8 8`],
  ['continued lines', 'v 0 0 \\\n0\nv 1 0\\\r\n 0\nv 0 1 0\nf 1\\\n 2 \\ \n3'],
  ['a usemtl with no name', `${points}usemtl\nf 1 2 3`],
  ['comments, weights, lines and points', `# v 5 5 5\nv 0 0 0 1\nv 1 0 0 # x\nv 0 1 0\nl 1 2\np 1\nf 1 2\nf 1 2 3 # y`],
  ['indices into lists that are left out', `${points}f 1/1/1 2/0/ 3//3`],
])('a file with %s loads', async (_, text) => {
  expect(cornersOf(await meshOf(text))).toEqual(triangle);
});

test('a concave face may come before its vertices', async () => {
  expect(measure(await read('a.obj', `f 1 2 3 4 5 6 7 8\n${obj({ ...letterU, faces: [] })}`)).area).toBe(5);
});

test('stored normals are used, and worked out for faces whose own are missing or unusable', async () => {
  const mesh = await meshOf(
    `${points}vn 0 3 4\nvn nan nan nan\nvt 0.25 0.125\nf 1 2 3\nf 1/1/1 2/1/1 3/1/1\nf 1//2 2//2 3//2`,
  );
  const normals = perCorner(mesh.vertexNormals, mesh.normalIndices, 3);
  expect([0, 3, 6].map((corner) => normals[corner][2])).toEqual([1, 0.8, 1].map((value) => expect.closeTo(value)));
  expect(perCorner(mesh.textureCoords, mesh.textureIndices, 2)[3]).toEqual([0.25, 0.875]);
});

test('vertex colours are sRGB, and white where left out', async () => {
  const mesh = await meshOf('v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3');
  expect([...mesh.vertexColors]).toEqual([1, 1, 1, 1, 1, expect.closeTo(0.214, 3), 0, 1, 1, 1, 1, 1]);
});

test('parts are named after materials, or groups where there are none', async () => {
  const names = async (text) => (await meshOf(points + text)).parts.map(({ name, count }) => `${name}: ${count}`);
  const face = 'f 1 2 3\n';
  expect(await names(`${face}g left wing\n${face}${face}g unused\no tail\n${face}`)).toEqual([
    'default: 1',
    'left wing: 2',
    'tail: 1',
  ]);
  expect(await names(`g a\nusemtl red\n${face}g b\nusemtl red\n${face}usemtl blue\n${face}`)).toEqual([
    'red: 2',
    'blue: 1',
  ]);
});

test.each([
  ['f 1 2 4', 'a.obj:4: a face uses vertex 4, but they are numbered from 1 to 3'],
  ['f 0 1 2', 'a.obj:4: a face uses vertex 0'],
  ['f -4 1 2', 'a.obj:4: a face uses vertex -4'],
  ['vn 0 0 1\nf 1//1 2//1 3//2', 'a.obj:5: a face uses normal 2'],
  ['f 1 2 2.5', 'a.obj:4: expected a corner'],
  ['f 1 2', 'a.obj:4: the file is cut short'],
  ['v 1 2', 'a.obj:4: the file is cut short'],
  ['surf 0 1 0 1 1 2 3', 'Export the model as polygons'],
])('%j is an error', async (lines, message) => {
  await expect(meshOf(points + lines)).rejects.toThrow(message);
});

describe('MTL', () => {
  const model = `mtllib a.mtl\n${points}vt 0 0\nusemtl m\nf 1/1 2/1 3/1`;
  const load = (lines, files = {}) => read('a.obj', model, { 'a.mtl': `newmtl m\n${lines}`, ...files });
  const red = png(1, [[255, 0, 0]]);

  test.each([
    ['Kd 0.1 0.2 0.3\nKs 0 0 0', { color: [0.1, 0.2, 0.3], specular: 0 }],
    ['kd 0.5', { color: [0.5, 0.5, 0.5] }],
    ['Kd spectral ident.rfl 0.1', { color: [0.8, 0.8, 0.8] }],
    ['Kd xyz 0.4124 0.2126 0.0193', { color: [1, 0, 0].map((value) => expect.closeTo(value, 3)) }],
    ['Ke 8 4 2', { emission: [1, 0.5, 0.25], emissionIntensity: 8 }],
    ['Ns 30', { roughness: 0.5 }],
    ['Ns 30\nPr 0.1\nPm 1', { roughness: 0.1, metallic: 1 }],
    ['Tr 1', { opacity: 1 }],
    ['Tr 0.25', { opacity: 0.75 }],
    ['d 0.5\nTr 0', { opacity: 0.5 }],
    ['illum 7\nNi 1.3', { transmission: 1, ior: 1.3 }],
    ['illum 5\nKd 0 0 0\nKs 0.9 0.9 0.9', { metallic: 1, color: [0.9, 0.9, 0.9] }],
  ])('%j', async (lines, material) => {
    expect(materialOf(await load(lines))).toMatchObject(material);
  });

  test("a map's options come before a name with spaces", async () => {
    const scene = await load('map_Kd -s 2 2 1 -o 0.5 -clamp on my maps\\t.png', { 'my maps/t.png': red });
    expect(materialOf(scene).texture).toMatchObject({
      image: { width: 1 },
      scale: [2, 2],
      offset: [0.5, -1],
      wrap: 'clamp',
    });
  });

  test('a path from another computer finds the file beside the model', async () => {
    const scene = await load('Kd 0 0 0\nmap_Kd C:\\Users\\Zoë\\t.png', { 't.png': red });
    expect(materialOf(scene)).toMatchObject({ color: [1, 1, 1], texture: { image: { width: 1 } } });
    expect(scene.warnings).toEqual([]);
  });

  test('a missing or broken file is a warning that names it, and a plain colour', async () => {
    expect((await read('a.obj', model)).warnings).toEqual([expect.stringContaining('a.mtl')]);
    const scene = await load('Kd 1 0 0\nmap_Kd gone.png\nmap_Ke cut.png', { 'cut.png': red.subarray(0, 40) });
    expect(scene.warnings.toSorted()).toEqual([
      expect.stringContaining('gone.png'),
      expect.stringContaining('cut.png'),
    ]);
    expect(materialOf(scene).color).toEqual([1, 0, 0]);
    expect(materialOf(scene).texture).toBeUndefined();
  });

  test('textures past the limit for one model are left out before they are decoded', async () => {
    // With no valid colour type, those within the limit fail at once too.
    const huge = Buffer.from(red).fill(9, 25, 26);
    for (const offset of [16, 20]) huge.writeUInt32BE(8192, offset);
    const names = Array.from({ length: 9 }, (_, i) => `${i}.png`);
    const scene = await read(
      'a.obj',
      `mtllib a.mtl\n${points}${names.map((name) => `usemtl ${name}\nf 1 2 3\n`).join('')}`,
      {
        'a.mtl': names.map((name) => `newmtl ${name}\nmap_Kd ${name}\n`).join(''),
        ...Object.fromEntries(names.map((name) => [name, huge])),
      },
    );
    expect(scene.warnings.filter((text) => text.includes('too many pixels'))).toEqual([
      expect.stringContaining('8.png'),
    ]);
  });

  test('grey maps go into the channels that glTF keeps them in', async () => {
    const files = {
      'red.png': red,
      'grey.png': png(2, [
        [64, 64, 64],
        [128, 128, 128],
      ]),
    };
    const material = materialOf(await load('map_Kd red.png\nmap_d grey.png\nmap_Pr grey.png', files));
    expect([...material.texture.image.data]).toEqual([255, 0, 0, 64, 255, 0, 0, 128]);
    expect(material.metallicRoughnessTexture.image.data[5]).toBe(128);
  });

  test.each([
    ['-imfchan r', 200],
    ['-imfchan b', 50],
    ['-imfchan m', 255],
    ['', Math.round(0.2126 * 200 + 0.7152 * 100 + 0.0722 * 50)],
  ])('map_d %s takes that channel, or else luminance', async (option, alpha) => {
    const scene = await load(`map_d ${option} t.png`, { 't.png': png(1, [[200, 100, 50]]) });
    expect(materialOf(scene).texture.image.data[3]).toBe(alpha);
  });

  test('a bump map is used only if it is a normal map', async () => {
    const bump = async (pixel) => materialOf(await load('map_Bump -bm 0.5 b.png', { 'b.png': png(1, [pixel]) }));
    expect(await bump([128, 128, 255])).toMatchObject({ normalTexture: { image: { width: 1 } }, normalScale: 0.5 });
    expect((await bump([200, 200, 200])).normalTexture).toBeUndefined();
  });

  test('several libraries share a line, and each image that is used is opened once', async () => {
    const library = Buffer.from(
      '\ufeffnewmtl m\r\nmap_Kd t.png\r\nmap_Ke t.png\r\nnewmtl idle\r\nmap_Kd u.png',
      'utf16le',
    );
    const files = memoryFiles({ 'my a.mtl': '', 'my b.mtl': library, 't.png': red });
    await readModel(Buffer.from(model.replace('a.mtl', 'my a.mtl my b.mtl')), { name: 'a.obj', files });
    expect(files.opened).toEqual(['my a.mtl', 'my b.mtl', 't.png']);
  });

  test('a decimal comma is an error', async () => {
    await expect(load('Kd 0,5 0,5 0,5')).rejects.toThrow('a.mtl:2: "0,5" has a decimal comma');
  });
});
