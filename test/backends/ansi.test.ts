import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AnsiWriter } from '../../src/backends/cells/ansi.js';
import { Cells, codePoints } from '../../src/backends/cells/cells.js';
import { INDEXED, NO_INK } from '../../src/backends/cells/palette.js';
import { Emulator } from './support.js';

const writer = new AnsiWriter();
const ink = fc.constantFrom(NO_INK, NO_INK, 0, 0x0a64ff, INDEXED + 1, INDEXED + 12, INDEXED + 200);
const cell = fc.tuple(fc.constantFrom(...codePoints('  @▄⣿𝟘')), ink, ink);
const screenful = fc.array(cell, { minLength: 12, maxLength: 12 }).map((list) => {
  const cells = new Cells(4, 3);
  for (const [index, values] of list.entries()) cells.set(index, ...values);
  return cells;
});

test('a run of changes leaves the same screen as the last frame printed whole', async () => {
  const property = fc.property(fc.array(screenful, { minLength: 1, maxLength: 4 }), async (frames) => {
    const emulator = new Emulator(4, 3);
    await emulator.write(frames.map((frame, i) => writer.changes(frames[i - 1] ?? new Cells(4, 3), frame)).join(''));
    expect(emulator.appearance).toBe((await Emulator.showing(writer.lines(frames.at(-1)), 4, 3)).appearance);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('only the cells that changed are written', () => {
  const [before, after] = [new Cells(80, 24), new Cells(80, 24)];
  expect(writer.changes(before, after)).toBe('');
  for (const column of [4, 5, 9]) after.set(2 * 80 + column, 0x40, NO_INK);
  expect(writer.changes(before, after)).toBe('\x1b[3;5H@@\x1b[3C@');
});
