import { readFileSync, statSync } from 'node:fs';
import { basename, extname, resolve, sep } from 'node:path';
import {
  isModelName,
  isSceneFile,
  type LoadOptions,
  loadModel,
  loadScene,
  MeshrayError,
  parseScene,
  type Scene,
} from '../node/index.js';
import type { Flags } from './flags.js';
import { listFolder } from './folder.js';
import { listExamples } from './installation.js';
import { kindOf } from './kind-of.js';
import { note, shortList, warn } from './report.js';

/** A scene file, a model, an example or standard input. */
export interface Input {
  /** What messages call it, and what outputs are named after. */
  name: string;
  path?: string;
  /** What came on standard input. */
  bytes?: Uint8Array;
  /** The folder that those bytes may read from, in place of --root. */
  root?: string;
}

export async function findInput(argument: string): Promise<Input> {
  if (argument === '-') {
    const { buffer } = await import('node:stream/consumers');
    return { name: 'stdin', bytes: await buffer(process.stdin) };
  }
  // Windows shells pass a pattern on as it was typed, and others do if nothing matches it.
  if (argument.includes('*') && !kindOf(argument)) {
    throw new MeshrayError(`cannot read ${argument}: there is no such file. To render every model, give their folder.`);
  }
  const example = kindOf(argument) === 'file' ? undefined : listExamples().get(argument.toLowerCase());
  return example ? { name: basename(example, '.json'), path: example } : { name: argument, path: argument };
}

/** Like `findInput`, but a folder stands for the models in it. One note names what else the folders hold. */
export async function findInputs(args: readonly string[]): Promise<Input[]> {
  const found = await Promise.all([...new Set(args)].map(findInput));
  const given = new Set(args.map((argument) => resolve(argument)));
  const skipped: string[] = [];
  const inputs = found.flatMap((input) => {
    const folder = input.path;
    if (folder === undefined || kindOf(folder) !== 'folder') return [input];
    const contents = listFolder(folder);
    if (contents.models.length === 0)
      throw new MeshrayError(`${folder}: there is no model in this folder. Name the files to render.`);
    for (const path of contents.skipped) {
      if (!given.has(resolve(path))) skipped.push(kindOf(path) === 'folder' ? path + sep : path);
    }
    return contents.models.map((path) => ({ name: path, path }));
  });
  if (skipped.length > 0) note(`Skipped ${shortList(skipped)}: a folder stands only for the models directly in it.`);
  return inputs;
}

export async function loadInput(input: Input, options: LoadOptions): Promise<Scene> {
  const { name, path, bytes = new Uint8Array(), root = options.root } = input;
  if (path === undefined)
    return isSceneFile(bytes) ? parseScene(bytes, { ...options, name, root }) : loadModel(bytes, options);
  if (isModelName(path) || !mayBeScene(path)) return loadModel(path, options);
  return loadScene(path, options).catch((error) => {
    if (!(error instanceof MeshrayError) || /^\.json[c5]?$/i.test(extname(path)) || kindOf(path) === 'folder')
      throw error;
    const hint =
      kindOf(path) === undefined
        ? `Nor is it an example: those are ${[...listExamples().keys()].join(', ')}.`
        : "It was read as a scene file, since neither its name nor its first bytes are a model's.";
    throw new MeshrayError(`${error.message.replace(/(?<![.?])$/, '.')} ${hint}`);
  });
}

/** A pipe can be read only once, and loading gives the better error for a file that can't be read. */
function mayBeScene(path: string): boolean {
  try {
    return !statSync(path).isFile() || isSceneFile(readFileSync(path), path);
  } catch {
    return true;
  }
}

export const loadOptionsOf = ({ root, smooth, variant, camera, lights }: Flags): LoadOptions => ({
  root,
  smooth,
  variant,
  camera,
  lights,
});

/** Loads an input and shows its warnings. */
export async function openInput(input: Input, options: LoadOptions): Promise<Scene> {
  const scene = await loadInput(input, options);
  for (const warning of scene.warnings) warn(warning);
  return scene;
}

export function stemOf({ name }: Input): string {
  return basename(name, extname(name));
}
