import { expect, test } from 'vitest';
import { renderAscii, torus } from '../../../src/node/index.js';
import { Emulator, spinningTorus } from '../../backends/support.js';
import { startPlayer } from './support.js';

const SIZE = { columns: 30, rows: 6 };
const trimmed = (text) => text.split('\n').map((line) => line.trimEnd());

/** The scrollback and the screen, once the shell has printed its next prompt. */
async function transcript({ shell, done }) {
  await done;
  await shell.write('$');
  const { active } = shell.xterm.buffer;
  expect([active.type, shell.isCursorHidden]).toEqual(['normal', false]);
  expect(shell.xterm.modes).toEqual(new Emulator(2, 2).xterm.modes);
  const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString());
  return trimmed(lines.join('\n').trimEnd());
}

test.each([
  ['with room below', 24],
  ['where it has to scroll', 7],
])('plays once, and leaves its last frame between two prompts, %s', async (_, rows) => {
  const player = startPlayer(spinningTorus(), { inline: true, ...SIZE }, 40, rows);
  const last = await renderAscii(spinningTorus(), { ...SIZE, color: 'true', frame: 11 });
  expect(await transcript(player)).toEqual(['$ play', ...trimmed((await Emulator.showing(last, 30, 6)).text), '$']);
  expect(player.writes.join('')).not.toMatch(/\[\?(1049|1002)h|\[2J/);
});

test('a still returns at once, and leaves a row for the prompt', async () => {
  const player = startPlayer(torus(), { inline: true, color: 'never' }, 40, 10);
  expect(await transcript(player)).toEqual([
    '$ play',
    ...trimmed(await renderAscii(torus(), { columns: 40, rows: 9 })),
    '$',
  ]);
});

test('quitting takes the help and the signs off the frame that stays', async () => {
  const options = { columns: 40, rows: 12, color: 'never', frame: 3 };
  const player = startPlayer(spinningTorus(), { inline: true, ...options });
  player.type('?');
  await player.says(/paused[\s\S]*quit/);
  player.type('q');
  expect(await transcript(player)).toEqual(['$ play', ...trimmed(await renderAscii(spinningTorus(), options)), '$']);
});

test('with a duration it loops, and follows a resize', async () => {
  const frames = [];
  const onFrame = ({ frame }) => void frames.push(frame);
  const player = startPlayer(spinningTorus({ frames: 2 }), { inline: true, duration: 100, onFrame }, 40, 10);
  await expect.poll(() => frames.length, { timeout: 60_000 }).toBeGreaterThan(4);
  player.type(' ');
  await player.says(/paused/);
  player.resize(60, 16);
  await player.says(/^(.*\n){14}.*paused \n +$/);
  player.type('q');
  expect(await transcript(player)).toHaveLength(1 + 15 + 1);
});
