import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isModelName } from '../node/index.js';
import { kindOf } from './kind-of.js';

/** Dot files, and those that Windows hides. */
const hidden = /^\.|^(thumbs\.db|desktop\.ini)$/i;
/** Materials, buffers and textures, whether or not we can read them. */
const sideFile = /\.(mtl|bin|png|jpe?g|webp|avif|gif|bmp|tga|tiff?|dds|ktx2?|basis|hdr|exr)$/i;
/** How deep to look for anything but side files. It also ends a loop of links. */
const MAX_DEPTH = 3;

/** The paths of a folder's models, and of what else in it the user may have expected a picture of. */
export function listFolder(folder: string): { models: string[]; skipped: string[] } {
  const [models, skipped]: string[][] = [[], []];
  for (const path of visibleIn(folder).sort()) {
    if (isModelName(path) && kindOf(path) !== 'folder') models.push(path);
    else if (!isSideMaterial(path, MAX_DEPTH)) skipped.push(path);
  }
  return { models, skipped };
}

function visibleIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (hidden.test(name) ? [] : join(folder, name)));
}

/** A side file, or a folder such as textures/ that holds those and nothing else. */
function isSideMaterial(path: string, depth: number): boolean {
  if (kindOf(path) !== 'folder') return sideFile.test(path);
  try {
    const inside = depth > 0 ? visibleIn(path) : [];
    return inside.length > 0 && inside.every((entry) => isSideMaterial(entry, depth - 1));
  } catch {
    // A folder that can't be listed may hold anything.
    return false;
  }
}
