import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeImage } from '../../src/formats/image.js';
import { restartable } from '../../src/formats/restartable.js';
import { measure } from './measure.js';
import { encode, materialOf, obj, picture, png, read, tetrahedron } from './samples.js';
import { writeGlb } from './write-glb.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** The bytes outside the JavaScript heap that are still reachable, which include WebAssembly's memories. */
async function heldBytes() {
  for (let pass = 0; pass < 3; pass++) {
    collectGarbage();
    await new Promise(setImmediate);
  }
  return process.memoryUsage().external;
}

const loads = 300;
const side = 512;
const noise = Array.from({ length: side * side }, (_, i) => [(i * i) % 251, i % 256, (i >> 9) % 256]);
const withTexture = (bytes) =>
  read('a.obj', `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`, { 'a.mtl': 'newmtl m\nmap_Kd t', t: bytes });
const spoilFrom = (bytes, at, count, value) => Buffer.from(bytes).fill(value, at, at + count);

test.each([
  // Each fails only once the decoder has allocated for the whole picture.
  ['PNG', () => png(side, noise), (bytes) => spoilFrom(bytes, bytes.length - 200, 100, 0xff)],
  [
    'JPEG',
    () => encode('jpeg', picture(side, noise)),
    (bytes) => spoilFrom(bytes, bytes.lastIndexOf('ffda', undefined, 'hex') + 4, 1, 9),
  ],
  ['WebP', () => encode('webp', picture(side, noise), { lossless: 1 }), (bytes) => spoilFrom(bytes, 30, 400, 0xff)],
])(
  'a damaged %s gives one warning a load, holds no memory and harms no later image',
  async (format, make, spoil) => {
    const whole = await make();
    const expected = Buffer.from((await decodeImage(whole)).data);
    const damaged = spoil(whole);
    const before = await heldBytes();
    for (let i = 0; i < loads; i++) {
      expect((await withTexture(damaged)).warnings).toEqual([
        expect.stringContaining(`t: cannot decode the ${format}`),
      ]);
    }
    // A leak of the pixels alone would be 300 MB.
    expect((await heldBytes()) - before).toBeLessThan(20e6);

    const scenes = await Promise.all([damaged, whole, damaged, whole].map(withTexture));
    expect(scenes.map(({ warnings }) => warnings.length)).toEqual([1, 0, 1, 0]);
    for (const i of [1, 3]) expect(expected.equals(Buffer.from(materialOf(scenes[i]).texture.image.data))).toBe(true);
  },
  120_000,
);

test.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])(
  'damaged %s data is an error each time, holds no memory and harms no later model',
  async (_, extension) => {
    const vertices = noise.slice(0, 60_000);
    const faces = Array.from({ length: 20_000 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]);
    const whole = Buffer.from(await writeGlb(extension, undefined, { vertices, faces }));
    const expected = measure(await read('a.glb', whole));
    const dataStart = whole.indexOf('BIN\0') + 4;
    const damaged = Buffer.from(whole).fill(0xff, Math.floor((dataStart + whole.length) / 2));
    const before = await heldBytes();
    for (let i = 0; i < loads; i++) {
      // Vitest's `rejects` would hold each error, and with it the file.
      expect(await read('a.glb', damaged).catch(({ message }) => message)).toContain('the compressed data is damaged');
    }
    expect((await heldBytes()) - before).toBeLessThan(20e6);
    expect(measure(await read('a.glb', whole))).toEqual(expected);
  },
  120_000,
);

test('a JPEG that the decoder patches up is a warning in a model, and an error on its own', async () => {
  const whole = await encode('jpeg', picture(side, noise), { progressive: false, baseline: true });
  const holed = Buffer.concat([whole.subarray(0, whole.length >> 1), whole.subarray(-2)]);
  const scene = await withTexture(holed);
  expect(scene.warnings).toEqual(['t: the JPEG image is damaged, so a part of it is wrong']);
  expect(materialOf(scene).texture.image.width).toBe(side);
  await expect(decodeImage(holed)).rejects.toThrow('is damaged');
  expect((await withTexture(whole)).warnings).toEqual([]);
});

test('an instance serves jobs until one throws, even those that are already waiting', async () => {
  let started = 0;
  const use = restartable(async () => ++started);
  const [tell, fail] = [(instance) => instance, (instance) => JSON.parse(`${instance}!`)];
  const results = await Promise.allSettled([tell, tell, fail, tell, tell].map(use));
  expect(results.map(({ value }) => value)).toEqual([1, 1, undefined, 2, 2]);
});

test('an instance is dropped once it has been idle for a few seconds', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  let started = 0;
  const use = restartable(async () => ++started);
  const seen = [];
  for (const pause of [2000, 2000, 5000, 0]) {
    seen.push(await use((instance) => instance));
    vi.advanceTimersByTime(pause);
  }
  expect(seen).toEqual([1, 1, 1, 2]);
});

test('a decoder that cannot start is not blamed on the image, and is tried again', async () => {
  const whole = png(1, [[1, 2, 3]]);
  await withTexture(spoilFrom(whole, 41, 9, 0xff));
  const compile = vi.spyOn(WebAssembly, 'compile').mockRejectedValueOnce(new Error('out of memory'));
  onTestFinished(() => compile.mockRestore());
  await expect(withTexture(whole)).rejects.toThrow('a decoder could not start: out of memory');
  expect((await withTexture(whole)).warnings).toEqual([]);
});
