// What loading does on every platform, once that has opened the input.
import { keysOf } from '../check/keys.js';
import type { Files, OpenFile } from './files.js';
import { type ModelOptions, modelKeys, readModel } from './model.js';
import { type ModelChoices, modelChoices } from './model-options.js';

/** One object may serve `loadModel`, `loadScene` and `parseScene`, in Node and in a browser, so all take the same. */
export const loadKeys = { ...modelKeys, ...keysOf('root', 'onFile', 'signal', 'limits') };

/** An open file, or bytes or text that were given as they are. */
type Opened<Content> = { bytes: Content; name?: string; files: Files };

export function modelFrom(
  { bytes, name, files }: Opened<Uint8Array | ArrayBuffer>,
  options: Omit<ModelOptions, 'files'>,
) {
  const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  return readModel(view, { ...modelChoices(options), name, format: options.format, files });
}

/** The reader's code loads while the file is being opened. */
export async function sceneFrom(opening: Opened<string | Uint8Array> | Promise<OpenFile>, options: ModelChoices) {
  const [{ bytes, name, files }, { readScene }] = await Promise.all([opening, import('./scene-file/read-scene.js')]);
  return readScene(bytes, { ...modelChoices(options), name, files });
}
