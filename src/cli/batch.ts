// From render's arguments to its inputs: a folder stands for its models, and so does an archive of several.
import { dirname, resolve, sep } from 'node:path';
import type { Sliceable } from '../formats/bytes.js';
import { extensionOf } from '../formats/files.js';
import { isArchive } from '../formats/model-formats.js';
import { isModelName, listModels, MeshrayError } from '../node/index.js';
import type { Flags } from './flags.js';
import { listFolder, listTree } from './folder.js';
import { findInput, type Input } from './input.js';
import { kindOf } from './kind-of.js';
import { peek } from './peek.js';
import { note, shortList } from './report.js';

/** One note names what else the folders hold. */
export async function findInputs(args: readonly string[], { recursive, entry }: Flags): Promise<Input[]> {
  const found = await Promise.all([...new Set(args)].map(findInput));
  const given = new Set(args.map((argument) => resolve(argument)));
  const skipped: string[] = [];
  const files = found.flatMap((input) => {
    const folder = input.path;
    if (folder === undefined || kindOf(folder) !== 'folder') return [input];
    const contents = recursive ? listTree(folder) : listFolder(folder);
    if (contents.models.length === 0) {
      const advice = recursive ? 'Name the files to render' : 'Add --recursive for its subfolders, or name the files';
      throw new MeshrayError(`${folder}: there is no model in this folder. ${advice}.`);
    }
    for (const path of contents.skipped) {
      if (!given.has(resolve(path))) skipped.push(kindOf(path) === 'folder' ? path + sep : path);
    }
    return contents.models.map((path) => ({ name: path, path }));
  });
  if (skipped.length > 0) {
    const depth = skipped.some((path) => path.endsWith(sep)) ? ' directly in it, without --recursive' : ' in it';
    note(`Skipped ${shortList(skipped)}: a folder stands only for the models${depth}.`);
  }
  const inputs = recursive ? mirror(files, found) : files;
  return entry === undefined ? inputs.flatMap(expandArchive) : inputs;
}

/** Examples and standard input have no place in the tree. */
const isInTree = (input: Input): input is Input & { path: string } => input.path === input.name;
const stepsOf = (path: string) => resolve(path).split(sep).filter(Boolean);

/** Places each file under the folder that the arguments have in common, and orders them by that alone. */
function mirror(files: readonly Input[], args: readonly Input[]): Input[] {
  const tops = args.filter(isInTree).map(({ path }) => stepsOf(kindOf(path) === 'folder' ? path : dirname(path)));
  let shared = 0;
  while (tops[0]?.[shared] !== undefined && tops.every((steps) => steps[shared] === tops[0][shared])) shared++;
  const byPlace = new Map<string, Input>();
  for (const file of files) {
    const steps = isInTree(file) ? stepsOf(file.path).slice(shared) : ['', file.name];
    byPlace.set(steps.join('/'), { ...file, folders: steps.slice(0, -1).filter(Boolean) });
  }
  return [...byPlace.keys()].sort().map((place) => byPlace.get(place) as Input);
}

function expandArchive(input: Input): Input[] {
  const { name, path, bytes } = input;
  if (isModelName(name) && extensionOf(name) !== 'zip') return [input];
  const list = (file: Sliceable) => (isArchive(file, name) ? listModels(file) : []);
  const entries = (bytes ? list(bytes) : path && peek(path, list)) || [];
  return entries.length > 1 ? entries.map((entry) => ({ ...input, entry })) : [input];
}
