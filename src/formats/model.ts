import { MeshrayError } from '../error.js';
import type { Scene } from '../scene/scene.js';
import type { Files } from './files.js';

export type ModelFormat = 'obj' | 'stl' | 'ply' | 'gltf' | 'glb';

export function isModelName(path: string): boolean {
  return /\.(obj|stl|ply|gltf|glb)$/i.test(path);
}

export async function readModel(
  _bytes: Uint8Array,
  options: { name?: string; format?: ModelFormat; files?: Files } = {},
): Promise<Scene> {
  throw new MeshrayError(`${options.name ?? 'model'}: no reader for this format`);
}
