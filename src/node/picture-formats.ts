import { extname } from 'node:path';
import type { FrameSelection } from '../backends/sequence.js';
import type { Frame } from '../render/frame.js';
import type { RenderOptions } from '../render/render.js';
import type { Scene } from '../scene/scene.js';

/** Holds one frame. An animation is a numbered file for each. */
export interface StillFormat {
  isAnimation: false;
  /** The options that it overrides, such as `linear` for a format of floats. */
  fixed?: RenderOptions;
  load(): Promise<(frame: Frame) => Uint8Array | Promise<Uint8Array>>;
}

/** Holds many frames, and renders them as it goes. */
export interface AnimationFormat {
  isAnimation: true;
  load(): Promise<(scene: Scene, options: RenderOptions & FrameSelection) => AsyncIterable<Uint8Array>>;
}

export type PictureFormat = StillFormat | AnimationFormat;

/** Each format of pictures by its extension. An encoder is loaded when it is first needed, and may use Node. */
export const pictureFormats: Record<string, PictureFormat> = {
  png: { isAnimation: false, load: async () => (await import('../backends/png.js')).toPng },
  gif: { isAnimation: true, load: async () => (await import('../backends/gif/picture-gif.js')).pictureGif },
  apng: { isAnimation: true, load: async () => (await import('../backends/apng.js')).pictureApng },
  mp4: { isAnimation: true, load: async () => (await import('./video.js')).videoEncoder('mp4') },
  webm: { isAnimation: true, load: async () => (await import('./video.js')).videoEncoder('webm') },
};

/** In lower case, without its dot. */
export const endingOf = (path: string) => extname(path).slice(1).toLowerCase();

/** The one of `formats` that a file's name asks for. */
export function formatOf<Format>(path: string, formats: Record<string, Format>): Format | undefined {
  return Object.hasOwn(formats, endingOf(path)) ? formats[endingOf(path)] : undefined;
}

/** Such as ".txt, .ans or .gif". */
export function listEndings(extensions: readonly string[]): string {
  return extensions
    .map((extension) => `.${extension}`)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' or ');
}
