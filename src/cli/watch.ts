import { once } from 'node:events';
import { resolve } from 'node:path';
import { type LoadOptions, MeshrayError, type Scene, watchFiles } from '../node/index.js';
import type { Flags } from './flags.js';
import { type Input, loadOptionsOf, openInput } from './input.js';
import { note, reportFailure } from './report.js';

export interface Attempt {
  /** Loads an input, and under --watch follows every file that it reads or looks for, even if it fails. */
  open(input: Input, options?: Pick<LoadOptions, 'onFile' | 'signal'>): Promise<Scene>;
  /** Aborts when the work is out of date. */
  signal?: AbortSignal;
}

/** Does `work` once or, under --watch, afresh each time that a file changes. */
export async function runOrWatch(inputs: readonly Input[], flags: Flags, work: (attempt: Attempt) => Promise<void>) {
  const options = loadOptionsOf(flags);
  if (!flags.watch) return work({ open: (input, own) => openInput(input, { ...options, ...own }) });

  let changed = new AbortController();
  const { follow } = watchFiles(() => changed.abort());
  const open: Attempt['open'] = (input, { onFile, signal } = {}) =>
    openInput(input, {
      ...options,
      signal,
      onFile(path, bytes) {
        follow(path);
        onFile?.(path, bytes);
      },
    });
  for (const file of inputs.map(watchablePath)) follow(file);

  for (;;) {
    const { signal } = changed;
    await work({ open, signal }).catch((error) => signal.aborted || reportFailure(error));
    if (!signal.aborted) {
      note('Watching for changes. Ctrl-C stops.');
      await once(signal, 'abort');
    }
    changed = new AbortController();
  }
}

export function watchablePath({ path }: Input): string {
  if (path === undefined) throw new MeshrayError('--watch: standard input cannot be watched. Give a file.');
  return resolve(path);
}
