import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { limits } from '../limits.js';
import { Mesh } from '../mesh/mesh.js';
import { type Aovs, aovNames } from '../scene/aovs.js';
import { planDrawing } from '../scene/drawing-plan.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import { runScript } from '../scene/run-script.js';
import { Scene } from '../scene/scene.js';
import type { Instance, Snapshot } from '../scene/snapshot.js';
import { mayBeBlank, steadyFraming, takeSnapshot, timeline, type ViewOptions } from '../scene/take-snapshot.js';
import type { Frame } from './frame.js';
import { type TextGrid, textGrid } from './marks.js';
import { normalizeInstances } from './pack/normalize.js';
import { platform } from './platform.js';
import type { Renderer } from './renderer.js';

export interface RenderOptions extends ViewOptions, Aovs<boolean> {
  /** The most threads to use, the calling one included. By default, one for each core. The picture is the same. */
  threads?: number;
  /** Stops the render, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called now and then with the share that is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** For live views: hard shadows, no occlusion and no ground, so that one sample a pixel is clean. */
  draft?: boolean;
  /** In `path` mode, stops after the last whole pass that fits in this many seconds. Only `samples` stops it sooner. */
  timeLimit?: number;
  /** In `path` mode, stops after the pass under way, and gives the picture so far. */
  finish?: AbortSignal;
  /**
   * If false, a picture that shows none of the objects is an error. That is the default for a still whose camera is
   * wholly fitted; a camera that you aim, or an animation, may look at nothing.
   */
  allowBlank?: boolean;
  [textGrid]?: TextGrid;
}

const runSchema = z.object({
  threads: z.optional(z.int().check(z.gte(1), z.lte(limits.threads))),
  allowBlank: z.optional(z.boolean()),
  timeLimit: z.optional(z.number().check(z.gt(0))),
});

let renderer: Renderer;

/** Each entry file calls this before anything renders. */
export function useRenderer(chosen: Renderer): void {
  renderer = chosen;
}

export function asScene(content: Scene | Mesh): Scene {
  return content instanceof Mesh ? new Scene().add(content) : content;
}

/** Gives the instances to trace in place of a frame's own. */
type Restage = (snapshot: Snapshot) => Instance[];

function start(
  content: Scene | Mesh,
  options: RenderOptions,
  isProgressive: boolean,
  restage?: Restage,
): AsyncGenerator<Frame> {
  checkOptionKeys(options, renderKeys);
  const { threads = platform().cores, timeLimit } = check(runSchema, options);
  const { signal, finish, onProgress, draft = false } = options;
  const scene = asScene(content);
  const snapshot = takeSnapshot(scene, options);
  if (timeLimit && snapshot.settings.mode === 'path') snapshot.settings.samples = options.samples ?? limits.samples;
  const shot = {
    ...snapshot,
    instances: normalizeInstances(restage?.(snapshot) ?? snapshot.instances, true),
    draft,
    allowBlank: options.allowBlank ?? mayBeBlank(scene, options, snapshot),
    aovs: aovNames.filter((name) => options[name]),
  };
  const shotOptions = { threads, signal, finish, onProgress, timeLimit, isProgressive };
  const drawing = planDrawing(scene, options);
  return drawing ? draw(renderer, shot, shotOptions, drawing, options[textGrid]) : renderer.run(shot, shotOptions);
}

async function* draw(...args: Parameters<typeof import('./drawing/draw.js').draw>): AsyncGenerator<Frame> {
  yield* (await import('./drawing/draw.js')).draw(...args);
}

/**
 * Ray traces one frame of a scene, as the scene is at the moment of the call.
 *
 * @example
 * const frame = await render(new Scene().add(torus(), { material: 'gold' }), { width: 800, height: 600 });
 * await writeFile('torus.png', toPng(frame));
 */
export function render(content: Scene | Mesh, options: RenderOptions = {}): Promise<Frame> {
  return renderRestaged(content, options);
}

/** As `render`, with other instances under the same camera and lights. */
export async function renderRestaged(content: Scene | Mesh, options: RenderOptions, restage?: Restage): Promise<Frame> {
  let last!: Frame;
  for await (last of start(content, options, false, restage));
  return last;
}

/**
 * Gives ever better frames as `path` mode adds samples, ending with what `render` gives. Other modes give only that.
 *
 * @example
 * for await (const frame of renderProgressive(scene, { mode: 'path', samples: 256 })) show(frame);
 */
export function renderProgressive(content: Scene | Mesh, options: RenderOptions = {}): AsyncGenerator<Frame> {
  return start(content, options, true);
}

/**
 * Renders an animation's frames one after another: all of them, or those listed in `frames`.
 *
 * @example
 * for await (const frame of renderFrames(scene, { turntable: true })) await writeFile(`${frame.index}.png`, toPng(frame));
 */
export async function* renderFrames(
  content: Scene | Mesh,
  options: RenderOptions & { frames?: readonly number[] } = {},
): AsyncGenerator<Frame & { index: number }> {
  checkOptionKeys(options, renderKeys);
  const scene = asScene(content);
  const framing = steadyFraming(scene, options);
  const frames = options.frames ?? Array.from({ length: timeline(scene, options).frames }, (_, index) => index);
  for (const [done, index] of frames.entries()) {
    await runScript(scene, options, index);
    const onProgress = (fraction: number): void => options.onProgress?.((done + fraction) / frames.length);
    yield { ...(await render(scene, { ...options, framing, frame: index, onProgress })), index };
  }
}

/** Starts the kernel and its threads ahead of the first render, for instance while a model is still being read. */
export function warmUp(threads: number = platform().cores): void {
  renderer.warmUp(Math.min(threads, limits.threads));
}
