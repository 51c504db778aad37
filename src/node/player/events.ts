/** Something that the user did, or the terminal's answer to a question. */
export type TerminalEvent =
  | { type: 'key'; key: string }
  | { type: 'press' | 'drag' | 'pan'; column: number; row: number }
  | { type: 'cellSize' | 'maxPicture'; width: number; height: number }
  | { type: 'background'; color: string }
  | { type: 'sixel' }
  | { type: 'colorRegisters'; count: number }
  | { type: 'caughtUp' };

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns read escape codes
/**
 * An X10 mouse report with its three raw bytes, a function key of Linux's console, a control sequence, another function
 * key, an operating system command, a key held with Alt, or else one character.
 */
const TOKEN =
  /\x1b\[M[\s\S]{3}|\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -~]|[\s\S]/g;
const UNFINISHED = /\x1b(?:\[M[\s\S]{0,2}|\[[0-?]*[ -/]*|O|\][\da-fA-Frg;:/]*\x1b?)?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: these patterns read escape codes

const ARROWS: Record<string, string> = { A: 'up', B: 'down', C: 'right', D: 'left' };
const CONTROL_KEYS: Record<string, string> = { '\x03': 'ctrl-c', '\x0c': 'ctrl-l', '\x1a': 'ctrl-z', '\x1b': 'escape' };

/** Splits off an escape code that the next read may complete. */
export function splitUnfinished(text: string): [finished: string, rest: string] {
  const start = UNFINISHED.exec(text)?.index ?? text.length;
  return [text.slice(0, start), text.slice(start)];
}

/** `text` has a character for each byte. */
export function parseEvents(text: string): TerminalEvent[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => parseToken(token) ?? []);
}

function parseToken(token: string): TerminalEvent | undefined {
  if (token.length === 1) return { type: 'key', key: CONTROL_KEYS[token] ?? token };
  const code = token.slice(1);
  if (code === '[0n') return { type: 'caughtUp' };

  const arrow = /^[[O][\d;]*([A-D])$|^\[([a-d])$/.exec(code);
  if (arrow) {
    // xterm gives Shift as the parameter 2, and rxvt as lower case.
    const isShifted = arrow[2] !== undefined || /;2.$/.test(code);
    return { type: 'key', key: (isShifted ? 'shift-' : '') + ARROWS[arrow[1] ?? arrow[2].toUpperCase()] };
  }

  const mouse = /^\[<(\d+);(\d+);(\d+)M$/.exec(code);
  if (mouse) return parseMouse(Number(mouse[1]), Number(mouse[2]), Number(mouse[3]));
  if (code.startsWith('[M')) {
    // A terminal without SGR reports adds 32 to each number, and past column 223 sends 0.
    const [button, column, row] = [2, 3, 4].map((at) => (code.charCodeAt(at) || 256) - 32);
    return parseMouse(button, column, row);
  }
  return parseAnswer(code);
}

function parseAnswer(code: string): TerminalEvent | undefined {
  const cell = /^\[6;([1-9]\d*);([1-9]\d*)t$/.exec(code);
  if (cell) return { type: 'cellSize', width: Number(cell[2]), height: Number(cell[1]) };

  const channels = /^\]11;rgba?:([\da-f]+)\/([\da-f]+)\/([\da-f]+)/i.exec(code)?.slice(1);
  if (channels) return { type: 'background', color: `#${channels.map((hex) => hex.repeat(2).slice(0, 2)).join('')}` };

  // The first of the device attributes is the terminal's class, and the rest are its features.
  if (/^\[\?\d+(;\d*)*;4(;\d*)*c$/.test(code)) return { type: 'sixel' };

  const registers = /^\[\?1;0;(\d+)S$/.exec(code);
  if (registers) return { type: 'colorRegisters', count: Number(registers[1]) };

  const largest = /^\[\?2;0;([1-9]\d{0,5});([1-9]\d{0,5})S$/.exec(code);
  return largest ? { type: 'maxPicture', width: Number(largest[1]), height: Number(largest[2]) } : undefined;
}

/** xterm's button number has the button in its low two bits (3 for none), 28 for modifiers, 32 for motion and 64 for the wheel. */
function parseMouse(button: number, column: number, row: number): TerminalEvent | undefined {
  if (button & 64) {
    const key = ['wheel-up', 'wheel-down'][button & 3];
    return key ? { type: 'key', key } : undefined;
  }
  if ((button & 3) === 3) return undefined;
  return { type: button & 32 ? (button & 31 ? 'pan' : 'drag') : 'press', column, row };
}
