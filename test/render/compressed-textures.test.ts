import { PNG } from 'pngjs';
import { describe, expect, it, vi } from 'vitest';
import { reduceImage } from '../../src/formats/reduce-image.js';
import { TextureOpener } from '../../src/formats/texture-opener.js';
import { decodeTexture } from '../../src/loader/decode-texture.js';
import { describeScene, loadModel, render, Scene } from '../../src/node/index.js';
import { materialOf, obj, read, tetrahedron } from '../formats/samples.js';
import { texturedGltf } from '../loader/uploads.js';
import { card, shareDiffering, strip, toByte } from './pixels.js';

vi.mock('../../src/loader/decode-texture.js', { spy: true });

const side = 2048;
/** Checks of 2, 16 and 128 texels, one size a channel. */
const whole = { width: side, height: side, data: Buffer.alloc(4 * side * side, 255) };
for (let at = 0; at < side * side; at++) {
  for (const channel of [0, 1, 2]) whole.data[4 * at + channel] = (((at ^ (at / side)) >> (1 + 3 * channel)) & 1) * 255;
}
const file = PNG.sync.write(whole, { filterType: 0, deflateLevel: 1 });
const compressed = (bytes = file) => ({ ...whole, data: new Uint8Array(), compressed: { bytes, name: 'checks.png' } });

const sceneOf = (image, texture = {}, camera = {}) =>
  new Scene({ camera: { position: [0, 0, 4], target: [0, 0, 0], ...camera }, lights: [] }).add(card(), {
    material: { unlit: true, texture: { image, ...texture } },
  });
const small = { width: 48, height: 48 };

it.each([
  ['a thumbnail', {}, {}, 2],
  ['a close-up', {}, { position: [0, 0, 0.05] }, 0],
  ['a long lens', {}, { fov: 8 }, 1],
  ['an orthographic close-up', {}, { orthographic: 0.05 }, 0],
  ['a floor that runs under the camera', {}, { position: [0, -0.9, 0.03] }, 0],
  ['a magnified corner', { scale: 0.02 }, {}, 0],
  ['tiles', { scale: 5 }, {}, 2],
])('%s keeps the level that it can use, and looks as with all of them', async (_, texture, camera, level) => {
  const frame = await render(sceneOf(compressed(), texture, camera), small);
  expect(decodeTexture.mock.lastCall[1].level).toBe(level);
  expect(shareDiffering(frame, await render(sceneOf(whole, texture, camera), small), 2)).toBe(0);
});

it('gives a frame the same bytes alone, after finer ones, and from a thread', async () => {
  const zoom = { position: { start: [0, 0, 0.05], end: [0, 0, 8] } };
  const [options, scene] = [{ ...small, frame: 60 }, sceneOf(compressed(), {}, zoom)];
  await render(scene, small);
  const { data } = await render(scene, options);
  const { signal } = new AbortController();
  expect((await render(sceneOf(compressed(), {}, zoom), { ...options, signal })).data).toEqual(data);
  decodeTexture.mockClear();
  await render(scene, { ...small, frame: 61 });
  expect(decodeTexture).not.toHaveBeenCalled();
});

it('warns once of a texture that proves to be damaged, and draws a plain colour', async () => {
  const scene = sceneOf(compressed(Buffer.from(file).fill(255, 100, 200)));
  await render(scene, small);
  const plain = await render(sceneOf(strip([255, 255, 255, 255])), small);
  expect(shareDiffering(await render(scene, small), plain, 0)).toBe(0);
  expect(scene.warnings).toEqual([expect.stringMatching(/^checks.png: cannot decode.*A plain colour is used/)]);
});

it('averages in linear light, and by alpha if asked', () => {
  const image = strip([255, 0, 0, 255], [0, 255, 0, 0], [0, 0, 0, 255], [0, 0, 0, 0]);
  const reduce = (encoding, weighsByAlpha) => [...reduceImage(image, { level: 2, encoding, weighsByAlpha }).data];
  expect(reduce('linear', false)).toEqual([64, 64, 0, 128]);
  expect(reduce('srgb', false)).toEqual([toByte(0.25), toByte(0.25), 0, 128]);
  expect(reduce('srgb', true)).toEqual([toByte(0.5), 0, 0, 128]);
});

describe('a load', () => {
  it('decodes its first textures, and lets go of those too once it proves very heavy', async () => {
    const [opener, images] = [new TextureOpener(), []];
    const header = { width: 4096, height: 4096 };
    const open = () => opener.open({ header, pixels: 4096 ** 2, bytes: file, decode: async () => ({ ...whole }) }, {});
    const decodedCount = () => images.filter((image) => !image.compressed).length;
    while (images.length < 12) images.push(await open());
    expect(decodedCount()).toBe(2);
    images.push(await open());
    expect(decodedCount()).toBe(0);
  });

  const [width, height] = [8192, 4100];
  const red = { width, height, data: Buffer.alloc(4 * width * height).fill(Uint8Array.of(255, 0, 0, 128)) };
  const huge = PNG.sync.write(red, { filterType: 0, deflateLevel: 1 });

  it('leaves a huge one for the render', async () => {
    const scene = await loadModel(texturedGltf(huge), { signal: new AbortController().signal });
    expect(materialOf(scene).texture.image.data).toHaveLength(0);
    expect(describeScene(scene).textures).toEqual([{ width, height }]);
    const { data } = await render(scene, small);
    expect(data.some((value, at) => at % 4 === 0 && value > 100 + data[at + 1])).toBe(true);
  });

  it("still finds how an OBJ file's uses its alpha", async () => {
    const sideFiles = { 'a.mtl': 'newmtl m\nmap_Kd t.png', 't.png': huge };
    const material = materialOf(await read('a.obj', `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`, sideFiles));
    expect([material.alphaMode, material.texture.image.data.length]).toEqual(['blend', 0]);
  });
});
