import { extname } from 'node:path';
import type { FrameSelection } from '../backends/sequence.js';
import type { StillOptions } from '../backends/stills.js';
import type { Frame } from '../render/frame.js';
import type { RenderOptions } from '../render/render.js';
import type { Scene } from '../scene/scene.js';

/** Holds one frame. An animation is a numbered file for each. */
export interface StillFormat {
  isAnimation: false;
  /** The options that it overrides, such as `hdr` for a format of floats. */
  fixed?: RenderOptions;
  /** Whether it has no transparency. */
  isOpaque?: boolean;
  /** Whether it reads the option `quality`. */
  isLossy?: boolean;
  load(): Promise<(frame: Frame, options: StillOptions) => Uint8Array | Promise<Uint8Array>>;
}

/** Holds many frames, and renders them as it goes. */
export interface AnimationFormat {
  isAnimation: true;
  load(): Promise<(scene: Scene, options: RenderOptions & FrameSelection) => AsyncIterable<Uint8Array>>;
}

export type PictureFormat = StillFormat | AnimationFormat;

const stills = () => import('../backends/stills.js');
const jpeg: StillFormat = {
  isAnimation: false,
  isOpaque: true,
  isLossy: true,
  load: async () => (await stills()).toJpeg,
};

/** Each format of pictures by its extension. An encoder is loaded when it is first needed, and may use Node. */
export const pictureFormats: Record<string, PictureFormat> = {
  png: { isAnimation: false, load: async () => (await import('../backends/png.js')).toPng },
  jpg: jpeg,
  jpeg,
  webp: { isAnimation: false, isLossy: true, load: async () => (await stills()).toWebp },
  exr: { isAnimation: false, fixed: { hdr: true }, load: async () => (await stills()).toExr },
  gif: { isAnimation: true, load: async () => (await import('../backends/gif/picture-gif.js')).pictureGif },
  apng: { isAnimation: true, load: async () => (await import('../backends/apng.js')).pictureApng },
  mp4: { isAnimation: true, load: async () => (await import('./video.js')).videoEncoder('mp4') },
  webm: { isAnimation: true, load: async () => (await import('./video.js')).videoEncoder('webm') },
};

/** The extensions of the formats that hold one frame. */
export const stillEndings = () => Object.keys(pictureFormats).filter((name) => !pictureFormats[name].isAnimation);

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
