import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { skip } from './report.js';

const workFolder = fileURLToPath(new URL('../work', import.meta.url));

/** A path in bench/work, whose folder exists. */
export function workPath(name: string): string {
  const path = join(workFolder, name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Writes a file in bench/work, and gives its path. */
export function workFile(name: string, content: string | Uint8Array): string {
  const path = workPath(name);
  writeFileSync(`${path}.part`, content);
  renameSync(`${path}.part`, path);
  return path;
}

/** Like `workFile`, for inputs that are slow to make: one left by an earlier run is used again. */
export function keptFile(name: string, make: () => string | Uint8Array): string {
  const path = workPath(name);
  return existsSync(path) ? path : workFile(name, make());
}

/** The path of a model in the optional corpus. One that is missing is skipped by name. */
export function corpusFile(name: string): string | undefined {
  const path = process.env.MESHRAY_CORPUS && resolve(process.env.MESHRAY_CORPUS, name);
  return path && existsSync(path) ? path : skip(name, 'set MESHRAY_CORPUS to the folder that holds it');
}
