import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { sideTable } from '../../src/cached.js';
import { readTape } from '../../src/loader/read-tape.js';
import { writeTape } from '../../src/loader/write-tape.js';
import { sphere } from '../../src/node/index.js';
import { atOnce } from '../../src/slices.js';

const cross = (value) => atOnce(readTape(structuredClone(writeTape(value))));

it('carries plain data as a structured clone does', async () => {
  const values = fc.anything({ withMap: true, withSet: true, withTypedArray: true, withUnicodeString: true });
  await fc.assert(
    fc.property(values, (value) => void expect(cross(value)).toEqual(structuredClone(value))),
    { seed: 1, numRuns: 300 },
  );
  expect(Object.keys(cross(JSON.parse('{ "__proto__": { "a": 1 } }')))).toEqual(['__proto__']);
});

it('keeps what is shared shared, and what side tables know', () => {
  const [table, key, big] = [sideTable('test'), {}, new Float32Array(20_000).fill(2)];
  table.set(key, { note: big.subarray(5) });
  const [first, second, whole] = cross([key, key, big]);
  expect(second).toBe(first);
  expect(table.get(first).note.buffer).toBe(whole.buffer);
  expect(table.get(first).note).toEqual(big.subarray(5));
});

it('gives a mesh that can still be changed', () => {
  const [original, mesh] = [sphere().translate([1, 0, 0]), cross(sphere().translate([1, 0, 0]))];
  for (const each of [original, mesh]) each.scale([-2, 1, 1]);
  for (const key of ['version', 'vertices', 'triangleIndices', 'vertexNormals', 'bounds', 'textureCoords']) {
    expect(mesh[key]).toEqual(original[key]);
  }
});

it('refuses what it could not rebuild', () => {
  expect(() => writeTape({ when: new Date() })).toThrow('a Date cannot leave the loader thread');
  expect(() => writeTape({ act() {} })).toThrow('a Function cannot leave the loader thread');
});
