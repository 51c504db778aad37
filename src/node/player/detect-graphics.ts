import { isMultiplexed, terminalGraphics } from '../terminal-color.js';
import { Answers, type GraphicsOptions } from './answers.js';
import { type Display, type Keyboard, Terminal } from './terminal.js';

/** Long enough for a slow link: a later answer would be typed into the shell. */
const WAIT_MILLISECONDS = 1000;

/**
 * The `graphics` and `sixel` options for a terminal. If the environment doesn't name one that shows pictures, it is asked.
 *
 * @example
 * console.log(await renderAscii(scene, { glyphs: 'pixels', color: 'true', ...(await detectGraphics()) }));
 */
export async function detectGraphics(
  input: Keyboard = process.stdin,
  output: Display = process.stdout,
): Promise<GraphicsOptions> {
  const graphics = terminalGraphics(output);
  if (graphics || !input.isTTY || !output.isTTY || isMultiplexed() || process.env.TERM === 'dumb') return { graphics };
  const answers = new Answers();
  const noModes = { enter: () => '', leave: () => '' };
  const terminal = new Terminal(input, output, noModes, {
    onEvent: (event) => answers.take(event),
    onResize() {},
    onLost() {},
  });
  terminal.open();
  await terminal.catchUp(0, WAIT_MILLISECONDS);
  terminal.close();
  return answers.graphics({}, terminal.size);
}
