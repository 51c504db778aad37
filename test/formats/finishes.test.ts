import { describe, expect, test } from 'vitest';
import { gltf, materialOf, obj, png, read, tetrahedron } from './samples.js';

/** Texture n is one pixel whose red is n. */
async function withExtensions(extensions) {
  const file = gltf();
  const numbers = [0, 1, 2];
  file.primitive.material = 0;
  Object.assign(file.json, {
    materials: [{ extensions }],
    extensionsRequired: Object.keys(extensions),
    textures: numbers.map((source) => ({ source })),
    images: numbers.map((n) => ({ uri: `${n}.png` })),
  });
  const scene = await file.read(Object.fromEntries(numbers.map((n) => [`${n}.png`, png(1, [[n, 0, 0]])])));
  expect(scene.warnings).toEqual([]);
  return materialOf(scene);
}

const withFinish = (name, values) => withExtensions({ [`KHR_materials_${name}`]: values });

describe.each([
  {
    name: 'clearcoat',
    on: { clearcoatFactor: 0.75 },
    defaults: { clearcoat: 0.75, clearcoatRoughness: 0, clearcoatNormalScale: 1 },
    rest: { clearcoatRoughnessFactor: 0.25, clearcoatNormalTexture: { index: 0, scale: -2 } },
    keys: { clearcoatRoughness: 0.25, clearcoatNormalScale: -2 },
    textures: ['clearcoatTexture', 'clearcoatRoughnessTexture', 'clearcoatNormalTexture'],
  },
  {
    name: 'sheen',
    on: { sheenColorFactor: [0, 0.25, 0.5] },
    defaults: { sheenColor: [0, 0.25, 0.5], sheenRoughness: 0 },
    rest: { sheenRoughnessFactor: 0.75 },
    keys: { sheenRoughness: 0.75 },
    textures: ['sheenColorTexture', 'sheenRoughnessTexture'],
  },
  {
    name: 'iridescence',
    on: { iridescenceFactor: 0.5 },
    defaults: { iridescence: 0.5, iridescenceIor: 1.3, iridescenceThicknessMinimum: 100, iridescenceThickness: 400 },
    rest: { iridescenceIor: 1.8, iridescenceThicknessMinimum: 900, iridescenceThicknessMaximum: 50 },
    keys: { iridescenceIor: 1.8, iridescenceThicknessMinimum: 900, iridescenceThickness: 50 },
    textures: ['iridescenceTexture', 'iridescenceThicknessTexture'],
  },
  {
    name: 'anisotropy',
    on: { anisotropyStrength: 0.5 },
    defaults: { anisotropy: 0.5, anisotropyRotation: 0 },
    rest: { anisotropyRotation: Math.PI / 6 },
    keys: { anisotropyRotation: expect.closeTo(30) },
    textures: ['anisotropyTexture'],
  },
  {
    name: 'diffuse_transmission',
    on: { diffuseTransmissionFactor: 0.25 },
    defaults: { diffuseTransmission: 0.25, diffuseTransmissionColor: [1, 1, 1], thin: true },
    rest: { diffuseTransmissionColorFactor: [0.1, 0.2, 0.3] },
    keys: { diffuseTransmissionColor: [0.1, 0.2, 0.3] },
    textures: ['diffuseTransmissionTexture', 'diffuseTransmissionColorTexture'],
  },
  { name: 'dispersion', on: { dispersion: 2.5 }, defaults: { dispersion: 2.5 }, rest: {}, keys: {}, textures: [] },
])('KHR_materials_$name', ({ name, on, defaults, rest, keys, textures }) => {
  const maps = Object.fromEntries(textures.map((key, index) => [key, { index, texCoord: index % 2 }]));

  test("has the specification's defaults", async () => {
    expect(await withFinish(name, on)).toMatchObject(defaults);
  });

  test('gives each value and each texture to its own key', async () => {
    expect(await withFinish(name, { ...on, ...rest })).toMatchObject({ ...defaults, ...keys });
    const material = await withFinish(name, { ...on, ...maps });
    expect(textures.map((key) => [material[key].image.data[0], material[key].coords])).toEqual(
      textures.map((_, index) => [index, index % 2]),
    );
  });

  test('is off by default, whatever else it sets', async () => {
    expect(await withFinish(name, { ...maps, ...rest })).toEqual(await withExtensions({}));
  });

  test('is ignored on an unlit material', async () => {
    const unlit = { KHR_materials_unlit: {} };
    expect(await withExtensions({ ...unlit, [`KHR_materials_${name}`]: on })).toEqual(await withExtensions(unlit));
  });

  test('must hold numbers', async () => {
    const [key] = Object.keys(on);
    await expect(withFinish(name, { [key]: 'much' })).rejects.toThrow(`KHR_materials_${name}.${key}: expected`);
  });
});

test.each([
  ['clearcoat', { clearcoatFactor: 7, clearcoatRoughnessFactor: -1 }, { clearcoat: 1, clearcoatRoughness: 0 }],
  ['sheen', { sheenColorFactor: [2, -1, 0.5] }, { sheenColor: [1, 0, 0.5] }],
  [
    'iridescence',
    { iridescenceFactor: 1, iridescenceIor: 0, iridescenceThicknessMinimum: -5 },
    { iridescenceIor: 1, iridescenceThicknessMinimum: 0 },
  ],
  ['anisotropy', { anisotropyStrength: 2, anisotropyRotation: 1e38 }, { anisotropy: 1 }],
  ['dispersion', { dispersion: 1e9 }, { dispersion: 40 }],
])('%s of %j is brought into range', async (name, values, expected) => {
  expect(await withFinish(name, values)).toMatchObject(expected);
});

test('diffuse transmission takes a volume, as glass does', async () => {
  const volume = { attenuationDistance: 2, attenuationColor: [0.2, 0.8, 0.4] };
  const material = await withExtensions({
    KHR_materials_diffuse_transmission: { diffuseTransmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor: 1, ...volume },
  });
  expect(material).toMatchObject({ thin: false, transmission: 0, ...volume });
});

describe("MTL's finishes", () => {
  const withLines = async (lines) =>
    materialOf(await read('a.obj', `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`, { 'a.mtl': `newmtl m\n${lines}` }));

  test.each([
    ['Pc 0.5\nPcr 0.25', { clearcoat: 0.5, clearcoatRoughness: 0.25 }],
    ['Pc 3', { clearcoat: 1, clearcoatRoughness: 0 }],
    ['Ps 0.25', { sheenColor: [0.25, 0.25, 0.25], sheenRoughness: 0.5 }],
    ['aniso 0.5\nanisor 0.25', { anisotropy: 0.5, anisotropyRotation: 90 }],
    ['Ps 0\nPc 0\nPcr 0.03\naniso 0\nanisor 0.5', {}],
  ])('%j adds %j', async (lines, keys) => {
    expect(await withLines(lines)).toEqual({ ...(await withLines('')), ...keys });
  });
});
