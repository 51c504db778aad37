import { describe, expect, test } from 'vitest';
import { box, render, Scene } from '../../src/node/index.js';
import { dataUri, gltf, png } from '../formats/samples.js';
import { card, lightAtCentre, pixelAt, strip, toByte } from './pixels.js';

/** sRGB bytes, and the linear values that IEC 61966-2-1 gives them. */
const linear = { 64: 0.05127, 128: 0.21586, 188: 0.50289 };
const grey = (value, alpha = 255) => [value, value, value, alpha];
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

const map = { index: 0 };
const unlit = (use = map) => ({
  pbrMetallicRoughness: { baseColorTexture: use },
  extensions: { KHR_materials_unlit: {} },
});
const matte = (pbr = {}) => ({
  pbrMetallicRoughness: { metallicFactor: 0, ...pbr },
  extensions: { KHR_materials_specular: { specularFactor: 0 } },
});
const transformed = (transform) => unlit({ index: 0, extensions: { KHR_texture_transform: transform } });

/** A glTF square that exactly fills the view, with (0, 0) of its texture at the top left. */
async function square(material, image, { sampler = { magFilter: 9728 }, lights = [], mirrored = false } = {}) {
  const file = gltf({
    vertices: [
      [-1, 1, 0],
      [-1, -1, 0],
      [1, -1, 0],
      [1, 1, 0],
    ],
    faces: [
      [0, 1, 2],
      [0, 2, 3],
    ],
  });
  const coords = Float32Array.of(0, 0, 0, 1, 1, 1, 1, 0);
  file.primitive.attributes.TEXCOORD_0 = file.add(coords, 2);
  file.primitive.attributes.TEXCOORD_1 = file.add(
    coords.map((value) => 1 - value),
    2,
  );
  file.primitive.material = 0;
  if (mirrored) file.json.nodes[0].scale = [-1, 1, 1];
  const [textures, images] = [[{ source: 0, sampler: 0 }], [{ uri: dataUri(image) }]];
  Object.assign(file.json, { materials: [material], textures, images, samplers: [sampler] });
  const camera = { position: [0, 0, 5], target: [0, 0, 0], orthographic: 2 };
  return Object.assign(await file.read(), { camera, lights, background: [0, 0, 1], render: { toneMap: 'none' } });
}

describe.each(['classic', 'path'])('in %s mode', (mode) => {
  /** The picture's mean linear colour, by direct light. */
  async function light(scene) {
    const frame = await render(await scene, {
      width: 8,
      height: 8,
      samples: 64,
      mode,
      bounces: 0,
      denoise: false,
      linear: true,
    });
    return [0, 1, 2].map((channel) =>
      frame.linear.reduce((sum, value, i) => sum + (i % 4 === channel ? value / 64 : 0), 0),
    );
  }
  const headOn = { lights: [{ type: 'directional', from: [0, 0, 1] }] };

  test('a colour map is sRGB, and multiplies its factor', async () => {
    const material = matte({ baseColorTexture: map, baseColorFactor: [1, 1, 0.5, 1] });
    expect(await light(square(material, png(1, [[64, 128, 188]]), headOn))).toEqual(
      near([linear[64], linear[128], linear[188] / 2]),
    );
  });

  test('an emissive map is sRGB, and multiplies its factor and strength', async () => {
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    const material = { emissiveFactor: [1, 0.5, 0], emissiveTexture: map, extensions };
    expect(await light(square(material, png(1, [grey(128)])))).toEqual(near([4 * linear[128], 2 * linear[128], 0]));
  });

  test('an unlit material ignores the lights', async () => {
    for (const lights of [[], [{ type: 'ambient', intensity: 5 }]]) {
      expect(await light(square(unlit(), png(1, [grey(188)]), { lights }))).toEqual(near(Array(3).fill(linear[188])));
    }
  });

  test('roughness is the linear green, and metalness the blue', async () => {
    // Head on, a GGX metal reflects F0 / (4 α²), where α is the roughness squared.
    const material = { pbrMetallicRoughness: { baseColorFactor: [0.01, 0, 0, 1], metallicRoughnessTexture: map } };
    const [red] = await light(square(material, png(1, [[0, 102, 255]]), headOn));
    expect(red).toBeCloseTo(0.01 / (4 * 0.4 ** 4), 2);
  });

  // Bytes of 204 and 230 are 0.6 and 0.8, and 128 is about 0.
  test.each([
    ['red leans right', [204, 128, 230], [3, 0, 4], {}, 1],
    ['red leans away from the left', [204, 128, 230], [-3, 0, 4], {}, 0.28],
    ['green leans up', [128, 204, 230], [0, 3, 4], {}, 1],
    ['green leans away from below', [128, 204, 230], [0, -3, 4], {}, 0.28],
    ['red leans left once mirrored', [204, 128, 230], [-3, 0, 4], { mirrored: true }, 1],
    ['a scale of 0 is flat', [204, 128, 230], [3, 0, 4], { scale: 0 }, 0.8],
  ])('in a normal map, %s', async (_, pixel, from, { scale, mirrored }, cosine) => {
    const material = { ...matte(), normalTexture: { index: 0, scale } };
    const [red] = await light(square(material, png(1, [pixel]), { mirrored, lights: [{ type: 'directional', from }] }));
    expect(Math.abs(red - cosine)).toBeLessThan(0.015);
  });

  test.each([
    [{ alphaMode: 'OPAQUE' }, 1],
    [{ alphaMode: 'MASK' }, 0],
    [{ alphaMode: 'MASK', alphaCutoff: 0.3 }, 1],
    [{ alphaMode: 'BLEND' }, 0.4],
  ])('an alpha of 0.4 with %j covers %d', async (alpha, coverage) => {
    const scene = await square({ ...unlit(), ...alpha }, png(1, [[255, 0, 0, 102]]));
    // Out of view, since a model with nothing else to see would be refused.
    const [red] = await light(scene.add(box().translate([9, 0, 0])));
    expect(Math.abs(red - coverage)).toBeLessThan(0.02);
  });
});

/** The red byte at each pixel's centre. */
async function reds(scene, size) {
  const { data } = await render(await scene, { width: size, height: size, samples: 1 });
  return [...data].filter((_, i) => i % 4 === 0);
}

test('an occlusion map is linear, and dims ambient light alone', async () => {
  const material = { ...matte(), occlusionTexture: { index: 0, strength: 0.5 } };
  const lights = [
    { type: 'ambient', intensity: 0.5 },
    { type: 'directional', from: [0, 0, 1], intensity: 0.203 },
  ];
  // 0.5 (1 + 0.5 (0.2 − 1)) + 0.203 = 0.503
  expect(await reds(square(material, png(1, [[51, 255, 255]]), { lights }), 1)).toEqual([188]);
});

describe('mapping', () => {
  const quarters = png(
    2,
    [10, 20, 30, 40].map((value) => grey(value)),
  );

  test.each([
    ['upright', unlit(), [10, 20, 30, 40]],
    ['by the second coordinates', unlit({ index: 0, texCoord: 1 }), [40, 30, 20, 10]],
    ['offset', transformed({ offset: [0.5, 0] }), [20, 10, 40, 30]],
    ['scaled', transformed({ scale: [0.5, 1] }), [10, 10, 30, 30]],
    // (u, v) becomes (v, −u).
    ['rotated', transformed({ rotation: Math.PI / 2 }), [30, 10, 40, 20]],
    // (u, v) becomes (v + 0.5, −u / 2).
    [
      'scaled, then rotated, then offset',
      transformed({ scale: [0.5, 1], rotation: Math.PI / 2, offset: [0.5, 0] }),
      [40, 40, 30, 30],
    ],
  ])('a texture shows %s', async (_, material, expected) => {
    expect(await reds(square(material, quarters), 2)).toEqual(expected);
  });

  test.each([
    ['repeats', 10497, [10, 20, 10, 20, 10, 20]],
    ['clamps', 33071, [10, 10, 10, 20, 20, 20]],
    ['mirrors', 33648, [20, 10, 10, 20, 20, 10]],
  ])('past its edges it %s', async (_, wrapS, expected) => {
    const material = transformed({ scale: [3, 0.25], offset: [-1, 0] });
    const scene = square(material, quarters, { sampler: { magFilter: 9728, wrapS } });
    expect((await reds(scene, 6)).slice(0, 6)).toEqual(expected);
  });

  test('magnifying blends linear light', async () => {
    const scene = square(unlit(), png(2, [grey(0), grey(255)]), { sampler: { wrapS: 33071 } });
    expect((await reds(scene, 4)).slice(0, 4)).toEqual([0, 137, 225, 255]); // 0, ¼, ¾ and 1
  });

  test('fine checks shrink to an even half of the light, wherever they are moved', async () => {
    const checks = png(
      256,
      Array.from({ length: 256 * 256 }, (_, i) => grey((i + (i >> 8)) % 2 ? 255 : 0)),
    );
    for (const transform of [{}, { offset: [0.0013, 0.0007] }, { rotation: 0.3 }, { scale: [9, 0.7] }]) {
      for (const red of await reds(square(transformed(transform), checks), 23))
        expect(Math.abs(red - 188)).toBeLessThanOrEqual(1);
    }
  });
});

describe('minFilter', () => {
  // Each of two pixels covers 2.6 texels, for a LOD of 1.38. The first one's centre is at texel 1.8.
  const row = [0, 255, 0, 0, 0, 0, 0, 0];
  const image = png(
    8,
    Array(8)
      .fill(row)
      .flat()
      .map((value) => grey(value)),
  );
  const material = transformed({ scale: [0.65, 0.65], offset: [0.0625, 0] });

  // Level 1 is ½, 0, 0, 0, where the centre is at 0.9. Level 2 is ¼, 0, where it is at 0.45.
  test.each([
    ['NEAREST', 9728, 1],
    ['LINEAR', 9729, 0.7],
    ['NEAREST_MIPMAP_NEAREST', 9984, 0.5],
    ['LINEAR_MIPMAP_NEAREST', 9985, 0.3],
  ])('%s', async (_, minFilter, expected) => {
    const [red] = await reds(square(material, image, { sampler: { minFilter, wrapS: 33071 } }), 2);
    expect(Math.abs(red - toByte(expected))).toBeLessThanOrEqual(2);
  });

  test.each([
    ['NEAREST_MIPMAP_LINEAR', 9986, 0.5],
    ['LINEAR_MIPMAP_LINEAR', 9987, 0.3],
    ['none', undefined, 0.3],
  ])('%s blends two levels', async (_, minFilter, finer) => {
    const wider = transformed({ scale: [0.72, 0.72], offset: [0.045, 0] });
    const [red] = await reds(square(wider, image, { sampler: { minFilter, wrapS: 33071 } }), 2);
    // A pixel covers 2.88 texels. Levels blend from a LOD of 1.35 to 1.65, and the kernel's logarithm is within 0.09.
    const [most, least] = [-0.09, 0.09].map((error) => {
      const share = (Math.log2(2.88) + error - 1.35) / 0.3;
      return toByte(finer * (1 - share) + 0.25 * share);
    });
    expect(red).toBeGreaterThanOrEqual(least);
    expect(red).toBeLessThanOrEqual(most);
  });

  test('has no part in magnifying', async () => {
    const scene = square(unlit(), png(2, [grey(0), grey(255)]), { sampler: { minFilter: 9728, wrapS: 33071 } });
    expect((await reds(scene, 4)).slice(0, 4)).toEqual([0, 137, 225, 255]);
  });

  test("a scene's `nearest` still shrinks by mipmaps, beside the same image with none", async () => {
    const stripes = strip(...Array.from({ length: 64 }, (_, x) => grey(x % 2 ? 255 : 0)));
    const colorWith = (sampling) => {
      const texture = { image: stripes, offset: [0.5 / 64, 0], ...sampling };
      const camera = { position: [0, 0, 5], target: [0, 0, 0], orthographic: 2 };
      return lightAtCentre(new Scene({ camera }).add(card(), { material: { unlit: true, texture } }));
    };
    expect(await colorWith({ minFilter: 'nearest' })).toEqual([0, 0, 0]);
    expect(await colorWith({ nearest: true })).toEqual(near([0.5, 0.5, 0.5]));
  });
});

test('a hole in a mask shows the background', async () => {
  const scene = await square(
    { ...unlit(), alphaMode: 'MASK' },
    png(2, [
      [255, 0, 0, 255],
      [255, 0, 0, 0],
    ]),
  );
  const frame = await render(scene, { width: 4, height: 4, samples: 1 });
  expect([pixelAt(frame, 0, 1), pixelAt(frame, 3, 1)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});
