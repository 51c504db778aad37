import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { type Mesh, meshray } from './meshray.js';
import { binaryPly, binaryStl, glb, obj, pointPly, textPly, textStl, threeMf, xyz, zip } from './model-files.js';
import { workFile, workPath } from './work.js';

/** A closed, lumpy ring of about this many triangles, with shared vertices and no normals, as a scan has. */
export function lumpyRing(triangleCount: number): Mesh {
  const sides = Math.round(Math.sqrt(triangleCount / 4));
  const segments = Math.round(triangleCount / 2 / sides);
  const vertices = new Float64Array(segments * sides * 3);
  const triangles = new Uint32Array(segments * sides * 6);
  const vertexAt = (segment: number, side: number): number => (segment % segments) * sides + (side % sides);
  for (let segment = 0; segment < segments; segment++) {
    for (let side = 0; side < sides; side++) {
      const [around, across] = [(2 * Math.PI * segment) / segments, (2 * Math.PI * side) / sides];
      const tube = 0.4 + 0.05 * Math.sin(13 * around) * Math.sin(7 * across);
      const reach = 1 + tube * Math.cos(across);
      const [here, next] = [vertexAt(segment, side), vertexAt(segment + 1, side + 1)];
      vertices.set([reach * Math.cos(around), tube * Math.sin(across), -reach * Math.sin(around)], here * 3);
      triangles.set([here, vertexAt(segment + 1, side), next, here, next, vertexAt(segment, side + 1)], here * 6);
    }
  }
  return new meshray.Mesh({ vertices, triangles });
}

export const modelFormats = {
  OBJ: { ending: 'text.obj', write: obj },
  'text PLY': { ending: 'text.ply', write: textPly },
  'binary PLY': { ending: 'binary.ply', write: binaryPly },
  'text STL': { ending: 'text.stl', write: textStl },
  'binary STL': { ending: 'binary.stl', write: binaryStl },
  GLB: { ending: 'binary.glb', write: glb },
  '3MF': { ending: 'plain.3mf', write: threeMf },
  'painted 3MF': { ending: 'painted.3mf', write: (mesh: Mesh) => threeMf(mesh, { isPainted: true }) },
  'PLY of points': { ending: 'points.ply', write: pointPly },
  XYZ: { ending: 'points.xyz', write: xyz },
  'gzipped STL': { ending: 'binary.stl.gz', write: (mesh: Mesh) => gzipSync(binaryStl(mesh)) },
  'zipped OBJ': { ending: 'obj.zip', write: (mesh: Mesh) => zip({ 'ring.obj': obj(mesh) }) },
};

export type FormatName = keyof typeof modelFormats;

/** The path of a file that holds `lumpyRing`. It is kept for later runs. */
export async function ringFile(format: FormatName, triangleCount: number): Promise<string> {
  const { ending, write } = modelFormats[format];
  const name = `rings/${triangleCount}-${ending}`;
  return existsSync(workPath(name)) ? workPath(name) : workFile(name, await write(lumpyRing(triangleCount)));
}
