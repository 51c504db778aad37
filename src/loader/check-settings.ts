import { MeshrayError, messageOf } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Scene } from '../scene/scene.js';
import { timeline } from '../scene/take-snapshot.js';

/** Holds what a file asks of its picture to a load's own limits. The schemas know only the usual ones. */
export function checkSettings(scene: Scene, name: string, countsFrames: boolean): void {
  const { image, render, ascii, lights } = scene;
  const [width, height] = [image.width ?? 0, image.height ?? 0];
  const isDenoised = render.mode?.toLowerCase() === 'path' && render.denoise !== false;
  try {
    checkLimit('imageSide', Math.max(width, height), 'pixels along one side of its picture');
    checkLimit('denoisedPixels', isDenoised ? width * height : 0, 'pixels to denoise');
    checkLimit('cells', (ascii.columns ?? 0) * (ascii.rows ?? 0), 'characters in its text');
    checkLimit('samples', render.samples ?? 0, 'samples');
    checkLimit('bounces', render.bounces ?? 0, 'bounces');
    checkLimit('lights', lights?.length ?? 0, 'lights');
    if (countsFrames) checkLimit('frames', timeline(scene).frames, 'frames');
  } catch (error) {
    throw error instanceof MeshrayError ? new MeshrayError(`${name}: ${messageOf(error)}`) : error;
  }
}
