import { expect, test } from 'vitest';
import { AnsiWriter } from '../../src/backends/cells/ansi.js';
import { glyphStyleNames, renderAscii, renderCells, torus } from '../../src/node/index.js';

const options = { columns: 30, rows: 12, color: 'true' } as const;

test.each(glyphStyleNames)('the cells of %s are those that renderAscii prints, and never a picture', async (glyphs) => {
  const cells = await renderCells(torus(), { ...options, glyphs, graphics: 'kitty' });
  expect(new AnsiWriter().lines(cells)).toBe(await renderAscii(torus(), { ...options, glyphs }));
});

test("a miss is a space in the terminal's own colours, and a hit has the tint", async () => {
  const { glyphs, foreground, background } = await renderCells(torus(), { ...options, glyphs: 'ramp', tint: 'red' });
  expect([glyphs[0], foreground[0], background[0]]).toEqual([0x20, -1, -1]);
  expect(new Set(foreground)).toEqual(new Set([-1, 0xff0000]));
});

test('an unknown option is refused', async () => {
  await expect(renderCells(torus(), { colums: 3 })).rejects.toThrow('Did you mean "columns"?');
});
