import './codecs.js';
import './loader-host.js';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkKeys } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { type Files, foldName, noFiles, type OpenFile } from '../formats/files.js';
import { loadKeys } from '../formats/load.js';
import type { ModelOptions } from '../formats/model.js';
import { isModelName, isSceneFile } from '../formats/model-formats.js';
import type { ModelChoices } from '../formats/model-options.js';
import { checkSignal, type LoadBounds, modelFrom, sceneFrom } from '../loader/load.js';
import type { Scene } from '../scene/scene.js';
import { abortable } from '../slices.js';

export interface LoadOptions extends ModelChoices, LoadBounds {
  /** One more folder that side files may be read from. Bytes and text find theirs in it. */
  root?: string;
  /** Is called for every file as it is read, even if the load then fails. A file that is missing or unreadable has no bytes. */
  onFile?: (path: string, bytes?: Uint8Array) => void;
}

/**
 * Reads a model, or an archive that holds one. Its materials and textures must be under its own folder or `root`.
 *
 * @example
 * const frame = await render(await loadModel('part.stl'));
 * const upload = await loadModel(bytes, { format: 'glb' });
 */
export async function loadModel(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: LoadOptions & Omit<ModelOptions, 'files'> = {},
): Promise<Scene> {
  const loader = new Loader(options);
  const isPath = typeof source === 'string' || source instanceof URL;
  return loader.finish(await modelFrom(isPath ? await loader.open(source) : loader.asGiven(source), options));
}

/**
 * Reads a scene file. The files that it names must be under its folder, the working directory or `root`.
 *
 * @example
 * const frame = await render(await loadScene('scenes/donut.json'));
 */
export async function loadScene(path: string | URL, options: LoadOptions = {}): Promise<Scene> {
  const loader = new Loader(options);
  return loader.finish(await sceneFrom(loader.open(path, { ofScene: true }), options));
}

/**
 * Reads a scene from its text. It reads no files unless `root` is given.
 *
 * @example
 * const scene = await parseScene('{ "objects": [{ "shape": "torus" }] }');
 */
export async function parseScene(
  text: string | Uint8Array,
  options: LoadOptions & { name?: string } = {},
): Promise<Scene> {
  const loader = new Loader(options);
  return loader.finish(await sceneFrom(loader.asGiven(text), options));
}

/** Reads a model or a scene file, whichever its content shows. It is read only once, so it may be a pipe. */
export async function loadEither(path: string, options: LoadOptions, onScene?: () => void): Promise<Scene> {
  const loader = new Loader(options);
  const file = await loader.open(path);
  if (isModelName(path) || !isSceneFile(file.bytes, path)) return loader.finish(await modelFrom(file, options));
  onScene?.();
  return loader.finish(await sceneFrom({ ...file, files: loader.filesBeside(path, { ofScene: true }) }, options));
}

/** Where the shell's pipes appear. These are no file's own folder. */
const descriptors = /^\/(dev|dev\/fd|proc\/[^/]+\/fd)$/;

/** One load: it keeps references inside the allowed folders, and remembers what was read. */
class Loader {
  private readonly paths = new Set<string>();

  constructor(private readonly options: LoadOptions & { name?: string }) {
    checkKeys(options, loadKeys);
    checkSignal(options);
  }

  async open(path: string | URL, { ofScene = false } = {}): Promise<OpenFile> {
    const name = path instanceof URL ? fileURLToPath(path) : path;
    return { name, bytes: await this.read(name), files: this.filesBeside(name, { ofScene }) };
  }

  filesBeside(path: string, { ofScene = false }): Files {
    const folder = dirname(path);
    if (descriptors.test(folder)) return this.asGiven(undefined).files;
    return this.filesIn(folder, ofScene ? [folder, '.'] : [folder], { ofScene });
  }

  asGiven<Content>(bytes: Content) {
    const { name, root } = this.options;
    return { bytes, name, isGiven: true, files: root === undefined ? noFiles : this.filesIn(root, []) };
  }

  private async read(name: string, path = name): Promise<Uint8Array> {
    const { signal } = this.options;
    const bytes = await abortable(
      readFile(path, { signal }).catch((error) => this.fail(name, error)),
      signal,
    );
    this.paths.add(resolve(name));
    this.options.onFile?.(resolve(name), bytes);
    return bytes;
  }

  private readonly fail = (name: string, error: NodeJS.ErrnoException): never => {
    this.options.onFile?.(resolve(name));
    return explainFailure(name)(error);
  };

  finish(scene: Scene): Scene {
    scene.files = [...this.paths];
    return scene;
  }

  /** References start from `folder`. A model that a scene names is kept to its own folder, as it is when alone. */
  private filesIn(folder: string, allowed: string[], { ofScene = false } = {}): Files {
    return {
      open: async (reference) => {
        const { root } = this.options;
        const { name, path } = await locate(reference, folder, root ? [...allowed, root] : allowed, this.fail);
        const files = this.filesIn(dirname(name), ofScene ? [dirname(name)] : allowed);
        return { name, bytes: await this.read(name, path), files };
      },
    };
  }
}

/** Finds the ordinary file that `reference` means. `path` has its links resolved, and is the one that was checked. */
async function locate(
  reference: string,
  folder: string,
  allowed: string[],
  fail: (name: string, error: NodeJS.ErrnoException) => never,
): Promise<{ name: string; path: string }> {
  const written = reference.replaceAll('\\', '/');
  let name = isAbsolute(written) ? written : join(folder, written);
  const seemsAllowed = allowed.some((parent) => contains(parent, name));
  // On Windows, merely looking at //host/share opens a connection.
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(written) || (written.startsWith('//') && !seemsAllowed)) {
    throw new MeshrayError(`cannot read "${reference}": only local files are read. Save a copy and give its path`);
  }
  const outside = () => {
    const folders = [...new Set(allowed.map((parent) => resolve(parent)))].join(' and ');
    return new MeshrayError(
      `cannot read "${reference}": it is outside ${folders}. Allow its folder with --root DIR (root in the library)`,
    );
  };

  if (seemsAllowed) name = await matchSpelling(name);
  const path = await realpath(name).catch((error) => {
    if (!seemsAllowed) throw outside();
    return fail(name, error);
  });
  const parents = await Promise.all(allowed.map((parent) => realpath(parent).catch(explainFailure(parent))));
  if (!parents.some((parent) => contains(parent, path))) throw outside();
  if (!(await stat(path)).isFile()) throw new MeshrayError(`cannot read ${name}: it is not an ordinary file`);
  return { name, path };
}

/** The path as it is spelt on the disk, if only one file could be meant. */
async function matchSpelling(path: string): Promise<string> {
  if (dirname(path) === path || (await stat(path).catch(() => undefined))) return path;
  const folder = await matchSpelling(dirname(path));
  const names = await readdir(folder).catch(() => []);
  const matches = names.filter((name) => foldName(name) === foldName(basename(path)));
  return join(folder, matches.length === 1 ? matches[0] : basename(path));
}

/** Whether `path` is `folder` or is under it. */
export function contains(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

const reasons: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  ELOOP: 'it is a loop of links',
  EACCES: 'permission denied',
  ERR_FS_FILE_TOO_LARGE: 'it is larger than 2 GB',
};

export function readFailure(name: string, cause: Error & { code?: string }): MeshrayError {
  return new MeshrayError(`cannot read ${name}: ${reasons[cause.code ?? ''] ?? cause.message}`, { cause });
}

function explainFailure(name: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw readFailure(name, error);
  };
}
