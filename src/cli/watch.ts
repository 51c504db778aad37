import { once } from 'node:events';
import { watchFile } from 'node:fs';
import { resolve } from 'node:path';
import { MeshrayError, type Scene } from '../node/index.js';
import type { Flags } from './flags.js';
import { type Input, openInput } from './input.js';
import { note, reportFailure } from './report.js';

/** Milliseconds between looks. Polling follows a file that an editor saves by replacing it. */
const interval = 100;

export interface Attempt {
  /** Loads an input, and under --watch follows every file that it reads. */
  open(input: Input): Promise<Scene>;
  /** Aborts when the work is out of date. */
  signal?: AbortSignal;
}

/** Does `work` once or, under --watch, afresh each time that a file changes. */
export async function runOrWatch(inputs: readonly Input[], flags: Flags, work: (attempt: Attempt) => Promise<void>) {
  if (!flags.watch) return work({ open: (input) => openInput(input, flags.root) });

  const watched = new Set<string>();
  let changed = new AbortController();
  const follow = (file: string) => {
    if (!watched.has(file)) watchFile(file, { interval }, () => changed.abort());
    watched.add(file);
  };
  const open = async (input: Input) => {
    const scene = await openInput(input, flags.root);
    scene.files.forEach(follow);
    return scene;
  };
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
