import { basename, extname, join } from 'node:path';
import { MeshrayError } from '../node/index.js';
import type { Flags } from './flags.js';
import { type Input, stemOf } from './input.js';
import { kindOf } from './kind-of.js';
import { asksForFrames } from './options.js';

/** One input and where `render` puts it. A numbered path has #### in place of the frame. */
export interface Job {
  input: Input;
  kind: 'png' | 'numbered' | 'gif' | 'stdout';
  path: string;
}

const defaultFolder = 'output/';

export function planJobs(inputs: readonly Input[], flags: Flags): Job[] {
  const { output = defaultFolder } = flags;
  const isBatch = inputs.length > 1;
  const kind = kindOfOutput(output, isBatch);
  if (kind === 'folder') {
    const isNumbered = asksForFrames(flags);
    return distinctStems(inputs).map((stem, index) => ({
      input: inputs[index],
      kind: isNumbered ? 'numbered' : 'png',
      path: join(output, `${stem}${isNumbered ? '-####' : ''}.png`),
    }));
  }
  if (isBatch) throw new MeshrayError(`-o ${output}: ${inputs.length} inputs need a folder, such as -o pictures/`);
  if (flags.shard && (kind === 'gif' || kind === 'stdout')) {
    throw new MeshrayError(
      '--shard: each share needs files of its own. Save numbered frames, such as -o frames/####.png',
    );
  }
  if (kind === 'stdout' && process.stdout.isTTY) {
    throw new MeshrayError('-o -: a PNG would garble the terminal. Redirect it, or use "meshray ascii".');
  }
  return [{ input: inputs[0], kind, path: output }];
}

function kindOfOutput(output: string, isBatch: boolean): Job['kind'] | 'folder' {
  if (output === '-') return 'stdout';
  if (output === '') throw new MeshrayError('-o: the path is empty. Give a file, a folder or -.');
  const existing = kindOf(output);
  if (existing === 'folder' || /[\\/]$/.test(output)) return 'folder';
  const extension = extname(output).toLowerCase();
  const hasNumber = basename(output).includes('##');
  if (extension === '.png') return hasNumber ? 'numbered' : 'png';
  if (hasNumber) throw new MeshrayError(`-o ${output}: numbered frames are PNGs, so end the name with .png`);
  if (extension === '.gif') return 'gif';
  if (extension === '' && existing) return 'png';
  if (extension === '' || isBatch) return 'folder';
  if (/^\.(mp4|mov|mkv|webm)$/.test(extension)) {
    throw new MeshrayError(`-o ${output}: cannot write video. Save a .gif, or frames/####.png for ffmpeg to join.`);
  }
  throw new MeshrayError(
    `-o ${output}: cannot write ${extension} files. End the name with .png or .gif, or a folder's with /`,
  );
}

/**
 * Names each input's output. Inputs with one stem keep their extensions, and are numbered if that isn't enough.
 * Names that only Linux could tell apart count as the same.
 */
function distinctStems(inputs: readonly Input[]): string[] {
  const fold = (name: string) => name.normalize().toLowerCase();
  const uses = new Map<string, number>();
  for (const stem of inputs.map(stemOf).map(fold)) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  const wanted = inputs.map((input) => (uses.get(fold(stemOf(input))) === 1 ? stemOf(input) : basename(input.name)));

  const reserved = new Set(wanted.map(fold));
  const lastNumber = new Map<string, number>();
  return wanted.map((stem) => {
    let number = (lastNumber.get(fold(stem)) ?? 0) + 1;
    while (number > 1 && reserved.has(fold(`${stem}-${number}`))) number++;
    lastNumber.set(fold(stem), number);
    return number === 1 ? stem : `${stem}-${number}`;
  });
}

/** Deals items out in turn, so that a slow stretch of an animation is spread over the shards. */
export function shareOf<Item>(items: readonly Item[], { shard }: Flags): Item[] {
  return items.filter((_, position) => !shard || position % shard.count === shard.index - 1);
}

/** Writes to standard output no faster than its reader takes it. */
export function print(chunk: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(chunk, () => resolve()));
}
