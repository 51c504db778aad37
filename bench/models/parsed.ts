import type { BufferGeometry, Mesh, Object3D } from 'three';

export interface Parsed {
  seconds: number;
  triangles: number;
  /** The sum of the distances of all corners from the origin. */
  checksum: number;
}

export type Parser = (bytes: Uint8Array<ArrayBuffer>, name: string) => Promise<Arrays>;
type Arrays = { vertices: ArrayLike<number>; indices?: ArrayLike<number> };

export const geometryOf = (root: Object3D): BufferGeometry =>
  (root.getObjectByProperty('isMesh', true) as Mesh).geometry;

export const arraysOf = (geometry: BufferGeometry): Arrays => ({
  vertices: geometry.getAttribute('position').array,
  indices: geometry.index?.array,
});

export const meshrayParser =
  ({ readModel }: Pick<typeof import('../../src/index.js'), 'readModel'>): Parser =>
  async (bytes, name) => {
    const [mesh] = (await readModel(bytes, { name })).meshes;
    return { vertices: mesh.vertices, indices: mesh.triangleIndices };
  };

export async function timeParser(parser: Parser, bytes: Uint8Array<ArrayBuffer>, name: string): Promise<Parsed> {
  const start = performance.now();
  const { vertices, indices } = await parser(bytes, name);
  const seconds = (performance.now() - start) / 1000;
  const corners = indices?.length ?? vertices.length / 3;
  let checksum = 0;
  for (let corner = 0; corner < corners; corner++) {
    const at = 3 * (indices?.[corner] ?? corner);
    checksum += Math.sqrt(vertices[at] ** 2 + vertices[at + 1] ** 2 + vertices[at + 2] ** 2);
  }
  return { seconds, triangles: corners / 3, checksum };
}
