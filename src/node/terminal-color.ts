import { createSupportsColor } from 'supports-color';
import type { ColorDepth } from '../backends/ascii-options.js';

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
