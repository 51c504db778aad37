import type { Frame } from '../render/frame.js';
import type { ShotOptions } from '../render/passes.js';
import type { Batch, Parcel } from './assets.js';

/** From the page to the coordinator. */
export type Request =
  | ShotRequest
  | { kind: 'batch'; id: number; batch: Batch }
  /** The shot that those batches were for won't come. */
  | { kind: 'drop'; id: number }
  | { kind: 'forget'; ticket: number }
  | { kind: 'warmUp'; threads: number }
  | { kind: 'keepWarm' | 'letGo' };

/** Opens a render, which has a port of its own for commands and replies. */
export interface ShotRequest {
  kind: 'shot';
  id: number;
  parcel: Parcel;
  options: Omit<ShotOptions, 'signal' | 'finish' | 'onProgress'>;
  port: MessagePort;
}

/** The page asks for each frame, so a slow page never has a queue of them. It closes every render, done or not. */
export type Command = 'next' | 'finish' | 'close';

/** Each `next` gets any number of `progress` replies, then one of the others. */
export type Reply =
  | { kind: 'progress'; fraction: number }
  | { kind: 'frame'; frame: Frame }
  | { kind: 'end' }
  /** An error loses its class on the way. */
  | { kind: 'failure'; error: Error; isMeshrayError: boolean };
