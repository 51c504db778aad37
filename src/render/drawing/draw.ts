import { aovNames } from '../../scene/aovs.js';
import type { DrawingPlan } from '../../scene/drawing-plan.js';
import type { Frame } from '../frame.js';
import { type Lettering, type TextGrid, unwrittenMarks } from '../marks.js';
import type { Shot } from '../pack/render.js';
import type { ShotOptions } from '../passes.js';
import type { Renderer } from '../renderer.js';
import { type Panel, planSheet } from './sheet.js';

/** Renders a section, a sheet or both. The views share their meshes, so each BVH is built once. */
export async function* draw(
  renderer: Renderer,
  whole: Shot,
  options: ShotOptions,
  plan: DrawingPlan,
  grid?: TextGrid,
): AsyncGenerator<Frame> {
  const { section, spin } = plan;
  const instances = section
    ? (await import('./section.js')).cutInstances(whole.instances, section, spin)
    : whole.instances;
  const shot = { ...whole, instances };
  if (plan.views.length === 0 && !plan.dimensions) return yield* renderer.run(shot, options);

  const { width, height, pixelAspect } = shot.settings;
  const { letteringFor, paintMarks } = await import('./paint-marks.js');
  const lettering = grid ? inCells(grid, width, height * pixelAspect) : letteringFor(width, height * pixelAspect);
  const { panels, marks } = planSheet(shot, plan, lettering);
  const frames =
    panels.length === 1 ? renderer.run(panels[0].shot, options) : [await join(renderer, shot, panels, options)];
  for await (const frame of frames) {
    frame.views = panels.flatMap(({ shot, name, ...area }) => (name ? [{ name, ...area }] : []));
    if (grid) unwrittenMarks.set(frame, marks);
    else paintMarks(frame, marks, lettering, shot);
    yield frame;
  }
}

function inCells({ columns, rows }: TextGrid, width: number, height: number): Lettering {
  return { lineHeight: height / rows, widthOf: (text) => ([...text].length * width) / columns, isCoarse: true };
}

/** Renders the panels in turn, into one frame. */
async function join(renderer: Renderer, shot: Shot, panels: Panel[], options: ShotOptions): Promise<Frame> {
  const { width, height, samples } = shot.settings;
  const sheet: Frame = { width, height, samples, data: new Uint8Array(4 * width * height) };
  const views = panels.filter(({ name }) => name).length;
  let done = 0;
  for (const panel of panels) {
    // The first view finds how many samples fit in its share of the time, and the others take as many.
    const timeLimit = options.timeLimit && done === 0 ? options.timeLimit / views : undefined;
    const settings = { ...panel.shot.settings, samples: panel.name ? sheet.samples : 1 };
    const onProgress = panel.name && ((fraction: number) => options.onProgress?.((done + fraction) / views));
    const run = renderer.run({ ...panel.shot, settings }, { ...options, timeLimit, onProgress, isProgressive: false });
    for await (const frame of run) {
      if (panel.name) sheet.samples = frame.samples;
      paste(sheet.data, frame.data, panel, width);
      for (const name of aovNames) {
        if (!frame[name]) continue;
        sheet[name] ??= new Float32Array(4 * width * height);
        paste(sheet[name], frame[name], panel, width);
      }
    }
    if (panel.name) done++;
  }
  return sheet;
}

function paste<Pixels extends Uint8Array | Float32Array | Uint32Array>(
  target: Pixels,
  source: Pixels,
  panel: Panel,
  width: number,
): void {
  const rowLength = source.length / panel.height;
  const channels = rowLength / panel.width;
  for (let row = 0; row < panel.height; row++)
    target.set(source.subarray(row * rowLength, (row + 1) * rowLength), ((panel.y + row) * width + panel.x) * channels);
}
