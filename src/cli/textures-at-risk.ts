// One input's picture could replace a texture of another, which is known only by loading that one.

import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cached } from '../cached.js';
import { foldName } from '../formats/files.js';
import { contains } from '../node/files.js';
import { isModelName } from '../node/index.js';
import { passPaths } from '../node/save-still.js';
import type { Flags } from './flags.js';
import { type Input, loadInput, loadOptionsOf } from './input.js';
import { isOrdinaryFile } from './kind-of.js';
import type { Output } from './outputs.js';
import { foreignFiles } from './receipts.js';
import { withTimeout } from './timeout.js';

/**
 * The files that `outputs` would replace and `inputs` read. An input is loaded for this only if an output's name is taken
 * by a file from elsewhere, in a folder that the input may read.
 */
export async function texturesAtRisk(outputs: readonly Output[], inputs: readonly Input[], flags: Flags) {
  const folders = new Set((await foreignOutputs(outputs, flags)).map((path) => dirname(realpathSync(path))));
  if (folders.size === 0) return [];
  const reachesAny = cached((allowed: string) => {
    const real = realpathIfThere(allowed);
    return [...folders].some((folder) => contains(real, folder));
  });

  const textures = new Set<string>();
  for (const input of inputs) {
    const { path, entry } = input;
    // A pipe can be read only once, and an archive's models read only from it.
    if (entry !== undefined || (path !== undefined && !isOrdinaryFile(path))) continue;
    const allowed = [flags.root, path && dirname(path), path && !isModelName(path) && '.'];
    if (!allowed.some((folder) => folder && reachesAny(folder))) continue;
    // A bad input is reported when its turn comes.
    const load = (signal?: AbortSignal) => loadInput(input, { ...loadOptionsOf(flags), signal });
    const scene = await withTimeout(input, flags, undefined, load).catch(() => undefined);
    for (const file of scene?.files.slice(path ? 1 : 0) ?? []) {
      if (folders.has(dirname(realpathIfThere(file)))) textures.add(file);
    }
  }
  return [...textures];
}

/** The files with no receipt that have an output's name. */
async function foreignOutputs(outputs: readonly Output[], flags: Flags): Promise<string[]> {
  const planned = new Set(outputs.flatMap(({ path }) => [path, ...passPaths(path, flags)].map(foldName)));
  const found: string[] = [];
  for (const folder of new Set(outputs.map(({ path }) => dirname(path)))) {
    for (const name of await foreignFiles(folder)) {
      const path = join(folder, name);
      const asFrames = path.replace(/\d{4,}(?=(\.[a-z]+)?\.\w+$)/, '####');
      if ([path, asFrames].some((form) => planned.has(foldName(form))) && isOrdinaryFile(path)) found.push(path);
    }
  }
  return found;
}

function realpathIfThere(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
