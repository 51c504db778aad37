import { readFile, stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { withoutGzip } from '../formats/files.js';
import { loadEither, readFailure } from '../node/files.js';
import {
  isModelName,
  isSceneFile,
  type LoadOptions,
  loadModel,
  MeshrayError,
  parseScene,
  type Scene,
} from '../node/index.js';
import { addEnvironment } from './environment.js';
import type { Flags } from './flags.js';
import { type Example, listExamples } from './installation.js';
import { kindOf } from './kind-of.js';
import { warn } from './report.js';

/** A scene file, a model, an example or standard input. */
export interface Input extends Partial<Example> {
  /** What messages call it, and what outputs are named after. */
  name: string;
  /** What came on standard input. */
  bytes?: Uint8Array;
  /** One of the several models in that archive. */
  entry?: string;
  /** The subfolders that its outputs go in. */
  folders?: readonly string[];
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
  const name = argument.toLowerCase();
  const example = kindOf(argument) === 'file' ? undefined : listExamples().get(name);
  return example ? { name, ...example } : { name: argument, path: argument };
}

/** The library's options for loading, and the path of --environment. */
type InputOptions = LoadOptions & Pick<Flags, 'environment'>;

export async function loadInput(input: Input, { environment, ...options }: InputOptions): Promise<Scene> {
  const scene = await loadContent(input, options);
  if (environment !== undefined) await addEnvironment(scene, environment, options.onFile);
  return scene;
}

const fileChoices = ['smooth', 'variant', 'clip', 'camera', 'lights', 'entry'] as const;

async function loadContent(input: Input, given: LoadOptions): Promise<Scene> {
  const { name, path, bytes = new Uint8Array(), entry = given.entry, root = given.root } = input;
  const options = { ...given, entry, root };
  if (input.build) {
    const choice = fileChoices.find((key) => given[key] !== undefined);
    if (choice) throw new MeshrayError(`--${choice} is for files, and the example ${name} is made by a script.`);
    return input.build();
  }
  if (path === undefined) return (isSceneFile(bytes) ? parseScene : loadModel)(bytes, { ...options, name });
  if (input.entry !== undefined) return loadEntry(path, options);

  let isScene = false;
  const onScene = () => {
    isScene = true;
  };
  return loadEither(path, options, onScene).catch((error) => {
    options.signal?.throwIfAborted();
    if (!(error instanceof MeshrayError) || isModelName(path) || /^\.json[c5]?$/i.test(extname(path))) throw error;
    if (!isScene && kindOf(path)) throw error;
    if (isScene && /^\.[cm]?[jt]s$/i.test(extname(path)))
      throw new MeshrayError(`${name}: this is a script, and meshray never runs its input. Run it with node.`);
    const hint = isScene
      ? "It was read as a scene file, since neither its name nor its first bytes are a model's."
      : `Nor is it an example: those are ${[...listExamples().keys()].join(', ')}.`;
    throw new MeshrayError(`${error.message.replace(/(?<![.?])$/, '.')} ${hint}`);
  });
}

/** An archive's models come one after another in a batch, so keeping the latest means that each is read once. */
let latestArchive: { version: string; bytes: Uint8Array } | undefined;

async function loadEntry(path: string, options: LoadOptions): Promise<Scene> {
  const fail = (error: NodeJS.ErrnoException) => Promise.reject(readFailure(path, error));
  const { size, ctimeMs } = await stat(path).catch(fail);
  const version = `${size} ${ctimeMs} ${path}`;
  if (latestArchive?.version !== version) latestArchive = { version, bytes: await readFile(path).catch(fail) };
  options.onFile?.(resolve(path), latestArchive.bytes);
  const scene = await loadModel(latestArchive.bytes, { ...options, name: path });
  scene.files = [resolve(path)];
  return scene;
}

export const loadOptionsOf = ({
  root,
  smooth,
  variant,
  clip,
  camera,
  lights,
  entry,
  environment,
}: Flags): InputOptions => ({
  root,
  smooth,
  variant,
  clip,
  camera,
  lights,
  entry,
  environment,
});

/** Loads an input and shows its warnings. */
export async function openInput(input: Input, options: InputOptions): Promise<Scene> {
  const scene = await loadInput(input, options);
  showWarnings(scene);
  return scene;
}

const shownCounts = new WeakMap<Scene, number>();

/** Those not yet shown. Rendering may add some, since it is what decodes the textures of a heavy model. */
export function showWarnings(scene: Scene): void {
  for (const warning of scene.warnings.slice(shownCounts.get(scene))) warn(warning);
  shownCounts.set(scene, scene.warnings.length);
}

export function fullNameOf({ name, entry }: Input): string {
  return entry === undefined ? name : `${name}/${entry}`;
}

export function stemOf({ name }: Pick<Input, 'name'>): string {
  const plain = withoutGzip(name);
  return basename(plain, extname(plain));
}
