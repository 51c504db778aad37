import type { Message, Post } from './calls.js';
import type { OcctLocation } from './protocol.js';

/** A worker that runs `serveLoads`. */
export interface LoaderWorker {
  post: Post;
  /** An idle worker mustn't keep the program alive. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

/** The little that loading in a thread needs of Node or a browser. */
export interface LoaderHost {
  cores(): number;
  start(onMessage: (message: Message) => void, onFailure: (cause: string) => void): Promise<LoaderWorker>;
  locateOcct(): Promise<OcctLocation | undefined>;
}

let current: LoaderHost;

/** Each entry file calls this before anything loads. */
export function useLoaderHost(host: LoaderHost): void {
  current = host;
}

export function loaderHost(): LoaderHost {
  return current;
}
