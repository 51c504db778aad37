import { type Stats, statSync } from 'node:fs';

function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Anything that can be opened and is no folder counts as a file: a pipe or a device too. */
export function kindOf(path: string): 'file' | 'folder' | undefined {
  const stats = statIfThere(path);
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

/** Not a pipe or a device, which can be read only once, and may never end. */
export function isOrdinaryFile(path: string): boolean {
  return statIfThere(path)?.isFile() ?? false;
}
