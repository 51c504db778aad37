import type { Geometry } from '../geometry.js';

/** One geometry from several. Where a piece lacks an array that others have, it gets zeros, or white. */
export function join(pieces: Geometry[]): Geometry {
  if (pieces.length === 1) return pieces[0];
  const total = (key: 'vertices' | 'triangles') => pieces.reduce((sum, piece) => sum + piece[key].length, 0);
  const vertexCount = total('vertices') / 3;
  const some = (key: keyof Geometry) => pieces.some((piece) => piece[key]) || undefined;
  const whole: Geometry = {
    vertices: new Float64Array(3 * vertexCount),
    triangles: new Uint32Array(total('triangles')),
    normals: some('normals') && new Float64Array(3 * vertexCount),
    tangents: some('tangents') && new Float32Array(4 * vertexCount),
    textureCoords: some('textureCoords') && new Float32Array(2 * vertexCount),
    secondTextureCoords: some('secondTextureCoords') && new Float32Array(2 * vertexCount),
    colors: some('colors') && new Float32Array(4 * vertexCount).fill(1),
  };
  let [vertex, corner] = [0, 0];
  for (const piece of pieces) {
    for (const key of ['vertices', 'normals', 'tangents', 'textureCoords', 'secondTextureCoords', 'colors'] as const) {
      const [from, to] = [piece[key], whole[key]];
      if (from && to) to.set(from, (vertex * to.length) / vertexCount);
    }
    for (let i = 0; i < piece.triangles.length; i++) whole.triangles[corner++] = vertex + piece.triangles[i];
    vertex += piece.vertices.length / 3;
  }
  return whole;
}
