import type { Scene } from '../../scene/scene.js';
import type { AsciiOptions } from '../ascii-options.js';
import { AnsiWriter } from '../cells/ansi.js';
import { Cells } from '../cells/cells.js';
import { type FrameSelection, selectFrames } from '../sequence.js';
import { createTextRenderer } from './text-renderer.js';

const START = '\x1b[?25l\x1b[2J';

/** An asciicast v2 recording: a line of JSON for the header, then one for each frame's changes. */
export async function* asciicast(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const renderer = createTextRenderer(scene, options);
  const { columns, rows } = renderer.settings;
  const { timeline } = renderer.analysis;
  const frames = selectFrames(options, timeline.frames);
  const writer = new AnsiWriter();
  const encoder = new TextEncoder();
  const line = (value: unknown) => encoder.encode(`${JSON.stringify(value)}\n`);
  const output = (step: number, text: string) => line([Number((step / timeline.fps).toFixed(6)), 'o', text]);

  yield line({ version: 2, width: columns, height: rows });
  let shown = new Cells(columns, rows);
  let step = 0;
  for await (const cells of renderer.drawFrames({ frames }) as AsyncGenerator<Cells>) {
    yield output(step, (step === 0 ? START : '') + writer.changes(shown, cells));
    shown = cells;
    step++;
  }
  // This gives the last frame its time on screen, and a terminal its cursor back.
  yield output(step, `\x1b[${rows};1H\x1b[?25h`);
}
