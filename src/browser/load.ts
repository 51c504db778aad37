import './codecs.js';
import { checkKeys } from '../check/keys.js';
import { decodeEnvironment } from '../formats/environment.js';
import type { Files, OpenFile } from '../formats/files.js';
import { loadKeys } from '../formats/load.js';
import type { ModelOptions } from '../formats/model.js';
import type { ModelChoices } from '../formats/model-options.js';
import { checkSignal, type LoadBounds, modelFrom, sceneFrom } from '../loader/load.js';
import type { Panorama } from '../scene/image.js';
import type { Scene } from '../scene/scene.js';
import { type FileListener, filesAt, openBlob, openUrl, pathOf, pickedFiles, report, reporting } from './files.js';

export interface LoadOptions extends ModelChoices, LoadBounds {
  /** The URL of one more folder that side files may be fetched from. Bytes and text find theirs in it. */
  root?: string | URL;
  /** The side files of a `File`, bytes or text, as a file picker or a drop gives them. */
  files?: Iterable<File>;
  /** Is called for each file as it is read, even if the load then fails. One that can't be read has no bytes. */
  onFile?: FileListener;
}

/**
 * Reads a model, or an archive that holds one, from a URL, a `File` or bytes.
 *
 * @example
 * const part = await loadModel('/models/part.glb');
 * const files = [...event.dataTransfer.files];
 * const dropped = await loadModel(files.find((file) => isModelName(file.name)), { files });
 */
export async function loadModel(
  source: string | URL | Blob | Uint8Array | ArrayBuffer,
  options: LoadOptions & Omit<ModelOptions, 'files'> = {},
): Promise<Scene> {
  checkKeys(options, loadKeys);
  checkSignal(options);
  const isBytes = ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
  return modelFrom(isBytes ? asGiven(source, options) : open(source, options), options);
}

/**
 * Reads a scene file from a URL or a `File`.
 *
 * @example
 * const frame = await render(await loadScene('/scenes/donut.json'));
 */
export async function loadScene(source: string | URL | Blob, options: LoadOptions = {}): Promise<Scene> {
  checkKeys(options, loadKeys);
  checkSignal(options);
  return sceneFrom(open(source, options), options);
}

/**
 * Reads a scene from its text. It reads no files unless `files` or `root` is given.
 *
 * @example
 * const scene = await parseScene('{ "objects": [{ "shape": "torus" }] }');
 */
export async function parseScene(
  text: string | Uint8Array,
  options: LoadOptions & { name?: string } = {},
): Promise<Scene> {
  checkKeys(options, loadKeys);
  checkSignal(options);
  return sceneFrom(asGiven(text, options), options);
}

/**
 * Reads an `.hdr` or `.exr` map from a URL or a `File`, for the `environment` option or an environment light.
 *
 * @example
 * const frame = await render(scene, { environment: await loadEnvironment('/maps/sky.exr') });
 */
export async function loadEnvironment(source: string | URL | Blob): Promise<Panorama> {
  const { bytes, name } = await open(source, {});
  return decodeEnvironment(bytes, name);
}

function asGiven<Content>(bytes: Content, options: LoadOptions & { name?: string }) {
  const files = reporting(sideFiles(options, options.name), options.onFile);
  return { bytes, name: options.name, isGiven: true, files };
}

function open(source: string | URL | Blob, options: LoadOptions): Promise<OpenFile> {
  const { root, onFile, signal } = options;
  if (source instanceof Blob) return report(openBlob(source, sideFiles(options, pathOf(source))), 'input', onFile);
  return report(openUrl(toUrl(source), root === undefined ? [] : [toFolder(root)], signal), String(source), onFile);
}

function sideFiles({ files, root, signal }: LoadOptions, referrer?: string): Files {
  return files || root === undefined ? pickedFiles(files ?? [], referrer) : filesAt(toFolder(root), [], signal);
}

/** Resolves an address as `fetch` does, in a page or a worker. */
const toUrl = (address: string | URL): URL => new URL(new Request(address).url);
const toFolder = (address: string | URL): URL => new URL(toUrl(address).href.replace(/\/?$/, '/'));
