import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeHdr } from '../../src/formats/hdr.js';
import { decodeImage } from '../../src/formats/image.js';
import { encode, picture, png } from './samples.js';

/** A PNG from its raw rows, each of which starts with its filter. */
function rawPng({ width = 2, height = 1, depth = 8, colorType, interlace = 0, rows, chunks = {} }) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).swap32();
  const IHDR = [...word(width), ...word(height), depth, colorType, 0, 0, interlace];
  const parts = Object.entries({ IHDR, ...chunks, IDAT: deflateSync(Buffer.from(rows)), IEND: [] }).map(
    ([type, data]) => {
      const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
      return Buffer.concat([word(data.length), body, word(crc32(body))]);
    },
  );
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...parts]);
}

test.each([
  ['1-bit grey', { depth: 1, colorType: 0, rows: [0, 0x80] }, [255, 255, 255, 255, 0, 0, 0, 255]],
  ['8-bit grey', { colorType: 0, rows: [0, 9, 7] }, [9, 9, 9, 255, 7, 7, 7, 255]],
  ['16-bit grey', { depth: 16, colorType: 0, rows: [0, 9, 9, 7, 7] }, [9, 9, 9, 255, 7, 7, 7, 255]],
  ['grey and alpha', { colorType: 4, rows: [0, 9, 1, 7, 2] }, [9, 9, 9, 1, 7, 7, 7, 2]],
  ['interlaced RGB', { colorType: 2, interlace: 1, rows: [0, 1, 2, 3, 0, 4, 5, 6] }, [1, 2, 3, 255, 4, 5, 6, 255]],
  ['16-bit RGBA', { width: 1, depth: 16, colorType: 6, rows: [0, 1, 1, 2, 2, 3, 3, 4, 4] }, [1, 2, 3, 4]],
  [
    'a palette',
    { depth: 4, colorType: 3, rows: [0, 0x10], chunks: { PLTE: [1, 2, 3, 4, 5, 6], tRNS: [9] } },
    [4, 5, 6, 255, 1, 2, 3, 9],
  ],
])('a PNG in %s becomes RGBA', async (_, layout, pixels) => {
  expect([...(await decodeImage(rawPng(layout))).data]).toEqual(pixels);
});

const pixels = Array.from({ length: 24 * 16 }, (_, i) => (i < 24 * 8 ? [200, 100, 50] : [160, 110, 70]));
test.each([
  ['PNG', () => png(24, pixels)],
  ['JPEG', () => encode('jpeg', picture(24, pixels), { quality: 95, progressive: false, baseline: true })],
  ['progressive JPEG', () => encode('jpeg', picture(24, pixels), { quality: 95 })],
  ['WebP', () => encode('webp', picture(24, pixels), { quality: 95 })],
  ['lossless WebP', () => encode('webp', picture(24, pixels), { lossless: 1 })],
  ['WebP with alpha', () => encode('webp', picture(24, pixels.with(99, [200, 100, 50, 0])), { quality: 95 })],
])('a %s decodes top row first, and not when cut short', async (_, make) => {
  const bytes = await make();
  const { width, height, data } = await decodeImage(Buffer.concat([bytes, Buffer.from('trailing')]));
  expect([width, height]).toEqual([24, 16]);
  for (const [i, value] of pixels[0].entries()) expect(Math.abs(data[i] - value)).toBeLessThan(5);
  for (const length of [20, bytes.length - 14]) {
    await expect(decodeImage(bytes.subarray(0, length), 't')).rejects.toThrow(`cut short at byte ${length}`);
  }
});

test('a huge size is refused from the header, and a damaged image leaves the decoder working', async () => {
  await expect(decodeImage(rawPng({ width: 1e9, colorType: 0, rows: [0] }), 't')).rejects.toThrow('too many pixels');
  await expect(decodeImage(rawPng({ width: 16e3, height: 16e3, colorType: 0, rows: [0] }))).rejects.toThrow(
    'too many pixels',
  );
  await expect(decodeImage(rawPng({ colorType: 2, rows: [9, 9] }), 't')).rejects.toThrow('t: cannot decode the PNG');
  await expect(decodeImage(Buffer.from('GIF89a'), 't')).rejects.toThrow('t: not a PNG, JPEG or WebP');
  expect((await decodeImage(png(24, pixels))).width).toBe(24);
});

describe('Radiance', () => {
  const hdr = (size, data, header = '') =>
    decodeHdr(
      Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n${header}\n${size}\n`), Buffer.from(data)]),
      'sky',
    );
  const runs = [2, 2, 0, 8, 136, 128, 2, 64, 32, 134, 0, 136, 0, 136, 130];

  // Radiance's own colr_color gives (byte + ½) × 2^(exponent − 136).
  const values = (exponent, ...bytes) => bytes.map((byte) => (byte + 0.5) * 2 ** (exponent - 136));

  test('a pixel is the middle of its range, over the exposure and colour correction', () => {
    const pixels = [128, 64, 32, 136, 9, 9, 9, 0];
    expect([...hdr('-Y 2 +X 1', pixels).data]).toEqual([128.5, 64.5, 32.5, 0, 0, 0]);
    const header = 'EXPOSURE=2\nEXPOSURE= 2.0e+00\nCOLORCORR=1 2 0.5\n';
    expect([...hdr('-Y 2 +X 1', pixels, header).data]).toEqual([128.5 / 4, 64.5 / 8, 32.5 / 2, 0, 0, 0]);
  });

  test.each([
    ['-Y 2 +X 3', [0, 1, 2, 3, 4, 5]],
    ['-Y 2 -X 3', [2, 1, 0, 5, 4, 3]],
    ['+Y 2 +X 3', [3, 4, 5, 0, 1, 2]],
    ['+X 3 -Y 2', [0, 2, 4, 1, 3, 5]],
    ['-X 3 +Y 2', [5, 3, 1, 4, 2, 0]],
  ])('pixels stored as %s come out from the top left', (size, order) => {
    const { width, data } = hdr(
      size,
      [0, 1, 2, 3, 4, 5].flatMap((place) => [place, 0, 0, 136]),
    );
    expect(width).toBe(3);
    expect([...data.filter((_, i) => i % 3 === 0)]).toEqual(values(136, ...order));
  });

  test('both kinds of run are unpacked', () => {
    expect([...hdr('-Y 1 +X 8', runs).data.subarray(0, 9)]).toEqual(values(130, 128, 64, 0, 128, 32, 0, 128, 0, 0));
    expect([...hdr('-Y 1 +X 3', [128, 0, 0, 129, 1, 1, 1, 2]).data]).toEqual(
      values(129, 128, 0, 0, 128, 0, 0, 128, 0, 0),
    );
  });

  test('damage is reported', () => {
    expect(() => hdr('-Y 1 +X 8', runs.slice(0, -1))).toThrow('sky: the picture is cut short at byte');
    expect(() => hdr('-Y 1 +X 8', runs.with(4, 137))).toThrow('overflows its row');
    expect(() => hdr('-Y 1000000000 +X 8', runs)).toThrow('too many pixels');
  });
});
