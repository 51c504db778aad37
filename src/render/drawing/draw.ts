import type { DrawingPlan } from '../../scene/drawing-plan.js';
import type { Frame } from '../frame.js';
import { describeCamera } from '../frame-camera.js';
import { type Lettering, type TextGrid, unwrittenMarks } from '../marks.js';
import type { Shot } from '../pack/render.js';
import type { ShotOptions } from '../passes.js';
import type { Renderer } from '../renderer.js';
import { type Panel, planSheet } from './sheet.js';

/** Renders a section, a sheet or both. The views share their meshes, so each BVH is built once. */
export async function* draw(
  renderer: Pick<Renderer, 'run'>,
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
  const cameras = camerasOf(shot, panels, plan);
  for await (const frame of frames) {
    Object.assign(frame, cameras);
    if (grid) unwrittenMarks.set(frame, marks);
    else paintMarks(frame, marks, lettering, shot);
    yield frame;
  }
}

function inCells({ columns, rows }: TextGrid, width: number, height: number): Lettering {
  return { lineHeight: height / rows, widthOf: (text) => ([...text].length * width) / columns, isCoarse: true };
}

/** The sheet's own camera is that of the first view that was asked for. */
function camerasOf(shot: Shot, panels: Panel[], plan: DrawingPlan): Partial<Frame> {
  const views = plan.views.flatMap(({ name }) =>
    panels
      .filter((panel) => panel.name === name)
      .map(({ x, y, width, height, sheetCamera }) => {
        return { name, x, y, width, height, camera: describeCamera({ ...shot, camera: sheetCamera }) };
      }),
  );
  return views.length > 0 ? { views, camera: views[0].camera } : {};
}

/** Renders the panels in turn, into one frame. */
async function join(
  renderer: Pick<Renderer, 'run'>,
  shot: Shot,
  panels: Panel[],
  options: ShotOptions,
): Promise<Frame> {
  const { width, height, samples } = shot.settings;
  const sheet = { width, height, samples, camera: describeCamera(shot) } as Frame;
  if (shot.passes.length > 0) sheet.passes = {};
  if (shot.idNames) sheet.idNames = shot.idNames;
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
      paste(sheet, frame, panel, sheet);
      if (sheet.passes && frame.passes) paste(sheet.passes, frame.passes, panel, sheet);
    }
    if (panel.name) done++;
  }
  return sheet;
}

/** Copies each of a panel's arrays of pixels into the sheet's array of that name, which it makes if need be. */
function paste(sheet: object, source: object, panel: Panel, { width, height }: Frame): void {
  const arrays = sheet as Record<string, Float32Array>;
  for (const [name, pixels] of Object.entries<Float32Array>(source as typeof arrays)) {
    if (!ArrayBuffer.isView(pixels)) continue;
    const rowLength = pixels.length / panel.height;
    const channels = rowLength / panel.width;
    arrays[name] ??= new (pixels.constructor as Float32ArrayConstructor)(channels * width * height);
    for (let row = 0; row < panel.height; row++)
      arrays[name].set(
        pixels.subarray(row * rowLength, (row + 1) * rowLength),
        ((panel.y + row) * width + panel.x) * channels,
      );
  }
}
