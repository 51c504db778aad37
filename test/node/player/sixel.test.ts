import { PassThrough } from 'node:stream';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { detectGraphics, torus } from '../../../src/node/index.js';
import { startPlayer, until } from './support.js';

/** Answers as in "XTerm Control Sequences", for cells of 8 × 17. Like Debian's xterm, it won't tell that size. */
const XTERM = {
  '\x1b]11;?': '\x1b]11;rgb:2828/2a2a/3636\x1b\\',
  '\x1b[c': '\x1b[?63;1;2;4;6;9;15;16;22;28c',
  '\x1b[?1;1;0S': '\x1b[?1;0;1024S',
  '\x1b[?2;1;0S': '\x1b[?2;0;640;408S',
  '\x1b[5n': '\x1b[0n',
};

function terminal(answers) {
  const input = Object.assign(new PassThrough(), { isTTY: true });
  const output = Object.assign(new PassThrough(), { isTTY: true, columns: 80, rows: 24, asked: '' });
  output.on('data', (codes) => {
    output.asked += codes;
    for (const [question, answer] of Object.entries(answers)) if (codes.includes(question)) input.write(answer);
  });
  return [input, output];
}

beforeEach(() => {
  for (const name of ['TMUX', 'STY', 'ZELLIJ', 'TERM_PROGRAM', 'LC_TERMINAL']) vi.stubEnv(name, undefined);
  vi.stubEnv('TERM', 'xterm');
});
afterEach(() => vi.unstubAllEnvs());

test('a terminal is asked for all that a picture needs, and no answer is left over', async () => {
  const [input, output] = terminal(XTERM);
  expect(await detectGraphics(input, output)).toEqual({
    graphics: 'sixel',
    sixel: { cellWidth: 8, cellHeight: 17, maxWidth: 640, maxHeight: 408, colors: 256, background: '#282a36' },
  });
  expect(input.read()).toBe(null);
});

test('one without Sixel is asked nothing more', async () => {
  const [input, output] = terminal({ ...XTERM, '\x1b[c': '\x1b[?1;2c' });
  expect((await detectGraphics(input, output)).graphics).toBeUndefined();
  expect(output.asked).not.toContain('0S');
});

test("tmux's claim is passed over", async () => {
  vi.stubEnv('TERM', 'tmux-256color');
  expect((await detectGraphics(...terminal(XTERM))).graphics).toBeUndefined();
});

test('the player draws Sixel clear of the last row, once the terminal says that it can', async () => {
  const player = startPlayer(torus(), { glyphs: 'pixels' }, 20, 10);
  player.type(`\x1b[6;16;7t${XTERM['\x1b[c']}`);
  await until(() => expect(player.frames().at(-1)).toContain('P0;1q"1;1;140;144#'));
});
