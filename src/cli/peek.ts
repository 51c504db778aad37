import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Sliceable } from '../formats/bytes.js';
import { isOrdinaryFile } from './kind-of.js';

/** Lets `look` read only the ranges that it needs. Gives nothing for a pipe, or a file that can't be read. */
export function peek<Result>(path: string, look: (file: Sliceable) => Result): Result | undefined {
  if (!isOrdinaryFile(path)) return undefined;
  let descriptor: number | undefined;
  try {
    const open = openSync(path, 'r');
    descriptor = open;
    const { size } = fstatSync(open);
    return look({
      length: size,
      subarray(start, end) {
        const bytes = new Uint8Array(Math.max(0, Math.min(end, size) - start));
        return bytes.length === 0 ? bytes : bytes.subarray(0, readSync(open, bytes, 0, bytes.length, start));
      },
    });
  } catch (error) {
    // Loading it will say what is wrong.
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
