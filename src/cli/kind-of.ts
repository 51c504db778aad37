import { statSync } from 'node:fs';

/** Anything that can be opened and is no folder counts as a file: a pipe or a device too. */
export function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}
