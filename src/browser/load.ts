import './codecs.js';
import type { Files, OpenFile } from '../formats/files.js';
import { type ModelFormat, readModel } from '../formats/model.js';
import type { Scene } from '../scene/scene.js';
import { filesAt, openBlob, openUrl, pickedFiles } from './files.js';

export interface LoadOptions {
  /** The URL of one more folder that side files may be fetched from. Bytes and text find theirs in it. */
  root?: string | URL;
  /** The side files of a `File`, bytes or text, as a file picker or a drop gives them. */
  files?: Iterable<File>;
}

/**
 * Reads an OBJ, STL, PLY or glTF model from a URL, a `File` or bytes.
 *
 * @example
 * const part = await loadModel('/models/part.glb');
 * const files = [...event.dataTransfer.files];
 * const dropped = await loadModel(files.find((file) => isModelName(file.name)), { files });
 */
export async function loadModel(
  source: string | URL | Blob | Uint8Array | ArrayBuffer,
  { format, ...options }: LoadOptions & { format?: ModelFormat } = {},
): Promise<Scene> {
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
    const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
    return readModel(bytes, { format, files: sideFiles(options) });
  }
  const { bytes, name, files } = await open(source, options);
  return readModel(bytes, { name, format, files });
}

/**
 * Reads a scene file from a URL or a `File`.
 *
 * @example
 * const frame = await render(await loadScene('/scenes/donut.json'));
 */
export async function loadScene(source: string | URL | Blob, options: LoadOptions = {}): Promise<Scene> {
  const [{ bytes, name, files }, { readScene }] = await Promise.all([open(source, options), importSceneReader()]);
  return readScene(bytes, { name, files });
}

/**
 * Reads a scene from its text. It reads no files unless `files` or `root` is given.
 *
 * @example
 * const scene = await parseScene('{ "objects": [{ "shape": "torus" }] }');
 */
export async function parseScene(
  text: string | Uint8Array,
  { name, ...options }: LoadOptions & { name?: string } = {},
): Promise<Scene> {
  const { readScene } = await importSceneReader();
  return readScene(text, { name, files: sideFiles(options) });
}

const importSceneReader = () => import('../formats/scene-file/read-scene.js');

function open(source: string | URL | Blob, options: LoadOptions): Promise<OpenFile> {
  if (source instanceof Blob) return openBlob(source, sideFiles(options));
  return openUrl(toUrl(source), options.root === undefined ? [] : [toFolder(options.root)]);
}

function sideFiles({ files, root }: LoadOptions): Files {
  return files || root === undefined ? pickedFiles(files ?? []) : filesAt(toFolder(root), []);
}

/** Resolves an address as `fetch` does, in a page or a worker. */
const toUrl = (address: string | URL): URL => new URL(new Request(address).url);
const toFolder = (address: string | URL): URL => new URL(toUrl(address).href.replace(/\/?$/, '/'));
