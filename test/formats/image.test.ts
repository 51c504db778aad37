import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeHdr } from '../../src/formats/hdr.js';
import { decodeImage } from '../../src/formats/image.js';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { encode, materialOf, memoryFiles, obj, picture, png, read, tetrahedron } from './samples.js';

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
  await expect(decodeImage(Buffer.from('GIF89a'), 't')).rejects.toThrow('t: this is a GIF image, not a PNG');
  expect((await decodeImage(png(24, pixels))).width).toBe(24);
});

const shorts = (...values) => [...Buffer.from(Uint16Array.from(values).buffer)];
const words = (...values) => [...Buffer.from(Int32Array.from(values).buffer)];
const [red, green, blue, white, black] = ['ff0000ff', '00ff00ff', '0000ffff', 'ffffffff', '000000ff'];
const pixelsOf = ({ data }) => Buffer.from(data).toString('hex').match(/.{8}/g);
const bgr = [0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255];

describe('a TGA', () => {
  const tga = ({ type = 2, depth = 24, descriptor = 0x20, id = [], map = [], first = 0, data }) =>
    Buffer.from([
      ...[id.length, Number(map.length > 0), type, ...shorts(first, map.length / 3), map.length && 24],
      ...[...shorts(0, 0, 2, 2), depth, descriptor, ...id, ...map, ...data],
    ]);

  test.each([
    ['from the top left', { data: bgr, id: [1, 2, 3] }, [red, green, blue, white]],
    ['from the bottom left', { descriptor: 0, data: bgr }, [blue, white, red, green]],
    ['from the bottom right', { descriptor: 0x10, data: bgr }, [white, blue, green, red]],
    ['from the top right', { descriptor: 0x30, data: bgr }, [green, red, white, blue]],
    ['in 16 bits', { depth: 16, data: shorts(0x7c00, 0x3e0, 0x1f, 0x7fff) }, [red, green, blue, white]],
    ['in grey', { type: 3, depth: 8, data: [0, 255, 9, 0] }, [black, white, '090909ff', black]],
    ['with a palette', { type: 1, depth: 8, map: bgr, first: 5, data: [8, 5, 5, 7] }, [white, red, red, blue]],
    ['in runs that cross rows', { type: 10, data: [0x82, 0, 0, 255, 0, 255, 0, 0] }, [red, red, red, blue]],
    ['with alpha', { type: 10, depth: 32, data: [0x83, 1, 2, 3, 4] }, Array(4).fill('03020104')],
    ['with alpha left at zero', { type: 10, depth: 32, data: [0x83, 1, 2, 3, 0] }, Array(4).fill('030201ff')],
  ])('%s is read, and not when cut short', async (_, layout, expected) => {
    expect(pixelsOf(await decodeImage(tga(layout)))).toEqual(expected);
    await expect(decodeImage(tga(layout).subarray(0, -1), 't')).rejects.toThrow(/^t: .*(cut short|damaged)/);
  });
});

describe('a BMP', () => {
  function bmp({ depth, height = -2, compression = 0, headerSize = 40, table = [], data }) {
    const sizes = headerSize === 12 ? shorts(2, height, 1, depth) : [...words(2, height), ...shorts(1, depth)];
    const rest = headerSize === 12 ? [] : words(compression, 0, 0, 0, 0, 0);
    const header = [...words(headerSize), ...sizes, ...rest, ...table];
    return Buffer.from([0x42, 0x4d, ...words(0, 0, 14 + header.length), ...header, ...data]);
  }
  const table = words(0xff0000, 0xff00, 0xff, 0xffffff);
  const rows = [...bgr.slice(0, 6), 0, 0, ...bgr.slice(6)];

  test.each([
    ['from the top', { depth: 24, data: rows }, [red, green, blue, white]],
    ['from the bottom', { depth: 24, height: 2, data: rows }, [blue, white, red, green]],
    ['in 32 bits with no alpha', { depth: 32, data: table }, [red, green, blue, white]],
    ['in 16 bits', { depth: 16, data: shorts(0x7c00, 0x3e0, 0x1f, 0) }, [red, green, blue, black]],
    [
      'in 5-6-5 fields',
      { depth: 16, compression: 3, table: words(0xf800, 0x7e0, 0x1f), data: shorts(0xf800, 0x7e0, 0x1f, 0x400) },
      [red, green, blue, '008200ff'],
    ],
    [
      'with an alpha field',
      { depth: 32, compression: 3, headerSize: 56, table: words(255 << 24, 255 << 16, 255 << 8, 255), data: table },
      ['00ff0000', '0000ff00', '000000ff', '00ffffff'],
    ],
    ['in 1 bit', { depth: 1, table: table.slice(0, 8), data: [0x40, 0, 0, 0, 0x80] }, [red, green, green, red]],
    ['in 4 bits', { depth: 4, table, data: [0x32, 0, 0, 0, 0x10] }, [white, blue, green, red]],
    [
      'from OS/2',
      { depth: 8, headerSize: 12, height: 2, table: bgr, data: [0, 1, 0, 0, 2, 3] },
      [blue, white, red, green],
    ],
    [
      'in 8-bit runs, with a jump',
      { depth: 8, compression: 1, table, data: [2, 1, 0, 0, 0, 2, 1, 0, 1, 2, 0, 1] },
      [green, green, black, blue],
    ],
    [
      'in 4-bit runs, with a literal',
      { depth: 4, compression: 2, table, data: [0, 3, 0x32, 0, 0, 0, 2, 0x01, 0, 1] },
      [white, blue, red, green],
    ],
  ])('%s is read, and not when cut short', async (_, layout, expected) => {
    expect(pixelsOf(await decodeImage(bmp(layout)))).toEqual(expected);
    await expect(decodeImage(bmp(layout).subarray(0, -1), 't')).rejects.toThrow(/^t: .*(cut short|damaged)/);
  });

  test('that claims a huge size is refused from its header', async () => {
    await expect(decodeImage(bmp({ depth: 8, compression: 1, height: 1e9, data: [0, 1] }))).rejects.toThrow('too many');
  });
});

describe('an Exif orientation', () => {
  /** A TIFF directory in which another tag comes first. */
  function exif(orientation, isBigEndian = false) {
    const tags = [2, 0x10f, 3, 1, 0, 7, 0, 0x112, 3, 1, 0, orientation, 0, 0, 0];
    if (!isBigEndian) return Buffer.from([0x49, 0x49, ...shorts(42, 8, 0, ...tags)]);
    return Buffer.from([
      0x4d,
      0x4d,
      ...shorts(42, 0, 8, ...tags.with(3, 0).with(4, 1).with(9, 0).with(10, 1)),
    ]).swap16();
  }
  const stored = { width: 3, height: 2, colorType: 0, rows: [0, 1, 2, 3, 0, 4, 5, 6] };
  const greys = ({ data }) => [...data.filter((_, i) => i % 4 === 0)].join('');

  // The standard says which sides the stored picture's first row and first column are shown on.
  test.each([
    [1, 'top and left', 3, '123456'],
    [2, 'top and right', 3, '321654'],
    [3, 'bottom and right', 3, '654321'],
    [4, 'bottom and left', 3, '456123'],
    [5, 'left and top', 2, '142536'],
    [6, 'right and top', 2, '415263'],
    [7, 'right and bottom', 2, '635241'],
    [8, 'left and bottom', 2, '362514'],
    [9, 'no valid sides', 3, '123456'],
  ])('of %i means %s', async (orientation, _, width, expected) => {
    for (const isBigEndian of [false, true]) {
      const image = await decodeImage(rawPng({ ...stored, chunks: { eXIf: exif(orientation, isBigEndian) } }));
      expect([image.width, greys(image)]).toEqual([width, expected]);
    }
  });

  test('that is cut short is passed over', async () => {
    for (const length of [3, 12]) {
      const image = await decodeImage(rawPng({ ...stored, chunks: { eXIf: exif(6).subarray(0, length) } }));
      expect(greys(image)).toBe('123456');
    }
  });

  async function jpeg() {
    const [plain, block] = [await encode('jpeg', picture(24, pixels)), [...Buffer.from('Exif\0\0'), ...exif(6)]];
    return Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, block.length + 2, ...block, ...plain.subarray(2)]);
  }
  async function webp() {
    const chunk = (name, data) => [...Buffer.from(name), ...words(data.length), ...data];
    const plain = await encode('webp', picture(24, pixels), { lossless: 1 });
    const header = chunk('VP8X', [8, 0, 0, 0, 23, 0, 0, 15, 0, 0]);
    return Buffer.from(
      chunk('RIFF', [...Buffer.from('WEBP'), ...header, ...plain.subarray(12), ...chunk('EXIF', exif(6))]),
    );
  }

  test.each([jpeg, webp])('turns a photo in a scene file, but not in a model (%#)', async (make) => {
    const files = { photo: await make(), 'a.mtl': 'newmtl m\nmap_Kd photo' };
    const text = '{ "objects": [{ "shape": "box", "material": { "texture": { "image": "photo" } } }] }';
    const { image } = (await readScene(text, { files: memoryFiles(files) })).objects[0].material.texture;
    // The stored top, whose red is 200, is now on the right.
    expect([image.width, image.data[0], image.data[4 * 15]]).toEqual([
      16,
      expect.closeTo(160, -1),
      expect.closeTo(200, -1),
    ]);
    const model = await read('a.obj', `mtllib a.mtl\nusemtl m\n${obj(tetrahedron)}`, files);
    expect(materialOf(model).texture.image.width).toBe(24);
  });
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
