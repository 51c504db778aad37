import { checkKeys, keysOf } from '../check/keys.js';
import type { MeshData } from './mesh-data.js';

const meshKeys = keysOf(
  'vertices',
  'triangles',
  'smooth',
  'smoothingGroups',
  'normals',
  'normalIndices',
  'textureCoords',
  'secondTextureCoords',
  'textureIndices',
  'colors',
  'parts',
  'isRoom',
);

export function checkMeshKeys(data: MeshData): void {
  checkKeys(data, meshKeys);
}
