import type { Mesh } from '../mesh/mesh.js';
import type { RenderOptions } from '../render/render.js';
import type { Scene } from '../scene/scene.js';
import type { AsciiOptions } from './ascii-options.js';

export const asciiFormats = ['txt', 'ans', 'cast', 'gif'] as const;
export type AsciiFormat = (typeof asciiFormats)[number];

export interface FrameSelection {
  frames?: number[];
}

export function encodeGif(
  _scene: Scene | Mesh,
  _options: RenderOptions & FrameSelection = {},
): AsyncIterable<Uint8Array> {
  throw new Error('encodeGif is not written yet');
}

export function encodeAscii(
  _scene: Scene | Mesh,
  _format: AsciiFormat,
  _options: AsciiOptions & FrameSelection = {},
): AsyncIterable<Uint8Array> {
  throw new Error('encodeAscii is not written yet');
}
