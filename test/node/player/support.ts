import { PassThrough, Writable } from 'node:stream';
import { expect, onTestFinished, vi } from 'vitest';
import { play, renderAscii } from '../../../src/node/index.js';
import { Emulator } from '../../backends/support.js';

const SIGN_COLUMNS = ' ? for keys  paused '.length;

export const until = (condition) => vi.waitFor(condition, { timeout: 60_000, interval: 5 });

/** An emulator that has a shell's prompt on it, and notes whether its cursor is hidden. */
export class Shell extends Emulator {
  isCursorHidden = false;

  constructor(columns, rows, options) {
    super(columns, rows, options);
    for (const final of 'hl') {
      this.xterm.parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        if (modes.includes(25)) this.isCursorHidden = final === 'l';
        return false;
      });
    }
    this.write('$ play\r\n');
  }

  async expectRestored() {
    await this.write('$');
    expect(
      this.text
        .split('\n')
        .map((line) => line.trim())
        .join('\n')
        .trim(),
    ).toBe('$ play\n$');
    expect(this.xterm.buffer.active.type).toBe('normal');
    expect(this.xterm.modes).toEqual(new Emulator(2, 2).xterm.modes);
    expect(this.isCursorHidden).toBe(false);
    expect(this.cell(0, 1).isAttributeDefault()).toBe(true);
  }
}

/** Starts the player on streams that are wired to an emulator, both ways. */
export function startPlayer(scene, options = {}, columns = 80, rows = 24) {
  vi.stubEnv('TERM', process.env.TERM === 'dumb' ? 'xterm' : process.env.TERM);
  const shell = new Shell(columns, rows, { convertEol: false });
  const input = Object.assign(new PassThrough(), {
    isTTY: true,
    isRaw: false,
    setRawMode: (isRaw) => (input.isRaw = isRaw),
  });
  const link = { isStalled: false, queue: [] };
  const writes = [];
  const write = (text, _, done) => {
    writes.push(text);
    if (link.isStalled) link.queue.push(text);
    else shell.write(text);
    done();
  };
  const output = Object.assign(new Writable({ write, decodeStrings: false }), { isTTY: true, columns, rows });
  shell.xterm.onData((answer) => input.write(answer));
  const done = play(scene, { color: 'true', ...options, input, output });
  const ended = done.catch(() => {});
  onTestFinished(async () => {
    input.write('q');
    await ended;
    vi.unstubAllEnvs();
  });
  return {
    shell,
    input,
    output,
    link,
    done,
    writes,
    frames: () => writes.filter((text) => text.startsWith('\x1b[?2026h')),
    type: (keys) => input.write(keys),
    resize(columns, rows) {
      shell.xterm.resize(columns, rows);
      Object.assign(output, { columns, rows }).emit('resize');
    },
    /** Waits until the screen, colours included, is that of a fresh frame with these options. */
    async shows(view = {}, subject = scene) {
      const size = { columns: output.columns, rows: output.rows };
      const fresh = await Emulator.showing(
        await renderAscii(subject, { color: 'true', ...size, ...view }),
        size.columns,
        size.rows,
      );
      // The player's signs are at the end of the last row.
      const withoutSigns = (text, separator) =>
        text
          .split(separator)
          .slice(0, -SIGN_COLUMNS - separator.length)
          .join(separator);
      await until(() => expect(withoutSigns(shell.text, '')).toBe(withoutSigns(fresh.text, '')));
      await until(() => expect(withoutSigns(shell.appearance, ' ')).toBe(withoutSigns(fresh.appearance, ' ')));
    },
    says: (text) => until(() => expect(shell.text).toMatch(text)),
  };
}
