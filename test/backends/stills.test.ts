import { execFileSync, spawnSync } from 'node:child_process';
import { crc32 } from 'node:zlib';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import {
  box,
  decodeImage,
  encodeApng,
  encodePasses,
  render,
  Scene,
  toExr,
  toJpeg,
  toPng,
  torus,
  toWebp,
} from '../../src/node/index.js';
import { workspace } from '../cli/run.js';
import { glowing } from '../render/pixels.js';
import { expectNear } from '../scene/support.js';
import { readExr } from './read-exr.js';

const colors = [
  [200, 30, 60, 255],
  [20, 180, 90, 255],
  [0, 0, 200, 128],
  [0, 0, 0, 0],
];
/** Four quarters, of 16×16 pixels each. */
const quarters = {
  width: 32,
  height: 32,
  data: Uint8Array.from({ length: 4096 }, (_, at) => colors[((at >> 6) & 1) + 2 * (at >> 11)][at & 3]),
};

function expectQuarters(data, expected) {
  for (const [quarter, color] of expected.entries()) {
    const at = 4 * ((8 + 16 * (quarter >> 1)) * 32 + 8 + 16 * (quarter & 1));
    // The colour of a clear pixel is free.
    for (let channel = color[3] ? 0 : 3; channel < 4; channel++)
      expect(Math.abs(data[at + channel] - color[channel])).toBeLessThan(4);
  }
}

const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;
function ffmpeg(bytes, format = 'rgba') {
  const { path } = workspace({ picture: bytes });
  return execFileSync('ffmpeg', [
    '-v',
    'error',
    '-i',
    `file:${path('picture')}`,
    '-f',
    'rawvideo',
    '-pix_fmt',
    format,
    'pipe:1',
  ]);
}
const decoders = { meshray: async (bytes) => (await decodeImage(bytes)).data, ...(hasFfmpeg && { ffmpeg }) };

describe.each(Object.entries(decoders))('read back by %s', (_, decode) => {
  test('a JPEG has the colours, laid over white', async () => {
    expectQuarters(await decode(await toJpeg(quarters)), [
      colors[0],
      colors[1],
      [127, 127, 227, 255],
      [255, 255, 255, 255],
    ]);
  });

  test('a WebP keeps its transparency, and at quality 100 every byte', async () => {
    expectQuarters(await decode(await toWebp(quarters)), colors);
    expect([...(await decode(await toWebp(quarters, { quality: 100 })))]).toEqual([...quarters.data]);
  });
});

test.each([toJpeg, toWebp])('quality trades size, and is checked', async (encode) => {
  const frame = await render(torus(), { width: 96, height: 72 });
  expect((await encode(frame, { quality: 20 })).length).toBeLessThan((await encode(frame)).length);
  await expect(encode(frame, { quality: 0.8 })).rejects.toThrow(/^quality: /);
  await expect(encode(frame, { qualty: 80 })).rejects.toThrow('Did you mean "quality"?');
});

test('a picture too wide for WebP is refused', () =>
  expect(toWebp({ width: 16384, height: 1, data: new Uint8Array(65536) })).rejects.toThrow('limit is 16383 a side'));

test('an EXR holds linear light with its exposure, over the background or premultiplied', async () => {
  // The box covers the left pixel and half of the middle one.
  const scene = new Scene({ lights: [], camera: { position: [0, 0, 5], target: [0, 0, 0], orthographic: 1 } });
  scene.add(box(), { material: glowing([0.25, 0.125, 0]), transform: [{ translate: [-1, 0, 0] }] });
  const read = async (options) =>
    readExr(await toExr(await render(scene, { width: 3, height: 1, hdr: true, ...options })), 4).values;
  expectNear(await read({ background: [0, 0, 0.5] }), [0.25, 0.125, 0, 1, 0.125, 0.0625, 0.25, 1, 0, 0, 0.5, 1], 5);
  expectNear(await read({ background: 'transparent' }), [0.25, 0.125, 0, 1, 0.125, 0.0625, 0, 0.5, 0, 0, 0, 0], 5);
  expectNear((await read({ exposure: 5 })).subarray(0, 4), [8, 4, 0, 1], 4);
  await expect(toExr(await render(scene, { width: 3, height: 1 }))).rejects.toThrow('Render with { hdr: true }.');
});

describe('the files of passes', () => {
  const [width, height] = [37, 35];
  const fill = (channels, value) => Float32Array.from({ length: width * height * channels }, (_, at) => value(at));
  const passes = {
    depth: fill(1, (at) => (at % 7 ? 1e6 + at / 16 : Infinity)),
    normal: fill(3, (at) => Math.sin(at * at)),
    id: Uint32Array.from({ length: width * height }, (_, at) => at * 772),
  };
  const frame = { width, height, passes, camera: { view: [1, 2] }, idNames: [undefined, 'a [\n"b" ]', undefined] };

  test('hold every bit', async () => {
    const files = await encodePasses(frame);
    expect(Object.keys(files)).toEqual(['.depth.exr', '.normal.exr', '.id.png', '.json']);
    expect(readExr(files['.depth.exr'], 1)).toEqual({ width, height, channels: 'Y', values: passes.depth });
    expect(readExr(files['.normal.exr'], 3)).toEqual({ width, height, channels: 'BGR', values: passes.normal });
    const { data } = PNG.sync.read(Buffer.from(files['.id.png']));
    expect(passes.id.map((_, at) => data[4 * at] + 256 * data[4 * at + 1] + 65536 * data[4 * at + 2])).toEqual(
      passes.id,
    );
    expect(Buffer.from(files['.id.png']).includes('sRGB')).toBe(false);
    const { camera, ids } = JSON.parse(Buffer.from(files['.json']).toString());
    expect([camera, ids]).toEqual([frame.camera, { 1: frame.idNames[1], 2: null }]);
  });

  test.skipIf(!hasFfmpeg)('open in ffmpeg', async () => {
    const decoded = ffmpeg((await encodePasses(frame))['.depth.exr'], 'grayf32le');
    expect(new Float32Array(Uint8Array.from(decoded).buffer)).toEqual(passes.depth);
  });
});

test('a PNG and an APNG have one sRGB chunk, straight after the header', async () => {
  const parts = [];
  for await (const part of encodeApng(torus(), { width: 8, height: 8, turntable: true, frames: [0, 9] }))
    parts.push(part);
  for (const file of [Buffer.from(toPng(quarters)), Buffer.concat(parts)]) {
    expect([file.readUInt32BE(33), file.toString('latin1', 37, 42)]).toEqual([1, 'sRGB\0']);
    expect([file.readUInt32BE(42), file.lastIndexOf('sRGB')]).toEqual([crc32('sRGB\0'), 37]);
  }
});
