import { extname } from 'node:path';
import {
  MeshrayError,
  type RenderOptions,
  render,
  type SaveOptions,
  type Scene,
  type StillOptions,
  saveFile,
} from '../node/index.js';
import { encodeStills, numberedPath, saveNumbered } from '../node/numbered-frames.js';
import { type AnimationFormat, endingOf, type StillFormat } from '../node/picture-formats.js';
import { checkStillWritable, passPaths, saveStill } from '../node/save-still.js';
import { makePlan } from '../scene/plan.js';
import type { Flags } from './flags.js';
import { finishOnInterrupt } from './interrupt.js';
import { framesFromFlags } from './options.js';
import { defaultFormat, type Output, print, shareOf } from './outputs.js';
import { formatDuration } from './progress.js';
import type { Receipts } from './receipts.js';
import { note, warn } from './report.js';

/** An output with its scene loaded. */
export interface Task extends Output {
  scene: Scene;
  flags: Flags;
  options: RenderOptions & StillOptions;
  saveOptions: SaveOptions;
  receipts?: Receipts;
}

export async function renderOutput(task: Task): Promise<void> {
  const { scene, flags, format, destination, path } = task;
  if (flags.timeLimit && !isPathTraced(task)) warn('--time-limit only stops path tracing. Add --mode path.');
  if (!format.isAnimation && format.isOpaque && makePlan(scene, task.options).view.background === 'transparent') {
    warn('a JPEG has no transparency, so the background is white. Save a PNG or a WebP to keep it.');
  }
  const holdsAll = format.isAnimation || destination === 'numbered';
  const frames = shareOf(framesFromFlags(scene, flags, holdsAll ? 'all' : 'first'), flags);
  if (frames.length === 0) return note('This shard has nothing to do.');
  if (!format.isAnimation && destination === 'numbered') return saveMissingFrames(task, format, frames);
  if (!format.isAnimation && frames.length > 1) {
    if (destination === 'stdout') return printFrames(task, format, frames);
    const ending = endingOf(path) || flags.format || defaultFormat;
    const numbered = `${path.slice(0, path.length - extname(path).length)}-####.${ending}`;
    throw new MeshrayError(
      `-o ${path}: ${ending === 'exr' ? 'an' : 'a'} ${ending.toUpperCase()} holds one frame. Save ${numbered} or a .gif, or use --frame.`,
    );
  }

  if (await isDone(task, path, frames)) return note(`Kept ${path}`);
  if (format.isAnimation) return saveAnimated(task, format, frames);
  if (isPathTraced(task)) return finishOnInterrupt((finish) => renderStill(task, format, frames[0], finish));
  return renderStill(task, format, frames[0]);
}

async function renderStill(task: Task, format: StillFormat, frame: number, finish?: AbortSignal): Promise<void> {
  if (task.destination !== 'stdout') await checkStillWritable(task.path, task.options, task.saveOptions);
  const encode = await format.load();
  const elapsed = startClock();
  const picture = await render(task.scene, { ...task.options, ...format.fixed, frame, finish });
  const bytes = await encode(picture, task.options);
  if (task.destination === 'stdout') await print(bytes);
  else {
    const files = await saveStill({ path: task.path, bytes }, picture, task.saveOptions);
    if (!finish?.aborted) for (const file of files) await task.receipts?.record(file.path, [frame], file.bytes);
  }

  const wasCutShort = finish && (finish.aborted || task.flags.timeLimit);
  const samples = wasCutShort ? `. It has ${picture.samples} samples: --samples ${picture.samples} gives it again` : '';
  const name = task.destination === 'stdout' ? `a picture` : task.path + (picture.passes ? ' and its passes' : '');
  note(`Saved ${name} (${picture.width}x${picture.height}, ${elapsed()})${samples}`);
}

async function saveMissingFrames(task: Task, format: StillFormat, frames: number[]): Promise<void> {
  const elapsed = startClock();
  const missing = [];
  for (const frame of frames) if (!(await isDone(task, numberedPath(task.path, frame), [frame]))) missing.push(frame);
  const kept = frames.length - missing.length;
  if (missing.length === 0) return note(`Kept ${task.path} (${countFrames(kept)})`);

  const saving = saveNumbered(task.scene, task.path, format, { ...task.options, frames: missing }, task.saveOptions);
  for await (const { path, frame, files } of saving) {
    for (const file of files) await task.receipts?.record(file.path, [frame.index], file.bytes);
    if (task.flags.timeLimit && isPathTraced(task)) note(`Saved ${path} with ${frame.samples} samples`);
  }
  note(`Saved ${task.path} (${countFrames(missing.length)}, ${elapsed()})${kept > 0 ? ` and kept ${kept}` : ''}`);
}

async function saveAnimated(task: Task, format: AnimationFormat, frames: number[]): Promise<void> {
  const elapsed = startClock();
  const encode = await format.load();
  await saveFile(task.path, encode(task.scene, { ...task.options, frames }), task.saveOptions);
  await task.receipts?.record(task.path, frames);
  note(`Saved ${task.path} (${countFrames(frames.length)}, ${elapsed()})`);
}

/** One picture after another, as ffmpeg's image2pipe reads them. */
async function printFrames({ scene, options }: Task, format: StillFormat, frames: number[]): Promise<void> {
  for await (const { bytes } of encodeStills(scene, format, { ...options, frames })) await print(bytes);
}

async function isDone({ flags, receipts }: Task, path: string, frames: number[]): Promise<boolean> {
  if (!flags.resume) return false;
  for (const file of [path, ...passPaths(path, flags)]) if (!(await receipts?.isCurrent(file, frames))) return false;
  return true;
}

function isPathTraced({ scene, options }: Task): boolean {
  return (options.mode ?? scene.render.mode)?.toLowerCase() === 'path';
}

function startClock(): () => string {
  const start = performance.now();
  return () => formatDuration((performance.now() - start) / 1000);
}

const countFrames = (count: number) => `${count} frame${count === 1 ? '' : 's'}`;
