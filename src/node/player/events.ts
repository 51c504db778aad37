/** Something that the user did, or the terminal's answer to a question. */
export type TerminalEvent =
  | { type: 'key'; key: string }
  | { type: 'press' | 'drag'; column: number; row: number }
  | { type: 'cellAspect'; aspect: number }
  | { type: 'theme'; isLight: boolean }
  | { type: 'caughtUp' };

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns read escape codes
/** A control sequence, a function key, an operating system command, a key held with Alt, or else one character. */
const TOKEN = /\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -~]|[\s\S]/g;
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|O|\][\da-fA-Frg;:/]*\x1b?)?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these patterns read escape codes

const ARROWS: Record<string, string> = { A: 'up', B: 'down', C: 'right', D: 'left' };
const CONTROL_KEYS: Record<string, string> = { '\x03': 'ctrl-c', '\x0c': 'ctrl-l', '\x1a': 'ctrl-z', '\x1b': 'escape' };

/** Splits off an escape code that the next read may complete. */
export function splitUnfinished(text: string): [finished: string, rest: string] {
  const start = UNFINISHED.exec(text)?.index ?? text.length;
  return [text.slice(0, start), text.slice(start)];
}

export function parseEvents(text: string): TerminalEvent[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => parseToken(token) ?? []);
}

function parseToken(token: string): TerminalEvent | undefined {
  if (token.length === 1) return { type: 'key', key: CONTROL_KEYS[token] ?? token };
  const code = token.slice(1);
  if (code === '[0n') return { type: 'caughtUp' };

  const arrow = /^[[O][\d;]*([A-D])$/.exec(code);
  if (arrow) return { type: 'key', key: ARROWS[arrow[1]] };

  const mouse = /^\[<(\d+);(\d+);(\d+)M$/.exec(code);
  if (mouse) return parseMouse(Number(mouse[1]), Number(mouse[2]), Number(mouse[3]));

  const cell = /^\[6;([1-9]\d*);([1-9]\d*)t$/.exec(code);
  if (cell) return { type: 'cellAspect', aspect: Number(cell[1]) / Number(cell[2]) };

  const background = /^\]11;rgba?:\w+\/(\w+)\//.exec(code);
  if (background) return { type: 'theme', isLight: Number.parseInt(background[1][0], 16) >= 8 };
  return undefined;
}

/** xterm's button number has the button in its low two bits, 32 for motion and 64 for the wheel. */
function parseMouse(button: number, column: number, row: number): TerminalEvent | undefined {
  if (!(button & 64)) return { type: button & 32 ? 'drag' : 'press', column, row };
  const key = ['wheel-up', 'wheel-down'][button & 3];
  return key ? { type: 'key', key } : undefined;
}
