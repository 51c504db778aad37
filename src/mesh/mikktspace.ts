// MikkTSpace (Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008): the tangents that normal maps are baked
// against, and that glTF asks for. Each is the angle-weighted mean of ∂position/∂u round a vertex, which is split at
// creases, at seams and between mirrored islands. Unlike the original, this also joins fans that touch at only a vertex.
import type { Part } from './mesh-data.js';
import { normalizeTangents } from './vectors.js';
import { type Corners, weldCorners } from './weld-corners.js';

/** Makes tangents for `parts`, as glTF stores them, and writes which is each corner's to `indices`. */
export function mikkTSpace(corners: Corners, parts: readonly Part[], indices: Uint32Array): Float32Array {
  const sums = new TangentSums(corners, indices, weldCorners(corners, parts, indices));
  for (const { start, count } of parts) sums.addTriangles(start, start + count);
  return sums.finish();
}

class TangentSums {
  private readonly sums: Float32Array;
  /** For a vertex between mirrored islands, the entry for its other sign. */
  private readonly twins: Int32Array;

  constructor(
    private readonly corners: Corners,
    private readonly indices: Uint32Array,
    private count: number,
  ) {
    this.sums = new Float32Array(8 * count);
    this.twins = new Int32Array(count);
  }

  addTriangles(start: number, end: number): void {
    const { sums, indices } = this;
    const { values: points, indices: pointOf } = this.corners.positions;
    const { values: normals, indices: normalOf } = this.corners.normals;
    const { values: uvs, indices: uvOf } = this.corners.coords;
    for (let first = 3 * start; first < 3 * end; first += 3) {
      const a = 3 * pointOf[first];
      const b = 3 * pointOf[first + 1];
      const c = 3 * pointOf[first + 2];
      // The edges that leave and reach the corner in hand.
      let outX = points[b] - points[a];
      let outY = points[b + 1] - points[a + 1];
      let outZ = points[b + 2] - points[a + 2];
      let inX = points[a] - points[c];
      let inY = points[a + 1] - points[c + 1];
      let inZ = points[a + 2] - points[c + 2];
      const uvA = 2 * uvOf[first];
      const uvB = 2 * uvOf[first + 1];
      const uvC = 2 * uvOf[first + 2];
      const outV = uvs[uvB + 1] - uvs[uvA + 1];
      const inV = uvs[uvA + 1] - uvs[uvC + 1];
      const area = (uvs[uvB] - uvs[uvA]) * inV - (uvs[uvA] - uvs[uvC]) * outV;
      // With no area in the texture, a triangle takes its neighbours' tangents.
      if (area === 0) continue;
      const sign = area > 0 ? 1 : -1;
      const x = sign * (inV * outX - outV * inX);
      const y = sign * (inV * outY - outV * inY);
      const z = sign * (inV * outZ - outV * inZ);

      for (let corner = first; corner < first + 3; corner++) {
        const normalX = normals[3 * normalOf[corner]];
        const normalY = normals[3 * normalOf[corner] + 1];
        const normalZ = normals[3 * normalOf[corner] + 2];
        // The tangent and both edges are projected onto the vertex's tangent plane.
        const rise = normalX * x + normalY * y + normalZ * z;
        const outRise = normalX * outX + normalY * outY + normalZ * outZ;
        const inRise = normalX * inX + normalY * inY + normalZ * inZ;
        const outSquared = outX * outX + outY * outY + outZ * outZ - outRise * outRise;
        const inSquared = inX * inX + inY * inY + inZ * inZ - inRise * inRise;
        const cosine = (outRise * inRise - outX * inX - outY * inY - outZ * inZ) / Math.sqrt(outSquared * inSquared);
        const weight = acos(cosine) / Math.sqrt(x * x + y * y + z * z - rise * rise);
        if (sums[4 * indices[corner] + 3] === -sign) this.split(corner);
        const at = 4 * indices[corner];
        sums[at + 3] = sign;
        if (weight < Infinity) {
          sums[at] += weight * (x - rise * normalX);
          sums[at + 1] += weight * (y - rise * normalY);
          sums[at + 2] += weight * (z - rise * normalZ);
        }

        // The three edges add up to nothing.
        const nextX = -inX - outX;
        const nextY = -inY - outY;
        const nextZ = -inZ - outZ;
        inX = outX;
        inY = outY;
        inZ = outZ;
        outX = nextX;
        outY = nextY;
        outZ = nextZ;
      }
    }
  }

  finish(): Float32Array {
    const tangents = this.sums.slice(0, 4 * this.count);
    normalizeTangents(tangents);
    return tangents;
  }

  private split(corner: number): void {
    const vertex = this.indices[corner];
    this.twins[vertex] ||= this.count++;
    this.indices[corner] = this.twins[vertex];
  }
}

/** Within 7e-5 (Abramowitz and Stegun, 4.4.45), and several times quicker than `Math.acos`. */
function acos(cosine: number): number {
  const x = Math.abs(cosine);
  const angle = Math.sqrt(x < 1 ? 1 - x : 0) * (1.5707288 + x * (-0.2121144 + x * (0.074261 - x * 0.0187293)));
  return cosine < 0 ? Math.PI - angle : angle;
}
