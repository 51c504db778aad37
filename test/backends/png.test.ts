import { inflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { toPng } from '../../src/backends/png.js';

test('any pixels come back exactly', async () => {
  const pictures = fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }))
    .chain(([width, height]) =>
      fc
        .uint8Array({ minLength: 4 * width * height, maxLength: 4 * width * height })
        .map((data) => ({ width, height, data })),
    );
  await fc.assert(
    fc.property(pictures, (picture) => {
      const { width, height, data } = PNG.sync.read(Buffer.from(toPng(picture)));
      expect({ width, height, data: new Uint8Array(data) }).toEqual(picture);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('the bytes are those that the PNG specification gives for one pixel', () => {
  const png = Buffer.from(toPng({ width: 1, height: 1, data: Uint8Array.of(10, 20, 30, 40) }));
  expect(png.toString('latin1', 0, 8)).toBe('\x89PNG\r\n\x1a\n');
  expect([...png.subarray(16, 26)]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 8, 6]);
  // A first pixel has no neighbours, so every filter leaves it alone.
  expect([...inflateSync(png.subarray(png.indexOf('IDAT') + 4)).subarray(1)]).toEqual([10, 20, 30, 40]);
});
