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

test('each ZBrush block paints the vertices just before it', async () => {
  const text = `${points}${points}#MRGB 00ff0000ff00FF00\n#MRGB ff0000bc\n# End\n${points}#MRGB ${'ff000000'.repeat(3)}\nf 1 2 3`;
  const { vertexColors } = await meshOf(text);
  expect(perCorner(vertexColors, [2, 3, 4, 5, 6], 4)).toEqual([
    [1, 1, 1, 1],
    [1, 0, 0, 1],
    [0, 1, 0, 1],
    [0, 0, expect.closeTo(0.5029, 3), 1],
    [0, 0, 0, 1],
  ]);
});

test('a NaN vertex leaves the other faces their parts and texture coordinates', async () => {
  const mesh = await meshOf(`${points}v nan 0 0\nvt 0 0\nvt 1 1\ng a\nf 1/1 2/1 3/1 4/1 1/1 2/1\ng b\nf 1/2 2/2 3/2`);
  expect(mesh.parts).toEqual([{ name: 'b', start: 0, count: 1 }]);
  expect(perCorner(mesh.textureCoords, mesh.textureIndices, 2)).toEqual(Array(3).fill([1, 0]));
});

test('points, lines and curves are each named once', async () => {
  const scene = await read('a.obj', `${points}p 1\np 2\nl 1 2\nf 2 3\ncurv 0 1 1 2\nlod 1\nf 1 2 3`);
  expect(scene.warnings).toEqual(['points', 'lines', 'curves'].map((what) => `a.obj: left out: ${what}`));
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
    ['illum 7\nNi 1.5\nKd 0 0 0\nTf 0.1 0.9 0.1', { transmission: 1, thin: false, color: [0.1, 0.9, 0.1] }],
    ['illum 7\nNi 1.5\nTf 0 0 0', { transmission: 1, color: [1, 1, 1] }],
    ['illum 4\nd 0.5\nTf 1 0 0', { transmission: 1, thin: true, opacity: 1, color: [1, 0, 0] }],
    ['illum 4\nKd 0 0 1\nTf 1 1 1', { color: [0, 0, 1] }],
    // 1000 (1 − 0.3)² is 490.
    [
      'Ns 490\nKa 0.75 0.75 0.75\nKd 1 0.5 0\nKs 0.5 0.5 0.5\nNi 1.5\nillum 3',
      { metallic: 0.75, roughness: expect.closeTo(0.3, 6), color: [1, 0.5, 0] },
    ],
    ['Ns 30\nKa 0.2 0.1 0\nKd 1 0.5 0\nKs 0.5 0.5 0.5\nNi 1.5\nillum 3', { metallic: 0, roughness: 0.5 }],
    ['Kd 1 0 0 # red, 0.5\nd 0.5#half', { color: [1, 0, 0], opacity: 0.5 }],
  ])('%j', async (lines, material) => {
    expect(materialOf(await load(lines))).toMatchObject(material);
  });

  test.each([
    ['Ns 250\nKa 1 1 1\nillum 2', { metallic: 0, roughness: 0.5 }],
    ['Ka 1 1 1\nKd 0 0 0\nKs 1 1 1\nillum 3', { metallic: 1, color: [0, 0, 0] }],
    ['Ka 0.5 0.5 0.5\nNi 1.45\nd 0.25\nillum 6', { metallic: 0.5, opacity: 0.25 }],
    ['Kd 0 1 0\nNi 1.45\nillum 2\nPr 0\nTf 0.5 0.5 0.5', { transmission: 0.5, ior: 1.45, color: [0, 1, 0] }],
    ['Ni 1.3\nillum 7', { transmission: 1, ior: 1.3 }],
    ['map_Ns t.png\nmap_refl t.png', { roughness: 1, metallic: 1, metallicRoughnessTexture: { image: { width: 1 } } }],
  ])('%j from Blender', async (lines, material) => {
    const scene = await load('', { 'a.mtl': `# Blender 4.1.0 MTL File: 'None'\nnewmtl m\n${lines}`, 't.png': red });
    expect(materialOf(scene)).toMatchObject(material);
    expect(scene.warnings).toEqual([]);
  });

  test.each([
    ['opaque', [255, 250]],
    ['mask', [255, 0]],
    ['blend', [255, 128]],
    ['opaque', [0, 0]],
  ])('a colour map is %s if its alphas are %j', async (alphaMode, alphas) => {
    const image = png(
      2,
      alphas.map((alpha) => [9, 9, 9, alpha]),
    );
    expect(materialOf(await load('map_Kd t.png', { 't.png': image })).alphaMode).toBe(alphaMode);
  });

  test('a see-through material keeps its holes, but not an unused alpha channel', async () => {
    const alphas = async (...pixels) => {
      const { texture, alphaMode } = materialOf(await load('d 0.5\nmap_Kd t.png', { 't.png': png(2, pixels) }));
      return [texture.image.data[3], texture.image.data[7], alphaMode];
    };
    expect(await alphas([9, 9, 9, 0], [9, 9, 9, 255])).toEqual([0, 255, undefined]);
    expect(await alphas([9, 9, 9, 0], [9, 9, 9, 0])).toEqual([255, 255, undefined]);
  });

  test.each([
    [64, true],
    [65, false],
  ])('a texture %i pixels square has sharp squares: %s', async (side, nearest) => {
    const scene = await load('map_Kd t.png', { 't.png': png(side, Array(side * side).fill([1, 2, 3])) });
    expect(materialOf(scene).texture.nearest).toBe(nearest);
  });

  test('vertex colours give way to a texture, unless it is missing', async () => {
    expect(materialOf(await load('map_Kd t.png', { 't.png': red })).vertexColors).toBe(false);
    expect(materialOf(await load('map_Kd t.png')).vertexColors).toBeUndefined();
  });

  test.each(['new.mtl', 'new.obj.mtl'])('a library that was renamed %s with its OBJ is found', async (library) => {
    for (const text of [model, model.replace('mtllib a.mtl', '')]) {
      const scene = await read('parts/new.obj', text, { [library]: 'newmtl m\nKd 1 0 0' });
      expect([materialOf(scene).color, scene.warnings]).toEqual([[1, 0, 0], []]);
    }
    const stranger = await read('new.obj', model, { [library]: 'newmtl other' });
    expect(stranger.warnings).toEqual([expect.stringContaining('cannot read a.mtl')]);
  });

  test.each([
    ['m # used here', 'm # defined here'],
    ['m', 'm #defined'],
    ['m#used', 'm'],
    ['Material #25', 'Material #25 # brick'],
  ])('usemtl %s finds newmtl %s, and paths end at a comment', async (use, definition) => {
    const scene = await read(
      'b.obj',
      model.replace('a.mtl', 'a.mtl # was b.mtl').replace('usemtl m', `usemtl ${use}`),
      {
        'a.mtl': `newmtl ${definition}\nmap_Kd map #1.png # was old.png\nnewmtl Material #26`,
        'map #1.png': red,
      },
    );
    expect([materialOf(scene).texture.image.width, scene.warnings]).toEqual([1, []]);
  });

  test.each([
    ['bump grey.png\ndisp grey.png\nmap_Ks grey.png', ['disp textures', 'map_Ks textures', 'height maps (bump)']],
    ['Ps 1\nPc 0.5\naniso 0.5\nmap_Ps grey.png', ['map_Ps textures']],
    ['Kd spectral a.rfl', ['spectral colours']],
    ['map_Kd -mm 0.5 2 grey.png', ['the map option -mm']],
    ['illum 4\nTf 0.5 0.5 0.5', ['a grey Tf on a material that does not refract']],
    ['map_Kd -mm 0 1 grey.png\nmap_Ka grey.png\nKa 1 0 0\nTf 1 1 1\nsharpness 9\nnewmtl idle\nmap_Ks grey.png', []],
  ])('%j leaves out %j, however many materials have it', async (lines, kinds) => {
    const scene = await read('a.obj', `${model}\nusemtl n\nf 1 2 3`, {
      'a.mtl': `newmtl m\n${lines}\nnewmtl n\n${lines}`,
      'grey.png': png(1, [[9, 9, 9]]),
    });
    expect(scene.warnings).toEqual(kinds.map((what) => `a.obj: left out: ${what}`));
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
    // The padding is enough to hold so many pixels.
    const huge = Buffer.concat([red, Buffer.alloc(2 ** 17)]).fill(9, 25, 26);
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

  test('a decimal comma or a no-break space is an error', async () => {
    await expect(load('\u00a0Kd 1 0 0')).rejects.toThrow('a.mtl:2: it has no-break spaces');
    await expect(load('Kd 0,5 0,5 0,5')).rejects.toThrow('a.mtl:2: "0,5" has a decimal comma');
  });
});

describe('smoothing groups', () => {
  // Two triangles at right angles, which share the x axis.
  const corner = `${points}v 0 0 1\n`;
  const normalAtOrigin = async (text, options) => {
    const [mesh] = (await readModel(Buffer.from(corner + text), { name: 'a.obj', ...options })).meshes;
    return mesh.isSmooth
      ? perCorner(mesh.vertexNormals, mesh.normalIndices, 3)[0]
      : [...mesh.triangleNormals.subarray(0, 3)];
  };
  const [flat, round] = [
    [0, 0, 1],
    [0, Math.SQRT1_2, Math.SQRT1_2],
  ].map((normal) => normal.map((value) => expect.closeTo(value)));

  test.each([
    ['s 1\nf 1 2 3\nf 1 4 2', round],
    ['s off\ns 4\nf 1 2 3\ns 2\nf 2 4 3\ns 4\nf 1 4 2', round],
    ['s 1\nf 1 2 3\ns 2\nf 1 4 2', flat],
    ['f 1 2 3\ns 1\nf 1 4 2', flat],
    ['s OFF\nf 1 2 3\ns 0\nf 1 4 2', flat],
    ['vn 0 0 1\ns 1\nf 1//1 2//1 3//1\nf 1 4 2', flat],
  ])('%j', async (text, expected) => {
    expect(await normalAtOrigin(text)).toEqual(expected);
  });

  test('give way to the smooth option, as stored normals do', async () => {
    expect(await normalAtOrigin('vn 1 0 0\ns off\nf 1//1 2//1 3//1\nf 1//1 4//1 2//1', { smooth: 100 })).toEqual(round);
    expect(await normalAtOrigin('s 1\nf 1 2 3\nf 1 4 2', { smooth: 0 })).toEqual(flat);
  });
});
