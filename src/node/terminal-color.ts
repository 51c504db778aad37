import { createSupportsColor } from 'supports-color';
import type { ColorDepth, GraphicsProtocol } from '../backends/ascii-options.js';

const DEPTH_OF_LEVEL = ['never', '16', '256', 'true'] as const;

/**
 * The colour depth to write to `stream`: the one asked for, or for `auto` the most that its terminal shows.
 *
 * @example
 * console.log(await renderAscii(scene, { color: terminalColor('auto', process.stdout) }));
 */
export function terminalColor(
  choice: ColorDepth | 'auto' = 'auto',
  stream: { isTTY?: boolean } = process.stdout,
): ColorDepth {
  if (choice !== 'auto') return choice;
  if (process.env.NO_COLOR) return 'never';
  const support = createSupportsColor(stream as NodeJS.WriteStream, { sniffFlags: false });
  return DEPTH_OF_LEVEL[support ? support.level : 0];
}

/**
 * How the terminal at `stream` shows pictures, if it is known to.
 *
 * @example
 * console.log(await renderAscii(scene, { glyphs: 'pixels', color: 'true', graphics: terminalGraphics() }));
 */
export function terminalGraphics(stream: { isTTY?: boolean } = process.stdout): GraphicsProtocol | undefined {
  const { TERM = '', TERM_PROGRAM, LC_TERMINAL, TMUX, STY, ZELLIJ } = process.env;
  // A multiplexer inherits the outer terminal's variables, but swallows its pictures.
  if (!stream.isTTY || TMUX || STY || ZELLIJ || /^(tmux|screen)/.test(TERM)) return undefined;
  if (TERM === 'xterm-kitty' || TERM === 'xterm-ghostty') return 'kitty';
  // Only iTerm2's LC_TERMINAL gets through ssh.
  return ['iTerm.app', 'WezTerm', 'iTerm2'].includes(TERM_PROGRAM ?? LC_TERMINAL ?? '') ? 'iterm2' : undefined;
}
