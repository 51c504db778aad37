import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { EXR_COMPRESSIONS, writeExr } from 'hdrify';
import { expect, test } from 'vitest';
import { decodeEnvironment, MeshrayError } from '../../src/node/index.js';
import { readExr } from '../backends/read-exr.js';
import { expectNear } from '../scene/support.js';

const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
const text = (value) => Buffer.from(`${value}\0`);
const [HALF, FLOAT] = [1, 2];
const [NONE, ZIP, PIZ, PXR24, DWAA] = [0, 3, 4, 5, 8];

/** A file with these chunks, each `[place, data]`. */
function exr({ window = [0, 0, 0, 0], channels = { Y: FLOAT }, compression = NONE, flags = 0, more = {} }, ...chunks) {
  const list = Object.entries(channels).flatMap(([name, type]) => [text(name), ints(type, 0, 1, 1)]);
  const attributes = {
    channels: Buffer.concat([...list, text('')]),
    compression: Buffer.of(compression),
    dataWindow: ints(...window),
    ...more,
  };
  const fields = Object.entries(attributes).flatMap(([name, value]) => [
    text(name),
    text('type'),
    ints(value.length),
    value,
  ]);
  const header = Buffer.concat([ints(20000630, 2 | flags), ...fields, text('')]);
  const bodies = chunks.map(([place, data]) => Buffer.concat([ints(...place, data.length), data]));
  const start = header.length + 8 * chunks.length;
  const table = bodies.map((_, index) => ints(start + Buffer.concat(bodies.slice(0, index)).length, 0));
  return Buffer.concat([header, ...table, ...bodies]);
}

const decode = (bytes) => decodeEnvironment(bytes, 'sky.exr');
const reds = async (bytes) => [...(await decode(bytes)).data.filter((_, at) => at % 3 === 0)];

const [width, height] = [40, 70];
const sky = (at) => (at % 4 === 3 ? 1 : 1 + (at % 4) + Math.floor(at / 4 / width) / 8 + ((at >> 2) % width) / 32);
const written = (compression) =>
  writeExr(
    {
      width,
      height,
      data: Float32Array.from({ length: width * height * 4 }, (_, at) => sky(at)),
      linearColorSpace: 'linear-rec709',
    },
    { compression },
  );

test.each(EXR_COMPRESSIONS)('%s gives the picture that was written, as three.js reads it too', async (compression) => {
  const bytes = written(compression);
  const picture = await decode(bytes);
  const { values } = readExr(bytes, 3);
  const maxError = (expected) => Math.max(...picture.data.map((value, at) => Math.abs(value / expected(at) - 1)));
  expect([picture.width, picture.height]).toEqual([width, height]);
  expect(maxError((at) => values[at])).toBeLessThan(/dwa/i.test(compression) ? 0.01 : 1e-9);
  expect(maxError((at) => sky(at + Math.floor(at / 3)))).toBeLessThan(/dwa|b44/i.test(compression) ? 0.05 : 1e-9);
});

test('tiles, and a window that is not at the origin', async () => {
  const tiled = { window: [5, -7, 7, -5], flags: 0x200, more: { tiles: Buffer.concat([ints(2, 2), Buffer.of(0)]) } };
  const tiles = [
    [[0, 0, 0, 0], floats(1, 2, 4, 5)],
    [[1, 0, 0, 0], floats(3, 6)],
    [[0, 1, 0, 0], floats(7, 8)],
    [[1, 1, 0, 0], floats(9)],
  ];
  expect(await reds(exr(tiled, ...tiles))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(await reds(exr({ window: [3, -1, 3, 0] }, [[-1], floats(1)], [[0], floats(2)]))).toEqual([1, 2]);
});

test('channels of mixed types, and PXR24 with an odd number of halves', async () => {
  const pixel = Buffer.concat([floats(9), Buffer.of(0, 0x42), floats(2), Buffer.of(0, 0x3c)]);
  expect([...(await decode(exr({ channels: { A: FLOAT, B: HALF, G: FLOAT, R: HALF } }, [[0], pixel]))).data]).toEqual([
    1, 2, 3,
  ]);
  const planes = Buffer.alloc(2 * 99).fill(0x3c, 0, 1);
  const ones = exr({ window: [0, 0, 98, 0], channels: { Y: HALF }, compression: PXR24 }, [[0], deflateSync(planes)]);
  expect(await reds(ones)).toEqual(Array(99).fill(1));
});

test('light that cannot be is made finite and not negative', async () => {
  expect(await reds(exr({ window: [0, 0, 2, 0] }, [[0], floats(-1, Number.NaN, Infinity)]))).toEqual([0, 0, 65504]);
});

test("other primaries become sRGB's", async () => {
  const chromaticities = floats(0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329);
  // ITU-R BT.2087 gives this as Rec. 709's red in Rec. 2020.
  const file = exr({ channels: { B: FLOAT, G: FLOAT, R: FLOAT }, more: { chromaticities } }, [
    [0],
    floats(0.0164, 0.0691, 0.6274),
  ]);
  expectNear((await decode(file)).data, [1, 0, 0], 3);
});

const wide = [0, 0, 9999, 0];
const bomb = deflateSync(Buffer.alloc(1 << 22));
const dwaChunk = (fields, ...rest) => Buffer.concat([ints(...fields.flatMap((field) => [field, 0])), ...rest]);

test.each([
  ['a vast size', exr({ window: [0, 0, 99_999, 99_999] }), 'and the limit is'],
  ['a size with no pixels behind it', exr({ window: [0, 0, 8191, 8191] }, [[0], floats(1)]), 'damaged or cut short'],
  ['a negative size', exr({ window: [0, 0, -5, 0] }), 'it has no pixels'],
  [
    'too many channels for its size',
    exr({ window: [0, 0, 8191, 8191], channels: { A: 2, B: 2, G: 2, R: 2, Z: 2 } }),
    'too many bytes',
  ],
  [
    'tiles of one pixel',
    exr({ window: [0, 0, 999, 999], flags: 0x200, more: { tiles: ints(1, 1, 0) } }),
    'tiles are too small',
  ],
  ['a ZIP chunk that inflates too far', exr({ window: wide, compression: ZIP }, [[0], bomb]), 'damaged'],
  [
    'a DWA stream that does',
    exr({ window: wide, compression: DWAA }, [[0], dwaChunk([1, 40_000, bomb.length, 0, 0, 0, 0, 0, 0, 0, 0], bomb)]),
    'damaged',
  ],
  [
    'a DWA chunk that claims gigabytes',
    exr({ window: wide, compression: DWAA }, [[0], dwaChunk([1, 0, 0, 1, 0, 0, 0, 0, 2e9, 0, 0], ints(0))]),
    'damaged',
  ],
  ['a short chunk', exr({ window: [0, 0, 1, 0] }, [[0], floats(1)]), 'damaged'],
  ['no colour', exr({ channels: { Z: FLOAT } }, [[0], floats(1)]), 'no channels named R, G and B, or Y. It has "Z"'],
  ['PIZ of mixed types', exr({ channels: { Y: HALF, Z: FLOAT }, compression: PIZ }), 'channels of different types'],
  ['an unknown compression', exr({ compression: 11 }), 'number 11, is not read'],
  ['a cube map', exr({ more: { envmap: Buffer.of(1) } }), 'it is a cube map'],
  ['several parts', exr({ flags: 0x1000 }), 'it has several parts'],
])('%s is refused', (_, bytes, message) => expect(decode(bytes)).rejects.toThrow(message));

test('a damaged file gives finite light or one of our errors', async () => {
  const files = EXR_COMPRESSIONS.map(written);
  const damage = fc.tuple(
    fc.constantFrom(...files),
    fc.array(fc.tuple(fc.nat(900), fc.nat(255)), { minLength: 1, maxLength: 3 }),
    fc.boolean(),
  );
  const property = fc.property(damage, async ([file, edits, isCut]) => {
    const bytes = file.slice(0, isCut ? edits[0][0] : undefined);
    for (const [at, byte] of edits) bytes[at] = byte;
    const result = await decode(bytes).catch((error) => error);
    return result instanceof MeshrayError || result.data.every((value) => value >= 0 && value < Infinity);
  });
  await fc.assert(property, { seed: 16, numRuns: 200 });
});
