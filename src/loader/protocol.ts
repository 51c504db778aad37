import type { Codec } from '../formats/codecs.js';
import type { ModelFormat } from '../formats/model-formats.js';
import type { ModelChoices } from '../formats/model-options.js';
import type { decodeReduced, Reduction } from '../formats/reduce-image.js';
import type { Limits } from '../limits.js';
import type { Clip, Rig } from '../scene/animation/rig/rig.js';
import type { Image } from '../scene/image.js';
import type { Scene } from '../scene/scene.js';
import type { Tape } from './tape.js';

/** An open file. The calling thread keeps the `Files` that opens its side files, under the number `folder`. */
export interface SentFile {
  name?: string;
  bytes: Uint8Array | string;
  folder: number;
}

export interface LoadRequest {
  kind: 'model' | 'scene';
  file: SentFile;
  options: ModelChoices & { format?: ModelFormat };
  limits: Partial<Limits>;
}

/** What a load's tape holds. Drivers are functions, so each rig is attached afresh. */
export interface Loaded {
  scene: Scene;
  rigs: { rig: Rig; name: string; playing?: Clip }[];
}

/** What a loader thread does. */
export interface Tasks {
  /** Answers once the thread has started. */
  greet(nothing: undefined): void;
  load(request: LoadRequest): Promise<Tape>;
  decode(request: { texture: Image; reduction: Reduction }): ReturnType<typeof decodeReduced>;
}

/** Where a loader thread finds occt-import-js. */
export interface OcctLocation {
  script: string;
  wasm?: string;
}

/** What it asks of the calling thread, which alone reads files. */
export interface Services {
  open(request: { folder: number; reference: string }): Promise<SentFile>;
  readCodec(codec: Codec): Promise<BufferSource>;
  /** Nothing, if only the calling thread can run it. */
  locateOcct(nothing: undefined): Promise<OcctLocation | undefined>;
  runOcct(request: {
    reader: string;
    bytes: Uint8Array;
    options: object;
  }): Promise<{ model: unknown; lines: string[] }>;
}
