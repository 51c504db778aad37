import { checkKeys, keysOf } from '../check/keys.js';
import { MeshrayError } from '../error.js';
import { alreadyChecked } from './mesh-data.js';

export interface UpdateOptions<Mesh> {
  /** Keeps the normals and tangents that were given, with whatever has since been written to them. */
  keepNormals?: boolean;
  /** A clone from before the mesh was deformed. Its BVH and its creases are refitted, which is far quicker. */
  rest?: Mesh;
  /** For a mesh that has only just been made. */
  [alreadyChecked]?: true;
}

const updateKeys = keysOf('keepNormals', 'rest');

export function checkUpdate<Mesh extends { triangleIndices: Uint32Array }>(mesh: Mesh, options: UpdateOptions<Mesh>) {
  checkKeys(options, updateKeys);
  const { rest } = options;
  if (rest === undefined || (rest !== mesh && rest?.triangleIndices === mesh.triangleIndices)) return options;
  throw new MeshrayError('rest must be a clone of this mesh, with the same triangles. Make it with mesh.clone()');
}
