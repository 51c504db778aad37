import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { limits } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import { type Aovs, aovNames } from '../scene/aovs.js';
import { asScene } from '../scene/as-scene.js';
import { type PassName, passNames } from '../scene/data-passes.js';
import { planDrawing } from '../scene/drawing-plan.js';
import { checkOptionKeys, renderKeys } from '../scene/option-keys.js';
import { runScript } from '../scene/run-script.js';
import type { Scene } from '../scene/scene.js';
import { choice } from '../scene/schema/values.js';
import type { Instance, Snapshot } from '../scene/snapshot.js';
import {
  mayBeBlank,
  placeAndMeasure,
  snapshotOf,
  steadyFraming,
  timeline,
  type ViewOptions,
} from '../scene/take-snapshot.js';
import { abortable, atOnce, inSlices, type Steps } from '../slices.js';
import type { Frame } from './frame.js';
import { type TextGrid, textGrid } from './marks.js';
import { hasCompressedTexture } from './pack/materials.js';
import { normalizeAll } from './pack/normalize.js';
import type { Shot } from './pack/render.js';
import type { ShotOptions } from './passes.js';
import { platform } from './platform.js';
import { isSlowToSnapshot } from './prepare.js';
import type { Renderer } from './renderer.js';

export interface RenderOptions extends ViewOptions, Aovs<boolean> {
  /** The most threads to use, the calling one included. By default, one for each core. The picture is the same. */
  threads?: number;
  /** Stops the render, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called now and then with the share that is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** Adds `frame.passes`: exact values of the first surface at each pixel's centre. */
  passes?: readonly PassName[];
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

export const threadsSchema = z.optional(z.int().check(z.gte(1), z.lte(limits.threads)));

const runSchema = z.object({
  threads: threadsSchema,
  allowBlank: z.optional(z.boolean()),
  passes: z.optional(z.array(choice(passNames))),
  timeLimit: z.optional(z.number().check(z.gt(0))),
});

/** Checks the options that concern the run and its outputs, and not the scene. */
export const checkRunOptions = (options: RenderOptions) => check(runSchema, options);

let renderer: Renderer;

/** Each entry file calls this before anything renders. */
export function useRenderer(chosen: Renderer): void {
  renderer = chosen;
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
  const { threads = platform().cores, timeLimit, passes } = checkRunOptions(options);
  const { signal, finish, onProgress, draft = false } = options;
  const scene = asScene(content);
  const shotOptions = { threads, signal, finish, onProgress, timeLimit, isProgressive };
  const drawing = planDrawing(scene, options);

  function* prepare(): Steps<Shot> {
    const placed = yield* placeAndMeasure(scene, options);
    const snapshot = snapshotOf(scene, placed);
    if (timeLimit && snapshot.settings.mode === 'path') snapshot.settings.samples = options.samples ?? limits.samples;
    const instances = restage?.(snapshot) ?? snapshot.instances;
    return {
      ...snapshot,
      instances: yield* normalizeAll(instances, true),
      draft,
      allowBlank: options.allowBlank ?? mayBeBlank(scene, options, snapshot, placed.plan),
      aovs: aovNames.filter((name) => options[name]),
      passes: passNames.filter((name) => passes?.includes(name)),
      idNames: passes?.includes('id') ? [undefined, ...instances.map(({ name }) => name)] : undefined,
    };
  }
  const prepared = signal && isSlowToSnapshot(scene) ? undefined : atOnce(prepare());

  /** Each view of a sheet has its own camera, and so its own need of detail. */
  async function* runFitted(shot: Shot, runOptions: ShotOptions): AsyncGenerator<Frame> {
    if (!showsCompressedTexture(shot)) return yield* renderer.run(shot, runOptions);
    const { fitTextures } = await import('./textures/fit-textures.js');
    yield* renderer.run(await fitTextures(shot, scene, signal), runOptions);
  }

  async function* run(): AsyncGenerator<Frame> {
    const shot = prepared ?? (await inSlices(prepare(), signal));
    if (!drawing) return yield* runFitted(shot, shotOptions);
    const { draw } = await import('./drawing/draw.js');
    yield* draw({ run: runFitted }, shot, shotOptions, drawing, options[textGrid]);
  }
  return run();
}

function showsCompressedTexture({ instances }: Shot): boolean {
  const checked = new Set<unknown>();
  return instances.some(
    ({ materials }) => !checked.has(materials) && checked.add(materials) && materials.some(hasCompressedTexture),
  );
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
  // A thread may be deep in one long step, such as a huge BVH's first split, and the caller needn't wait for that.
  return abortable(lastOf(start(content, options, false, restage)), options.signal);
}

async function lastOf(frames: AsyncGenerator<Frame>): Promise<Frame> {
  let last!: Frame;
  for await (last of frames);
  return last;
}

/**
 * Gives ever better frames as `path` mode adds samples, ending with what `render` gives. Other modes give only that.
 *
 * @example
 * for await (const frame of renderProgressive(scene, { mode: 'path', samples: 256 })) show(frame);
 */
export function renderProgressive(content: Scene | Mesh, options: RenderOptions = {}): AsyncGenerator<Frame> {
  return closeIfAbandoned(start(content, options, true));
}

const abandoned = new FinalizationRegistry<AsyncGenerator<Frame>>((frames) => void frames.return(undefined));

/** A generator that is dropped midway never runs its `finally`, and ours frees the film there. */
function closeIfAbandoned(frames: AsyncGenerator<Frame>): AsyncGenerator<Frame> {
  const handle = (async function* () {
    yield* frames;
  })();
  abandoned.register(handle, frames);
  return handle;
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

/**
 * Keeps the kernel's memory, and the BVHs in it, however long the program is idle. It is for viewers, whose next frame
 * would otherwise have to rebuild a large model. Gives the function that lets go.
 *
 * @example
 * const letGo = keepWarm();
 * viewer.addEventListener('close', letGo);
 */
export function keepWarm(): () => void {
  return renderer.keepWarm();
}
