import { describe, expect, test } from 'vitest';
import { decodeImage } from '../../src/formats/image.js';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { gltf, ktx2, materialOf, memoryFiles, picture, png } from './samples.js';

/** Each 4×4 block has one colour and alpha, which either codec can hold closely. */
const blocks = (width, height) =>
  picture(
    width,
    Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [(i % width) >> 2, Math.floor(i / width) >> 2];
      return [40 + 60 * x, 200 - 120 * y, 90, 250 - 70 * x];
    }),
  );
const source = blocks(12, 8);
const zstd = { isUASTC: true, needSupercompression: true };
const worstError = (a, b) => Math.max(...a.data.map((value, i) => Math.abs(value - b.data[i])));

test.each([
  ['ETC1S', {}, 1, 8],
  ['ETC1S with a mip chain', { generateMipmap: true }, 1, 8],
  ['UASTC', { isUASTC: true, needSupercompression: false }, 0, 0],
  ['UASTC with Zstandard', zstd, 2, 0],
])('%s comes back top row first, with its alpha', async (_, options, supercompression, tolerance) => {
  for (const original of [source, blocks(10, 7)]) {
    const bytes = await ktx2(original, options);
    expect(bytes.readUInt32LE(44)).toBe(supercompression);
    const image = await decodeImage(bytes);
    expect([image.width, image.height]).toEqual([original.width, original.height]);
    expect(worstError(image, original)).toBeLessThanOrEqual(tolerance);
  }
});

const withWord = (offset, value) => (bytes) => {
  bytes.writeUInt32LE(value, offset);
  return bytes;
};

test.each([
  ['too many pixels along one side of a.ktx2', withWord(20, 20_000)],
  ['too many pixels in a.ktx2', (bytes) => withWord(24, 16_384)(withWord(20, 16_384)(bytes))],
  ['a.ktx2: the KTX2 image is damaged: it claims 2000000000 bytes', withWord(96, 2e9)],
  ['a.ktx2: the KTX2 image is a cube map', withWord(36, 6)],
  ['a.ktx2: the KTX2 image is neither ETC1S nor UASTC', (bytes) => withWord(bytes.readUInt32LE(48) + 12, 1)(bytes)],
  ['a.ktx2: the KTX2 image is cut short', (bytes) => bytes.subarray(0, -1)],
  ['a.ktx2: the KTX2 image is cut short', (bytes) => bytes.subarray(0, 40)],
  ['a.ktx2: cannot decode the KTX2 image', (bytes) => bytes.fill(255, bytes.readUInt32LE(80))],
])('refuses a file, and then reads a whole one: %s', async (message, spoil) => {
  const whole = await ktx2(source, zstd);
  await expect(decodeImage(spoil(Buffer.from(whole)), 'a.ktx2')).rejects.toThrow(message);
  expect(worstError(await decodeImage(whole), source)).toBe(0);
});

describe('KHR_texture_basisu', () => {
  async function read(fallback, bytes) {
    const file = gltf();
    file.primitive.material = 0;
    Object.assign(file.json, {
      extensionsRequired: ['KHR_texture_basisu'],
      materials: [{ normalTexture: { index: 0 } }],
      textures: [{ source: fallback, extensions: { KHR_texture_basisu: { source: 1 } } }],
      images: [{ uri: 'a.png' }, { uri: 'a.ktx2' }],
    });
    const scene = await file.read({ 'a.png': png(1, [[1, 2, 3]]), 'a.ktx2': bytes });
    return [materialOf(scene).normalTexture?.image.width, scene.warnings];
  }

  test.each([0, undefined])('is read, with fallback %s', async (fallback) => {
    expect(await read(fallback, await ktx2(source))).toEqual([12, []]);
  });

  test('a damaged image gives way to its fallback, or to a warning', async () => {
    const damaged = (await ktx2(source)).subarray(0, 100);
    expect(await read(0, damaged)).toEqual([1, []]);
    expect(await read(undefined, damaged)).toEqual([undefined, [expect.stringContaining('cut short')]]);
  });
});

test('a scene file may name one', async () => {
  const text = '{ "objects": [{ "shape": "box", "material": { "texture": { "image": "a.ktx2" } } }] }';
  const scene = await readScene(text, { files: memoryFiles({ 'a.ktx2': await ktx2(source, zstd) }) });
  expect(worstError(scene.objects[0].material.texture.image, source)).toBe(0);
});
