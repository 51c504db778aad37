import { basename, extname, join } from 'node:path';
import { foldName } from '../formats/files.js';
import { MeshrayError } from '../node/index.js';
import { formatOf, listEndings, type PictureFormat, pictureFormats, stillEndings } from '../node/picture-formats.js';
import { passPaths } from '../node/save-still.js';
import type { Flags } from './flags.js';
import type { Input } from './input.js';
import { isOrdinaryFile, kindOf } from './kind-of.js';
import { asksForFrames } from './options.js';
import { outputNames } from './output-names.js';
import { warn } from './report.js';

/** What `render` makes of one input. A numbered path has #### in place of the frame. */
export interface Output {
  input: Input;
  format: PictureFormat;
  destination: 'file' | 'numbered' | 'stdout';
  path: string;
}

const defaultFolder = 'output/';
/** For folders, standard output and devices, whose names give none. */
export const defaultFormat = 'png';

export function planOutputs(inputs: readonly Input[], flags: Flags): Output[] {
  const outputs = nameOutputs(inputs, flags);
  if (flags.passes) checkPassFiles(outputs, flags);
  if (flags.quality && outputs.some(({ format }) => format.isAnimation || !format.isLossy)) {
    warn('--quality is only for JPEG and WebP.');
  }
  return outputs;
}

function nameOutputs(inputs: readonly Input[], flags: Flags): Output[] {
  const { output = defaultFolder, format: ending = defaultFormat } = flags;
  const isBatch = inputs.length > 1;
  const destination = destinationOf(output, isBatch);
  if (destination === 'folder') {
    const isNumbered = asksForFrames(flags);
    return outputNames(inputs).map((stem, index) => ({
      input: inputs[index],
      format: pictureFormats[ending],
      destination: isNumbered ? 'numbered' : 'file',
      path: join(output, `${stem}${isNumbered ? '-####' : ''}.${ending}`),
    }));
  }
  if (isBatch) throw new MeshrayError(`-o ${output}: ${inputs.length} inputs need a folder, such as -o pictures/`);
  const format = formatOf(output, pictureFormats) ?? pictureFormats[ending];
  if (flags.format && format !== pictureFormats[ending]) {
    throw new MeshrayError(`--format ${ending}: the name ${output} asks for another format. Change either.`);
  }
  if (flags.shard && (format.isAnimation || destination === 'stdout')) {
    throw new MeshrayError(
      '--shard: each share needs files of its own. Save numbered frames, such as -o frames/####.png',
    );
  }
  if (destination === 'stdout' && process.stdout.isTTY) {
    throw new MeshrayError('-o -: a picture would garble the terminal. Redirect it, or use "meshray ascii".');
  }
  return [{ input: inputs[0], format, destination, path: output }];
}

/** Passes are saved beside a picture, so that must be a still in a folder, and no other input's picture may be in the way. */
function checkPassFiles(outputs: readonly Output[], flags: Flags): void {
  const pictures = new Set(outputs.map(({ path }) => foldName(path)));
  for (const { format, destination, path } of outputs) {
    if (
      format.isAnimation ||
      destination === 'stdout' ||
      (kindOf(path) && kindOf(path) !== 'folder' && !isOrdinaryFile(path))
    ) {
      throw new MeshrayError(`--passes: cannot save them beside ${path}. Save a still, or frames/####.png`);
    }
    const clash = passPaths(path, flags).find((beside) => pictures.has(foldName(beside)));
    if (clash) throw new MeshrayError(`--passes: ${clash} would be both a pass and a picture. Rename its input.`);
  }
}

function destinationOf(output: string, isBatch: boolean): Output['destination'] | 'folder' {
  if (output === '-') return 'stdout';
  if (output === '') throw new MeshrayError('-o: the path is empty. Give a file, a folder or -.');
  const existing = kindOf(output);
  if (existing === 'folder' || /[\\/]$/.test(output)) return 'folder';
  const extension = extname(output).toLowerCase();
  const format = formatOf(output, pictureFormats);
  // One # may be part of a still's name, as in take#2.png.
  if (basename(output).includes('##')) {
    if (format && !format.isAnimation) return 'numbered';
    throw new MeshrayError(
      `-o ${output}: numbered frames are stills, so end the name with ${listEndings(stillEndings())}`,
    );
  }
  if (format || (extension === '' && existing)) return 'file';
  if (extension === '' || isBatch) return 'folder';
  if (/^\.(mov|mkv|avi)$/.test(extension)) {
    throw new MeshrayError(
      `-o ${output}: cannot write this kind of video. Save an .mp4 or a .webm, or frames/####.png for ffmpeg to join.`,
    );
  }
  const endings = listEndings(Object.keys(pictureFormats));
  throw new MeshrayError(
    `-o ${output}: cannot write ${extension} files. End the name with ${endings}, or a folder's with /`,
  );
}

/** Deals items out in turn, so that a slow stretch of an animation is spread over the shards. */
export function shareOf<Item>(items: readonly Item[], { shard }: Flags): Item[] {
  return items.filter((_, position) => !shard || position % shard.count === shard.index - 1);
}

/** Writes to standard output no faster than its reader takes it. */
export function print(chunk: string | Uint8Array): Promise<void> {
  return new Promise((resolve) => process.stdout.write(chunk, () => resolve()));
}
