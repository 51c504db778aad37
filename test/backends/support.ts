import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import xterm from '@xterm/headless';
import { GifReader } from 'omggif';
import { onTestFinished } from 'vitest';
import { box, Scene, torus } from '../../src/node/index.js';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'meshray-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function collect(chunks) {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** Each frame as a viewer shows it, following GIF89a's rules for disposal. Delays are in hundredths of a second. */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  const infos = Array.from({ length: reader.numFrames() }, (_, index) => reader.frameInfo(index));
  const canvas = new Uint8Array(4 * reader.width * reader.height);
  const frames = infos.map(({ disposal }, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas);
    const shown = canvas.slice();
    if (disposal === 2) canvas.fill(0);
    return shown;
  });
  return {
    width: reader.width,
    height: reader.height,
    loops: reader.loopCount(),
    infos,
    frames,
    delays: infos.map(({ delay }) => delay),
  };
}

/** A real terminal emulator, with no window. */
export class Emulator {
  constructor(columns, rows, options = {}) {
    this.xterm = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true, ...options });
  }

  /** An emulator that has been sent lines of text, as by `cat`. */
  static async showing(text, columns, rows) {
    const emulator = new Emulator(columns, rows, { convertEol: true });
    await emulator.write(text);
    return emulator;
  }

  write(text) {
    return new Promise((resolve) => this.xterm.write(text, resolve));
  }

  cell(column, row) {
    const buffer = this.xterm.buffer.active;
    return buffer.getLine(buffer.baseY + row).getCell(column);
  }

  get text() {
    return this.describe((cell) => cell.getChars() || ' ');
  }

  /** The text, and every colour that can be seen. */
  get appearance() {
    return this.describe((cell) => {
      const glyph = cell.getChars().trim();
      return `${glyph && `${glyph}${cell.getFgColor()}`},${cell.getBgColor()}${cell.isInverse() ? '!' : ''} `;
    });
  }

  describe(describeCell) {
    const { cols, rows } = this.xterm;
    const line = (row) => Array.from({ length: cols }, (_, column) => describeCell(this.cell(column, row))).join('');
    return Array.from({ length: rows }, (_, row) => line(row)).join('\n');
  }
}

export function spinningTorus(animation = {}) {
  return new Scene({ animation: { frames: 12, fps: 30, ...animation } }).add(torus(), {
    material: { color: 'hotpink' },
    transform: [{ rotate: { start: 0, end: 170 }, axis: 'x' }],
  });
}

/** A view straight down the z axis that is `height` units high, with no tone mapping. */
export function flatScene(height, fields = {}) {
  return new Scene({
    camera: { position: [0, 0, 50], target: [0, 0, 0], orthographic: height },
    lights: [],
    render: { toneMap: 'none' },
    ...fields,
  });
}

export const card = (width, height) => box({ size: 1 }).scale([width, height, 0.1]);

/** A material that shows exactly this colour, in the dark. */
export const glowing = (emission) => ({ color: [0, 0, 0], specular: 0, emission });
