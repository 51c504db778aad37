import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import type { Timeline } from '../../scene/take-snapshot.js';
import { CLEAR, GifPalette } from '../gif-palette.js';
import type { Picture } from '../png.js';
import { type FrameSelection, probeFrames, selectFrames, stepProgress } from '../sequence.js';
import { schedule } from './schedule.js';

/** GIF89a's disposal methods: what becomes of a frame before the next is drawn. */
const [KEEP, ERASE] = [1, 2];

export interface GifSource {
  timeline: Timeline;
  isTransparent: boolean;
  dither: boolean;
  /** For a script that may change the scene before each frame, which no probe can foresee. */
  runScript?(frame: number): Promise<void>;
  draw(frame: number, onProgress?: (fraction: number) => void): Promise<Picture>;
  /** A cheap picture with the frame's colours. */
  probe(frame: number): Promise<Picture>;
}

/** Gives a GIF's bytes a frame at a time, and holds on to only the frame before. */
export async function* writeGif(
  source: GifSource,
  options: FrameSelection & { frame?: number; onProgress?: (fraction: number) => void },
): AsyncGenerator<Uint8Array> {
  const { timeline, isTransparent, dither } = source;
  const frames = selectFrames(options, timeline.frames);
  const steps = schedule([...frames.keys()], timeline.fps);
  const probes: Picture[] = [];
  for (const frame of probeFrames(timeline.frames, 7)) probes.push(await source.probe(frame));
  let palette = new GifPalette(probes.splice(0));
  let isLocal = false;
  let scripted = 0;

  const encoder = GIFEncoder({ auto: false });
  encoder.writeHeader();
  let shown: Uint8Array | undefined;
  for (const [step, { frame: position, delay }] of steps.entries()) {
    // A script may build on its last call, so it is also run for the frames that the schedule drops.
    for (; scripted <= position; scripted++) await source.runScript?.(frames[scripted]);
    const picture = await source.draw(frames[position], stepProgress(options.onProgress, step, steps.length));
    if (source.runScript && !palette.suits(picture))
      [palette, isLocal, shown] = [new GifPalette([picture]), step > 0, undefined];
    const indices = palette.index(picture, dither);
    encoder.writeFrame(shown ? clearUnchanged(shown, indices) : indices, picture.width, picture.height, {
      first: step === 0,
      palette: step === 0 || isLocal ? palette.colors : undefined,
      delay: 10 * delay,
      repeat: timeline.loop ? 0 : -1,
      transparent: true,
      transparentIndex: CLEAR,
      dispose: isTransparent ? ERASE : KEEP,
    });
    if (!isTransparent) shown = indices;
    if (step === steps.length - 1) encoder.finish();
    yield encoder.bytes();
    encoder.reset();
  }
  for (const frame of frames.slice(scripted)) await source.runScript?.(frame);
}

/** Overwrites `before` with only the pixels that differ in `after`, since long clear runs compress to almost nothing. */
function clearUnchanged(before: Uint8Array, after: Uint8Array): Uint8Array {
  for (let pixel = 0; pixel < after.length; pixel++)
    before[pixel] = before[pixel] === after[pixel] ? CLEAR : after[pixel];
  return before;
}
