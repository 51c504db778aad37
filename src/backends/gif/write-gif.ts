import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import type { Timeline } from '../../scene/take-snapshot.js';
import type { Picture } from '../png.js';
import { type FrameSelection, probeFrames, selectFrames, stepProgress } from '../sequence.js';
import { CLEAR, GifPalette } from './gif-palette.js';
import { schedule } from './schedule.js';

/** GIF89a's disposal methods: what becomes of a frame before the next is drawn. */
const [KEEP, ERASE] = [1, 2];

export interface GifSource {
  timeline: Timeline;
  isTransparent: boolean;
  dither: boolean;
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
  const steps = schedule(selectFrames(options, timeline.frames), timeline.fps);
  const probes: Picture[] = [];
  for (const frame of probeFrames(timeline.frames, 7)) probes.push(await source.probe(frame));
  const palette = new GifPalette(probes.splice(0));

  const encoder = GIFEncoder({ auto: false });
  encoder.writeHeader();
  let shown: Uint8Array | undefined;
  for (const [step, { frame, delay }] of steps.entries()) {
    const picture = await source.draw(frame, stepProgress(options.onProgress, step, steps.length));
    const indices = palette.index(picture, dither);
    encoder.writeFrame(shown ? clearUnchanged(shown, indices) : indices, picture.width, picture.height, {
      first: step === 0,
      palette: step === 0 ? palette.colors : undefined,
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
}

/** Overwrites `before` with only the pixels that differ in `after`, since long clear runs compress to almost nothing. */
function clearUnchanged(before: Uint8Array, after: Uint8Array): Uint8Array {
  for (let pixel = 0; pixel < after.length; pixel++)
    before[pixel] = before[pixel] === after[pixel] ? CLEAR : after[pixel];
  return before;
}
