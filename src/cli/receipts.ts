// What --resume goes by. Each output has a small receipt in a hidden folder beside it, so the pictures themselves stay
// plain and no two shards ever write the same file.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { getOrMake } from '../cached.js';
import { type LoadOptions, type RenderOptions, saveFile } from '../node/index.js';
import type { Input } from './input.js';
import { version } from './installation.js';

const receiptFolder = '.meshray';
/** Each of an archive's models has all of it as its input. */
const digests = new WeakMap<Uint8Array, string>();

/** The receipts for the outputs of one input at one set of options. */
export class Receipts {
  readonly #settings: string;
  /** The digest of each file that was read, the input first. */
  readonly #files: { path: string; contents: string }[] = [];
  #recipe?: string;

  constructor(
    input: Input,
    {
      threads,
      frame,
      root,
      environment,
      ...settings
    }: Omit<RenderOptions, 'environment'> & LoadOptions & { environment?: unknown },
  ) {
    this.#settings = JSON.stringify([version, input.entry, Object.entries(settings).sort()]);
    if (input.bytes) this.noteFile('', input.bytes);
  }

  /** Takes the very bytes that the scene is made from: by the time it has loaded, the file may hold others. */
  readonly noteFile = (path: string, bytes?: Uint8Array): void => {
    if (bytes) this.#files.push({ path, contents: getOrMake(digests, bytes, digest) });
  };

  /** Whether `path` holds, byte for byte, what an earlier run saved for these frames. */
  async isCurrent(path: string, frames: readonly number[]): Promise<boolean> {
    try {
      return (await readFile(receiptPath(path), 'utf8')) === this.#receipt(frames, await digestFile(path));
    } catch {
      return false;
    }
  }

  /** Without `bytes`, the output is read back. */
  async record(path: string, frames: readonly number[], bytes?: Uint8Array): Promise<void> {
    const receipt = this.#receipt(frames, bytes ? digest(bytes) : await digestFile(path));
    await saveFile(receiptPath(path), Buffer.from(receipt));
  }

  #receipt(frames: readonly number[], output: string): string {
    this.#recipe ??= this.#makeRecipe();
    return `recipe ${digest(`${this.#recipe} ${frames}`)}\noutput ${output}\n`;
  }

  /** Paths only give the order, so a copy of the job elsewhere agrees, but two textures that swap names don't. */
  #makeRecipe(): string {
    const [input, ...sideFiles] = this.#files;
    sideFiles.sort((a, b) => (a.path < b.path ? -1 : 1));
    return digest(`${this.#settings} ${[input, ...sideFiles].map(({ contents }) => contents)}`);
  }
}

/** The names of the files in a folder that have no receipt, and so may be someone's textures. */
export async function foreignFiles(folder: string): Promise<string[]> {
  const list = (path: string) => readdir(path).catch(() => []);
  const ours = new Set(await list(join(folder, receiptFolder)));
  return (await list(folder)).filter((name) => !ours.has(receiptName(name)));
}

const receiptName = (path: string) => `${basename(path)}.txt`;
const receiptPath = (path: string) => join(dirname(path), receiptFolder, receiptName(path));
const digest = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex');

async function digestFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}
