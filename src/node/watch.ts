import { type Stats, unwatchFile, watchFile } from 'node:fs';

const POLL_MILLISECONDS = 50;

export interface Watcher {
  /** Adds a file, which needn't exist yet. */
  follow(path: string): void;
  stop(): void;
}

/**
 * Calls back when a followed file changes, appears or goes. Polling follows editors that save by renaming.
 *
 * @example
 * const watcher = watchFiles(() => console.log('out of date'));
 * const scene = await loadScene('scene.json', { onFile: watcher.follow });
 */
export function watchFiles(onChange: () => void): Watcher {
  const paths = new Set<string>();
  // Node also calls once for a file that is missing from the start, with every field zero.
  const listener = (now: Stats, before: Stats) => (now.mode !== 0 || before.mode !== 0) && onChange();
  return {
    follow(path) {
      if (!paths.has(path)) watchFile(path, { interval: POLL_MILLISECONDS }, listener);
      paths.add(path);
    },
    stop() {
      for (const path of paths) unwatchFile(path, listener);
      paths.clear();
    },
  };
}
