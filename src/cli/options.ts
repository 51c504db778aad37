// From flags to the library's options.
import { type AsciiOptions, limits, MeshrayError, Scene, timeline } from '../node/index.js';
import { placeInstances } from '../scene/take-snapshot.js';
import type { Flags } from './flags.js';
import { warn } from './report.js';

/** The options for a picture in pixels. A bad value is refused here, before any input is read. */
export function pictureOptions(flags: Flags): Omit<AsciiOptions, 'color'> {
  const [width, height] = flags.size ?? [];
  return { ...sharedOptions(flags), width, height };
}

/** Likewise for a picture in characters. Giving a ramp asks for the style that uses it. */
export function textOptions(flags: Flags): Omit<AsciiOptions, 'color'> {
  const [columns, rows] = flags.size ?? [];
  return { ...sharedOptions(flags), columns, rows, glyphs: flags.glyphs ?? (flags.ramp ? 'ramp' : undefined) };
}

function sharedOptions(flags: Flags) {
  const { root, smooth, variant, clip, camera, lights, entry, environment, recursive, ...unrelatedToLoading } = flags;
  const { output, size, frames, duration, color, shard, resume, watch, quiet, json, text, font, denoise, ...rest } =
    unrelatedToLoading;
  // Without --no-denoise the scene decides.
  const options = { ...rest, denoise: denoise ? undefined : denoise, duration: turnDuration(flags) };
  placeInstances(new Scene(), options);
  return options;
}

/** With --turntable, --duration is the length of the turn. Otherwise it only picks frames. */
const turnDuration = ({ turntable, duration }: Flags) => (turntable ? duration : undefined);

/** An animation may have empty frames, but a still with nothing in it is a mistake. */
export function allowsBlank(scene: Scene, flags: Flags): boolean {
  return timeline(scene, { turntable: flags.turntable }).frames > 1;
}

export function asksForFrames(flags: Flags): boolean {
  return flags.frames !== undefined || flags.duration !== undefined;
}

/** The frames that the flags pick. If they pick none, `fallback` does. */
export function framesFromFlags(scene: Scene, flags: Flags, fallback: 'first' | 'all'): number[] {
  const turn = turnDuration(flags);
  const { frames: length, fps, loop } = timeline(scene, { turntable: flags.turntable, fps: flags.fps, duration: turn });
  const extent =
    length === 1 ? 'nothing in this scene moves. Add --turntable to spin it.' : `the frames are 0-${length - 1}.`;
  const isWhole = fallback === 'all' || turn !== undefined;
  const { frame, duration, frames = frame === undefined && isWhole ? 'all' : undefined } = flags;

  let [first, last] = [frame ?? 0, frame ?? 0];
  if (frames === 'all') last = length - 1;
  else if (frames) ({ first, last } = frames);
  if (frames && last >= length) throw new MeshrayError(`--frames: there is no frame ${last}: ${extent}`);
  if (frames === 'all' && length === 1) warn(extent);
  if (first >= length) warn(`frame ${first} is shown as frame ${loop ? first % length : length - 1}: ${extent}`);

  if (duration !== undefined && turn === undefined) {
    const lastInTime = first + Math.max(1, Math.round(duration * fps)) - 1;
    last = flags.frames ? Math.min(last, lastInTime) : lastInTime;
    if (last >= limits.frames) throw new MeshrayError(`--duration: that is past the limit of ${limits.frames} frames.`);
  }
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}
