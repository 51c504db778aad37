import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { readFailure } from '../node/files.js';
import { decodeEnvironment, type LoadOptions, type Panorama, type Scene } from '../node/index.js';

/** Every input of a batch has the same map, which is read and decoded once unless its file changes. */
let latest: { version: string; bytes: Uint8Array; map: Promise<Panorama> } | undefined;

export async function readEnvironment(path: string, onFile?: LoadOptions['onFile']): Promise<Panorama> {
  const fail = (error: NodeJS.ErrnoException) => {
    onFile?.(resolve(path));
    return Promise.reject(readFailure(path, error));
  };
  const stats = await stat(path).catch(fail);
  // A pipe can be read only once.
  const version = stats.isFile() ? `${stats.size} ${stats.ctimeMs} ${path}` : path;
  if (latest?.version !== version) {
    const bytes = await readFile(path).catch(fail);
    latest = { version, bytes, map: decodeEnvironment(bytes, path) };
  }
  onFile?.(resolve(path), latest.bytes);
  return latest.map;
}

/** Gives a scene the map of --environment, which then counts as one of its files: to watch, to resume by, and to spare. */
export async function addEnvironment(scene: Scene, path: string, onFile?: LoadOptions['onFile']): Promise<void> {
  scene.environment = await readEnvironment(path, onFile);
  scene.files = [...scene.files, resolve(path)];
}
