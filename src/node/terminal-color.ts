import { createSupportsColor } from 'supports-color';
import type { ColorDepth, GraphicsProtocol } from '../backends/ascii-options.js';

const DEPTH_OF_LEVEL = ['never', '16', '256', 'true'] as const;

/** Terminals that supports-color knows only by COLORTERM, which ssh and sudo drop. tmux converts for the terminal outside it. */
const LEVEL_OF_TERM: [name: RegExp, level: number][] = [
  [/^(alacritty|foot)\b|-direct$/, 3],
  [/^tmux\b/, 2],
];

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
  const { TERM = '', FORCE_COLOR } = process.env;
  const known = stream.isTTY && FORCE_COLOR === undefined ? LEVEL_OF_TERM.find(([name]) => name.test(TERM)) : undefined;
  return DEPTH_OF_LEVEL[Math.max(support ? support.level : 0, known?.[1] ?? 0)];
}

/**
 * How the terminal at `stream` shows pictures, if the environment says so. `detectGraphics` finds Sixel too.
 *
 * @example
 * console.log(await renderAscii(scene, { glyphs: 'pixels', color: 'true', graphics: terminalGraphics() }));
 */
export function terminalGraphics(stream: { isTTY?: boolean } = process.stdout): GraphicsProtocol | undefined {
  const { TERM, TERM_PROGRAM, LC_TERMINAL } = process.env;
  if (!stream.isTTY || isMultiplexed()) return undefined;
  if (TERM === 'xterm-kitty' || TERM === 'xterm-ghostty') return 'kitty';
  // Only iTerm2's LC_TERMINAL gets through ssh.
  return ['iTerm.app', 'WezTerm', 'iTerm2'].includes(TERM_PROGRAM ?? LC_TERMINAL ?? '') ? 'iterm2' : undefined;
}

/** A multiplexer inherits the outer terminal's variables, and may claim Sixel, whether or not pictures get through it. */
export function isMultiplexed(): boolean {
  const { TERM = '', TMUX, STY, ZELLIJ } = process.env;
  return Boolean(TMUX || STY || ZELLIJ) || /^(tmux|screen)/.test(TERM);
}
