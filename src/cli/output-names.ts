import { basename } from 'node:path';
import { foldName } from '../formats/files.js';
import { type Input, stemOf } from './input.js';

/** An archive may name things in ways that a disk refuses, or that Windows takes for a drive or a stream. */
const toSafeName = (name: string) => name.replace(/[\p{Cc}<>:"|?*]/gu, '_');

/**
 * Each input's path in the output folder, with no extension. Inputs with one stem keep their extensions, and are numbered
 * if that isn't enough. Names that only Linux could tell apart count as the same.
 */
export function outputNames(inputs: readonly Input[]): string[] {
  const folderOfArchive = archiveFolders(inputs);
  const files = inputs.map((input) => {
    if (input.entry === undefined) return { folder: folderOf(input), name: input.name };
    const steps = input.entry.split('/').map(toSafeName);
    return { name: steps.pop() as string, folder: [folderOfArchive.get(input.name), ...steps, ''].join('/') };
  });
  return distinctNames(files);
}

const folderOf = ({ folders = [] }: Input) => folders.map((name) => `${name.replace(/^(\w):$/, '$1')}/`).join('');

/** The models of kit.zip go in kit/, or in kit.zip/ if it has also been unpacked there. */
function archiveFolders(inputs: readonly Input[]): Map<string, string> {
  const archives = new Map(inputs.flatMap((input) => (input.entry === undefined ? [] : [[input.name, input]])));
  if (archives.size === 0) return new Map();
  const taken = new Set<string>();
  for (const { folders = [] } of inputs) {
    for (let depth = 1; depth <= folders.length; depth++) taken.add(foldName(folders.slice(0, depth).join('/')));
  }
  const files = Array.from(archives.values(), (input) => ({ folder: folderOf(input), name: input.name }));
  return new Map(distinctNames(files, taken).map((folder, index) => [files[index].name, folder]));
}

function distinctNames(files: { folder: string; name: string }[], taken: Iterable<string> = []): string[] {
  const stems = files.map((file) => file.folder + stemOf(file));
  const uses = new Map(Array.from(taken, (stem) => [stem, 1]));
  for (const stem of stems.map(foldName)) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  const wanted = files.map(({ folder, name }, index) =>
    uses.get(foldName(stems[index])) === 1 ? stems[index] : folder + basename(name),
  );

  const reserved = new Set(wanted.map(foldName));
  const lastNumber = new Map<string, number>();
  return wanted.map((stem) => {
    let number = (lastNumber.get(foldName(stem)) ?? 0) + 1;
    while (number > 1 && reserved.has(foldName(`${stem}-${number}`))) number++;
    lastNumber.set(foldName(stem), number);
    return number === 1 ? stem : `${stem}-${number}`;
  });
}
