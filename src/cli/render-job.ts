import {
  checkWritable,
  encodeGif,
  MeshrayError,
  numberedPath,
  type RenderOptions,
  render,
  renderFrames,
  type SaveOptions,
  type Scene,
  saveFile,
  toPng,
} from '../node/index.js';
import type { Flags } from './flags.js';
import { finishOnInterrupt } from './interrupt.js';
import { selectFrames } from './options.js';
import { type Job, print, shareOf } from './outputs.js';
import { formatDuration } from './progress.js';
import type { Receipts } from './receipts.js';
import { note, warn } from './report.js';

/** A job with its scene loaded. */
export interface Task extends Job {
  scene: Scene;
  flags: Flags;
  options: RenderOptions;
  saveOptions: SaveOptions;
  receipts?: Receipts;
}

export async function renderJob(task: Task): Promise<void> {
  const { scene, flags, kind } = task;
  if (flags.timeLimit && !isPathTraced(task)) warn('--time-limit only stops path tracing. Add --mode path.');
  const frames = shareOf(selectFrames(scene, flags, kind === 'numbered' || kind === 'gif' ? 'all' : 'first'), flags);
  if (frames.length === 0) return note('This shard has nothing to do.');
  if (kind === 'numbered') return saveNumbered(task, frames);
  if (kind === 'stdout' && frames.length > 1) return printFrames(task, frames);
  if (kind === 'png' && frames.length > 1) {
    const numbered = task.path.replace(/(\.png)?$/i, '-####.png');
    throw new MeshrayError(`-o ${task.path}: a PNG holds one frame. Save ${numbered} or a .gif, or use --frame.`);
  }

  if (await isDone(task, task.path, frames)) return note(`Kept ${task.path}`);
  if (kind === 'gif') return saveGif(task, frames);
  if (isPathTraced(task)) return finishOnInterrupt((finish) => saveStill(task, frames[0], finish));
  return saveStill(task, frames[0]);
}

async function saveStill(task: Task, frame: number, finish?: AbortSignal): Promise<void> {
  if (task.kind !== 'stdout') await checkWritable(task.path, task.saveOptions);
  const elapsed = startClock();
  const picture = await render(task.scene, { ...task.options, frame, finish });
  const png = toPng(picture);
  if (task.kind === 'stdout') await print(png);
  else await saveFile(task.path, png, task.saveOptions);
  if (!finish?.aborted) await task.receipts?.record(task.path, [frame], png);

  const wasCutShort = finish && (finish.aborted || task.flags.timeLimit);
  const samples = wasCutShort ? `. It has ${picture.samples} samples: --samples ${picture.samples} gives it again` : '';
  const name = task.kind === 'stdout' ? 'a PNG' : task.path;
  note(`Saved ${name} (${picture.width}x${picture.height}, ${elapsed()})${samples}`);
}

async function saveNumbered(task: Task, frames: number[]): Promise<void> {
  const elapsed = startClock();
  const missing = [];
  for (const frame of frames) {
    const path = numberedPath(task.path, frame);
    if (await isDone(task, path, [frame])) continue;
    await checkWritable(path, task.saveOptions);
    missing.push(frame);
  }
  const kept = frames.length - missing.length;
  if (missing.length === 0) return note(`Kept ${task.path} (${countFrames(kept)})`);

  for await (const picture of renderFrames(task.scene, { ...task.options, frames: missing })) {
    const [path, png] = [numberedPath(task.path, picture.index), toPng(picture)];
    await saveFile(path, png, task.saveOptions);
    await task.receipts?.record(path, [picture.index], png);
    if (task.flags.timeLimit && isPathTraced(task)) note(`Saved ${path} with ${picture.samples} samples`);
  }
  note(`Saved ${task.path} (${countFrames(missing.length)}, ${elapsed()})${kept > 0 ? ` and kept ${kept}` : ''}`);
}

async function saveGif(task: Task, frames: number[]): Promise<void> {
  const elapsed = startClock();
  await saveFile(task.path, encodeGif(task.scene, { ...task.options, frames }), task.saveOptions);
  await task.receipts?.record(task.path, frames);
  note(`Saved ${task.path} (${countFrames(frames.length)}, ${elapsed()})`);
}

/** One PNG after another, as ffmpeg's image2pipe reads them. */
async function printFrames({ scene, options }: Task, frames: number[]): Promise<void> {
  for await (const picture of renderFrames(scene, { ...options, frames })) await print(toPng(picture));
}

async function isDone({ flags, receipts }: Task, path: string, frames: number[]): Promise<boolean | undefined> {
  return flags.resume && receipts?.isCurrent(path, frames);
}

function isPathTraced({ scene, options }: Task): boolean {
  return (options.mode ?? scene.render.mode)?.toLowerCase() === 'path';
}

function startClock(): () => string {
  const start = performance.now();
  return () => formatDuration((performance.now() - start) / 1000);
}

const countFrames = (count: number) => `${count} frame${count === 1 ? '' : 's'}`;
