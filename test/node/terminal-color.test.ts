import { afterEach, expect, test, vi } from 'vitest';
import { terminalColor } from '../../src/node/index.js';

afterEach(() => vi.unstubAllEnvs());

test.skipIf(process.platform === 'win32').each([
  [{ TERM: 'alacritty' }, 'true'],
  [{ TERM: 'foot' }, 'true'],
  [{ TERM: 'foot-extra' }, 'true'],
  [{ TERM: 'xterm-direct' }, 'true'],
  [{ TERM: 'tmux' }, '256'],
  [{ TERM: 'tmux', COLORTERM: 'truecolor' }, 'true'],
  [{ TERM: 'foot', NO_COLOR: '1' }, 'never'],
  [{ TERM: 'foot', FORCE_COLOR: '0' }, 'never'],
])('%j gets the colour depth %s, and a pipe none', (variables, depth) => {
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  expect([true, false].map((isTTY) => terminalColor('auto', { isTTY }))).toEqual([depth, 'never']);
});
