import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { zipDirectory } from '../formats/archives/zip-directory.js';
import type { Sliceable } from '../formats/bytes.js';
import { extensionOf, withoutGzip } from '../formats/files.js';
import { modelFormatOf } from '../formats/model-formats.js';
import { isGzip } from '../formats/signatures.js';
import { contains, readFailure } from '../node/files.js';
import { isModelName, listModels } from '../node/index.js';
import { isOrdinaryFile, kindOf } from './kind-of.js';
import { peek } from './peek.js';
import { reportFailure } from './report.js';

export interface FolderContents {
  models: string[];
  /** What else the user may have expected a picture of. */
  skipped: string[];
}

/** Dot files, those that Windows hides, and what macOS leaves in an unpacked archive. */
const hidden = /^\.|^(thumbs\.db|desktop\.ini|__MACOSX)$/i;
/** Materials, buffers and textures, whether or not we can read them. */
const sideFile = /\.(mtl|bin|png|jpe?g|webp|avif|gif|bmp|tga|tiff?|dds|ktx2?|basis|hdr|exr)$/i;
/** How deep to look for anything but side files. It also ends a loop of links. */
const MAX_DEPTH = 3;

/** The models directly in a folder. */
export function listFolder(folder: string): FolderContents {
  const [models, skipped]: string[][] = [[], []];
  for (const path of visibleIn(folder)) {
    if (isModel(path)) models.push(path);
    else if (!isSideMaterial(path, MAX_DEPTH)) skipped.push(path);
  }
  return { models, skipped };
}

/**
 * The models anywhere under a folder. Each folder is entered once: links come last, so one that also has a place of its
 * own in the tree is found there. A link to a folder that holds it is a loop, and isn't followed.
 */
export function listTree(top: string): FolderContents {
  const [models, skipped]: string[][] = [[], []];
  const entered = new Set<string>();
  const links = [top];

  function enter(folder: string, realPath: string): void {
    if (entered.has(realPath)) return;
    entered.add(realPath);
    try {
      for (const name of visibleNames(folder)) {
        const path = join(folder, name);
        if (kindOf(path) === 'folder') {
          const target = realpathSync(path);
          if (target === join(realPath, name)) enter(path, target);
          else if (!contains(target, realPath) && !contains(target, realpathSync(top))) links.push(path);
        } else if (isModel(path)) models.push(path);
        else if (!sideFile.test(path)) skipped.push(path);
      }
    } catch (error) {
      reportFailure(readFailure(folder, error as NodeJS.ErrnoException));
    }
  }

  for (const link of links) enter(link, realpathSync(link));
  return { models, skipped };
}

const visibleNames = (folder: string) =>
  readdirSync(folder)
    .filter((name) => !hidden.test(name))
    .sort();

const visibleIn = (folder: string) => visibleNames(folder).map((name) => join(folder, name));

/** A broken link or archive counts, so that it is reported. A pipe doesn't, since nothing may ever be written to it. */
function isModel(path: string): boolean {
  if (kindOf(path) && !isOrdinaryFile(path)) return false;
  if (extensionOf(path) === 'zip') return peek(path, (zip) => !zipDirectory(zip) || listModels(zip).length > 0) ?? true;
  // The end of "bracket v1.2" is no extension.
  return isModelName(path) || (/^\d*$/.test(extensionOf(withoutGzip(path))) && peek(path, showsModel) === true);
}

const showsModel = (file: Sliceable) =>
  modelFormatOf(file) !== undefined || isGzip(file) || listModels(file).length > 0;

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
