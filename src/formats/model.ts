import { checkKeys } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import { Scene } from '../scene/scene.js';
import { reviewFile } from '../scene/take-snapshot.js';
import { hasText } from './bytes.js';
import { type Files, noFiles } from './files.js';
import { modelKeys } from './load-keys.js';
import type { ModelReader } from './model-source.js';

interface Format {
  up: 'y' | 'z';
  load(): Promise<ModelReader>;
}

const gltf: Format = { up: 'y', load: async () => (await import('./gltf/read-gltf.js')).readGltf };

/** Each format by its extension. A reader is loaded when it is first needed. */
const formats = {
  obj: { up: 'y', load: async () => (await import('./obj/read-obj.js')).readObj },
  stl: { up: 'z', load: async () => (await import('./stl.js')).readStl },
  ply: { up: 'y', load: async () => (await import('./ply/read-ply.js')).readPly },
  gltf,
  glb: gltf,
} satisfies Record<string, Format>;

export type ModelFormat = keyof typeof formats;

export interface ModelOptions {
  /** The file's name or path, for messages. Its extension gives the format. */
  name?: string;
  format?: ModelFormat;
  /** Opens the materials, textures and buffers that the model names. */
  files?: Files;
}

/** Pale, but far enough from white that a white model still stands out. */
const background = '#dde1e8';

export function isModelName(path: string): boolean {
  return path.includes('.') && Object.hasOwn(formats, extension(path));
}

/**
 * Reads a model into a scene that is ready to render: it has a pale background and casts a shadow on the ground.
 *
 * @example
 * const bytes = new Uint8Array(await file.arrayBuffer());
 * const frame = await render(await readModel(bytes, { name: file.name }));
 */
export async function readModel(bytes: Uint8Array, options: ModelOptions = {}): Promise<Scene> {
  checkKeys(options, modelKeys);
  const { name = 'model', files = noFiles } = options;
  if (bytes.length === 0) throw new MeshrayError(`${name}: the file is empty`);
  if (hasText(bytes, 'version https://git-lfs')) {
    throw new MeshrayError(`${name}: this is a Git LFS pointer, not the model. Fetch it with "git lfs pull"`);
  }
  const { up, load } = chooseFormat(bytes, name, options.format);
  const warnings = new Set<string>();
  const read = await load();
  let texturePixels = 0;
  const objects = await read({
    name,
    files,
    // A plain view keeps the readers' loops on one kind of array, since Node's Buffer is another.
    bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
    warn: (message) => warnings.add(message),
    async decodeImage(imageBytes, imageName) {
      const image = (await import('./image.js')).openImage(imageBytes, imageName);
      checkLimit('modelTexturePixels', texturePixels + image.pixels, `pixels in the textures up to ${imageName}`);
      texturePixels += image.pixels;
      return image.decode();
    },
  });
  if (objects.length === 0) {
    throw new MeshrayError(`${name}: it has no triangles. Points and lines are not drawn: export it with faces`);
  }
  const scene = new Scene({ objects, up, background, render: { ground: true } });
  scene.warnings = [...warnings];
  reviewFile(scene, name);
  return scene;
}

function chooseFormat(bytes: Uint8Array, name: string, given?: string): Format {
  const signed = hasText(bytes, 'glTF') ? 'glb' : hasText(bytes, 'ply') ? 'ply' : '';
  const format = given?.toLowerCase() ?? (isModelName(name) ? extension(name) : signed);
  if (Object.hasOwn(formats, format)) return formats[format as ModelFormat];
  const known = Object.keys(formats).join(', ');
  throw new MeshrayError(`${name}: unknown model format. Its extension, or the format option, must be one of ${known}`);
}

function extension(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1).toLowerCase();
}
