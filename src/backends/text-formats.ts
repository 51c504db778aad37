import type { Scene } from '../scene/scene.js';
import { renderAsciiFrames } from './ascii.js';
import type { AsciiOptions } from './ascii-options.js';
import type { FrameSelection } from './sequence.js';

export interface TextFormat {
  /** Whether it holds every frame, and not only the first, when the options pick none. */
  isAnimation: boolean;
  /** Whether it has room for only one. */
  isStill?: boolean;
  /** What the command's help says after its ending. */
  hint?: string;
  /** The options that it overrides. */
  fixed?: AsciiOptions;
  load(): Promise<(scene: Scene, options: AsciiOptions & FrameSelection) => AsyncIterable<Uint8Array>>;
}

/** Players of recordings can't be asked whether they show pictures. */
const recording = { isAnimation: true, fixed: { graphics: undefined } };
const still = { ...recording, isAnimation: false, isStill: true };

/** Each format of text by its extension. An encoder is loaded when it is first needed. */
export const textFormats = {
  txt: { isAnimation: false, fixed: { color: 'never' }, load: async () => pages },
  ans: { isAnimation: false, hint: 'with colour', load: async () => pages },
  cast: { ...recording, hint: 'asciinema', load: async () => (await import('./text/asciicast.js')).asciicast },
  gif: { ...recording, load: async () => (await import('./gif/text-gif.js')).textGif },
  apng: { ...recording, load: async () => (await import('./text/text-png.js')).textApng },
  png: { ...still, load: async () => (await import('./text/text-png.js')).textPng },
  svg: { ...still, load: async () => (await import('./text/text-svg.js')).textSvg },
} satisfies Record<string, TextFormat>;

/** Frames with a form feed between them. */
async function* pages(scene: Scene, options: AsciiOptions & FrameSelection): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let separator = '';
  for await (const text of renderAsciiFrames(scene, options)) {
    yield encoder.encode(`${separator}${text}\n`);
    separator = '\f';
  }
}
