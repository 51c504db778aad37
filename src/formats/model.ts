import { cached } from '../cached.js';
import { checkKeys, keysOf } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import type { Rig } from '../scene/animation/rig/rig.js';
import { type Inventory, inventories } from '../scene/inventory.js';
import { eachObject } from '../scene/object.js';
import type { Scene } from '../scene/scene.js';
import { applyChoices } from './choices/apply-choices.js';
import { type Files, noFiles, type OpenFile } from './files.js';
import { chooseFormat, isArchive, type ModelFormat } from './model-formats.js';
import { type ModelChoices, modelChoices, withSmoothing } from './model-options.js';
import { toModelScene } from './model-scene.js';
import { nonFiniteWarning } from './non-finite.js';
import { reviewModel } from './review-model.js';
import { pixelSource, TextureOpener } from './texture-opener.js';

export interface ModelOptions extends ModelChoices {
  /** The file's name or path, for messages. Its extension gives the format, if its content doesn't. */
  name?: string;
  format?: ModelFormat;
  /** Opens the materials, textures and buffers that the model names. */
  files?: Files;
}

export const modelKeys = keysOf('name', 'format', 'files', 'smooth', 'variant', 'clip', 'camera', 'lights', 'entry');

/**
 * Reads a model into a scene that is ready to render: it has a pale background and casts a shadow on the ground.
 *
 * @example
 * const bytes = new Uint8Array(await file.arrayBuffer());
 * const frame = await render(await readModel(bytes, { name: file.name }));
 */
export async function readModel(bytes: Uint8Array, options: ModelOptions = {}): Promise<Scene> {
  checkKeys(options, modelKeys);
  const { name = 'model', files = noFiles, format } = options;
  const choices = modelChoices(options);
  const scene = await openModel({ bytes, name, files }, { ...choices, format });
  await applyChoices(scene, choices, name);
  reviewModel(scene, name);
  return scene;
}

/** Reads a model, and leaves the clip, camera and lights to the caller. `fallbackVariant` serves if it lacks `variant`. */
export async function openModel(
  file: OpenFile,
  { format, fallbackVariant, ...choices }: ModelChoices & { format?: ModelFormat; fallbackVariant?: string },
  textures = new TextureOpener(),
): Promise<Scene> {
  const isPacked = choices.entry !== undefined || isArchive(file.bytes, file.name);
  const { bytes, name, files } = isPacked ? await (await import('./unpack.js')).unpack(file, choices.entry) : file;
  if (bytes.length === 0) throw new MeshrayError(`${name}: the file is empty`);
  const { up: usualUp, load } = chooseFormat(bytes, name, format);
  let up: Scene['up'] = usualUp;
  const warnings = new Set<string>();
  const read = await load();
  const warn = (message: string) => void warnings.add(message);
  const inventory: Inventory = { variants: [], cameras: [], lights: [] };
  let rig: Rig | undefined;
  let texturePixels = 0;
  let nonFiniteFaces = 0;
  // Texture coordinates point into the pixels as they are stored, whichever way up Exif says to show them.
  const asStored = { upright: false, warn };
  async function countImage(imageBytes: Uint8Array, imageName: string) {
    const image = await (await import('./image.js')).openImage(imageBytes, imageName);
    checkLimit('modelTexturePixels', texturePixels + image.pixels, `pixels in the textures up to ${imageName}`);
    texturePixels += image.pixels;
    return image;
  }
  const objects = await read({
    name,
    files,
    // A plain view keeps the readers' loops on one kind of array, since Node's Buffer is another.
    bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
    wantedVariants: [choices.variant, fallbackVariant].filter((variant) => variant !== undefined),
    inventory,
    useRig(found) {
      rig = found;
    },
    setUp(axis) {
      up = axis;
    },
    setUnit(unit, fileUnit = unit) {
      inventory.units = unit === undefined ? undefined : { unit, fileUnit: fileUnit ?? null };
    },
    warn,
    leaveOut: (what) => warn(`${name}: left out: ${what}`),
    skipNonFinite(faceCount) {
      nonFiniteFaces += faceCount;
    },
    decodeImage: async (...file) => (await countImage(...file)).decode(asStored),
    openTexture: async (...file) => textures.open(await countImage(...file), asStored),
    withPixels: pixelSource(warn),
  });
  if (nonFiniteFaces > 0) warn(nonFiniteWarning(name, nonFiniteFaces, objects.length === 0));
  if (objects.length === 0) {
    throw new MeshrayError(`${name}: it has no triangles or point cloud. Lines are not drawn: export it with faces`);
  }
  const smoothed = cached((mesh: Mesh) => withSmoothing(mesh, choices));
  for (const object of eachObject(objects)) if (object.mesh) object.mesh = smoothed(object.mesh);
  if (rig) (await import('../scene/animation/rig/attach-rig.js')).attachRig(rig, name);
  inventory.name = name.split(/[\\/]/).pop();
  inventories.set(objects, inventory);
  if (inventory.lights.length > 0 && !choices.lights) {
    warn(`${name}: left out: its own lights. Use them with --lights file (lights in the library)`);
  }
  return toModelScene(objects, up, [...warnings]);
}
