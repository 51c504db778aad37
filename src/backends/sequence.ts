import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { count } from '../check/numbers.js';
import { limits } from '../limits.js';

export interface FrameSelection {
  /** Which frames of the animation, counted from 0. */
  frames?: readonly number[];
}

const selectionSchema = z.array(count(0, Number.MAX_SAFE_INTEGER)).check(z.minLength(1), z.maxLength(limits.frames));

/** The frames that the options ask for, or else all `length` of them. */
export function selectFrames(
  { frames, frame }: FrameSelection & { frame?: number },
  length: number,
): readonly number[] {
  if (frames) return check(selectionSchema, frames, ['frames']);
  return frame === undefined ? Array.from({ length }, (_, index) => index) : [frame];
}

/**
 * Frames spread over a whole animation, from which contrast and palettes are set. They don't depend on the frames
 * asked for, so a frame looks the same alone as in a sequence. An odd `count` avoids like views of a symmetric spin.
 */
export function probeFrames(length: number, count: number): number[] {
  return [...new Set(Array.from({ length: count }, (_, probe) => Math.floor((probe * length) / count)))];
}

/** Turns the progress of the `step`th of `steps` renders into that of them all. */
export function stepProgress(onProgress: ((fraction: number) => void) | undefined, step: number, steps: number) {
  return onProgress && ((fraction: number) => onProgress((step + fraction) / steps));
}
