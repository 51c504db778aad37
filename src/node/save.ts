import { rmSync } from 'node:fs';
import { access, chmod, constants, mkdir, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { onExit } from 'signal-exit';
import { checkKeys, keysOf } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { prepareTempFile } from './temp-files.js';

export interface SaveOptions {
  /** Files that the job reads. None of them is ever replaced, whatever name or link leads to it. */
  inputs?: readonly string[];
}

const saveKeys = keysOf('inputs');

/**
 * Saves a file whole or not at all: the bytes go to a hidden temporary file beside it, which then takes its name.
 * Missing folders are made.
 *
 * @example
 * await saveFile('output/cube.png', toPng(await render(scene)));
 */
export async function saveFile(
  path: string,
  bytes: Uint8Array | AsyncIterable<Uint8Array>,
  options: SaveOptions = {},
): Promise<void> {
  await checkWritable(path, options);
  const existing = await statIfThere(path);
  // A pipe or a device such as /dev/null is written to, never replaced.
  if (existing && !existing.isFile()) return writeFile(path, bytes).catch((error) => explain(path, error));

  const target = existing ? await realpath(path) : path;
  const tempFile = await prepareTempFile(target);
  const discardTempFile = () => rmSync(tempFile, { force: true });
  const stopWatchingExit = onExit(discardTempFile);
  try {
    await writeFile(tempFile, bytes, { flag: 'wx', flush: true });
    if (existing) await chmod(tempFile, existing.mode);
    await rename(tempFile, target);
  } catch (error) {
    discardTempFile();
    explain(path, error);
  } finally {
    stopWatchingExit();
  }
}

/** Makes the folder for `path`, and fails if `saveFile` is bound to. */
export async function checkWritable(path: string, options: SaveOptions = {}): Promise<void> {
  checkKeys(options, saveKeys);
  const { inputs = [] } = options;
  const existing = await statIfThere(path);
  if (existing?.isDirectory()) throw new MeshrayError(`cannot save ${path}: it is a folder. Give a file's name.`);
  if (existing) await refuseInput(path, inputs);
  try {
    await mkdir(dirname(path), { recursive: true });
    if (existing) await access(path, constants.W_OK);
    if (!existing || existing.isFile()) await access(dirname(path), constants.W_OK);
  } catch (error) {
    explain(path, error);
  }
}

const statIfThere = (path: string) => stat(path).catch(() => undefined);

async function refuseInput(path: string, inputs: readonly string[]): Promise<void> {
  const identify = (name: string) =>
    stat(name, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => undefined,
    );
  const [output, ...read] = await Promise.all([path, ...inputs].map(identify));
  const clash = read.indexOf(output);
  if (output && clash >= 0) {
    throw new MeshrayError(
      `cannot save ${path}: it would replace ${inputs[clash]}, which this job reads. Choose another name.`,
    );
  }
}

const advice: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space or save elsewhere.',
  EDQUOT: 'the disk quota is used up. Free some space or save elsewhere.',
  EEXIST: 'a file stands where a folder is needed. Choose another path.',
  ENOTDIR: 'a file stands where a folder is needed. Choose another path.',
};

/** Rewords a failure of the file system. Any other error came from making the bytes, and passes through. */
function explain(path: string, error: unknown): never {
  const { code, errno } = (error ?? {}) as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) throw error;
  const reason =
    advice[code] ?? `${getSystemErrorMap().get(errno)?.[1] ?? code}. Choose a place that you can write to.`;
  throw new MeshrayError(`cannot save ${path}: ${reason}`, { cause: error });
}
