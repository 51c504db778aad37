import { unwatchFile, watchFile } from 'node:fs';

const POLL_MILLISECONDS = 50;

/** Calls back when a file changes, until the function returned is called. Polling follows editors that save by renaming. */
export function watchFiles(paths: readonly string[], onChange: () => void): () => void {
  for (const path of paths) watchFile(path, { interval: POLL_MILLISECONDS }, onChange);
  return () => {
    for (const path of paths) unwatchFile(path, onChange);
  };
}
