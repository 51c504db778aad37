// A still is saved with the files of its passes beside it: part.png, part.depth.exr and part.json.
import { open, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { encodePasses, JSON_START, passEndings } from '../backends/pass-files.js';
import { MeshrayError } from '../error.js';
import type { Frame } from '../render/frame.js';
import { checkRunOptions, type RenderOptions } from '../render/render.js';
import { readFailure } from './files.js';
import { checkWritable, type SaveOptions, saveFile } from './save.js';

export interface SavedFile {
  path: string;
  bytes: Uint8Array;
}

const withEnding = (path: string, ending: string) => path.slice(0, path.length - extname(path).length) + ending;

/** The files that go beside the picture at `path`. */
export function passPaths(path: string, { passes }: Pick<RenderOptions, 'passes'>): string[] {
  return passes ? passEndings(checkRunOptions({ passes }).passes).map((ending) => withEnding(path, ending)) : [];
}

/** Fails if `saveStill` is bound to. */
export async function checkStillWritable(
  path: string,
  options: RenderOptions,
  saveOptions: SaveOptions,
): Promise<void> {
  const beside = passPaths(path, options);
  for (const file of [path, ...beside]) await checkWritable(file, saveOptions);
  if (beside.length > 0) await refuseOthersJson(withEnding(path, '.json'));
}

/** Nobody typed this name, and it is just what a scene file for the same model would be called. */
async function refuseOthersJson(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!existing?.isFile()) return;
  const file = await open(path).catch((error) => Promise.reject(readFailure(path, error)));
  const { buffer } = await file
    .read(Buffer.alloc(JSON_START.length), 0, JSON_START.length, 0)
    .finally(() => file.close());
  if (buffer.toString() === JSON_START) return;
  throw new MeshrayError(`cannot save ${path}: it would replace a file that passes did not make. Choose another name.`);
}

/** The picture is saved last, so a program that waits for it finds the rest there too. */
export async function saveStill(picture: SavedFile, frame: Frame, saveOptions: SaveOptions): Promise<SavedFile[]> {
  const beside = frame.passes ? Object.entries(await encodePasses(frame)) : [];
  const files = [...beside.map(([ending, bytes]) => ({ path: withEnding(picture.path, ending), bytes })), picture];
  for (const { path, bytes } of files) await saveFile(path, bytes, saveOptions);
  return files;
}
