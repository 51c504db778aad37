import { dot, plus, times } from '../../maths/vector.js';
import { middleOf } from '../../mesh/bounds.js';
import type { Mesh, Part } from '../../mesh/mesh.js';
import type { Vector } from '../snapshot.js';

/** The triangles of some parts of a mesh that have an area, and how that area is spread. */
export interface DrawnTriangles {
  count: number;
  /** 1 for each of those triangles, and for each of their vertices. */
  triangleMask: Uint8Array;
  vertexMask: Uint8Array;
  /** Their areas as projected along x, y and z, summed. */
  projectedAreas: Vector;
  /** The mean of the area's position, and the variance of its distance from there. */
  centroid: Vector;
  variance: number;
}

/** Three points in a line, once a file has rounded them, make a needle up to this share as wide as it is long. */
const ROUNDING = 1e-6;
/** V8 compiles a function that is called often sooner, and better, than one long loop. */
const BATCH = 256;

export function findDrawnTriangles(mesh: Mesh, parts: readonly Part[]): DrawnTriangles {
  const scan = new Scan(mesh, parts, ROUNDING);
  // A mesh that is mostly needles is a very fine one, and no accident.
  return (scan.needles > scan.count ? new Scan(mesh, parts, 0) : scan).finish();
}

/** One pass with no square root, since every triangle of every model goes through it. */
class Scan {
  count = 0;
  needles = 0;
  private readonly vertices: Float64Array;
  private readonly triangles: Uint32Array;
  private readonly triangleMask: Uint8Array;
  private readonly vertexMask: Uint8Array;
  /** Moments about a point nearby lose nothing for a mesh that is far from the scene's origin. */
  private readonly origin: Float64Array;
  /** Twice the three projected areas; then the three first moments and the second, weighted by their sum. */
  private readonly sums = new Float64Array(7);

  constructor(mesh: Mesh, parts: readonly Part[], minAspect: number) {
    this.vertices = mesh.vertices;
    this.triangles = mesh.triangleIndices;
    this.triangleMask = new Uint8Array(mesh.triangleCount);
    this.vertexMask = new Uint8Array(mesh.vertexCount);
    this.origin = new Float64Array(middleOf(mesh.bounds));
    for (const { start, count } of parts) {
      for (let done = 0; done < count; done += BATCH)
        this.add(start + done, start + Math.min(count, done + BATCH), minAspect);
    }
  }

  finish(): DrawnTriangles {
    const { count, triangleMask, vertexMask, origin, sums } = this;
    const total = sums[0] + sums[1] + sums[2];
    const offset = times([sums[3], sums[4], sums[5]], 1 / total);
    return {
      count,
      triangleMask,
      vertexMask,
      projectedAreas: [sums[0] / 2, sums[1] / 2, sums[2] / 2],
      centroid: plus([origin[0], origin[1], origin[2]], offset),
      variance: sums[6] / total - dot(offset, offset),
    };
  }

  private add(start: number, end: number, minAspect: number): void {
    const { vertices, triangles, triangleMask, vertexMask, origin, sums } = this;
    for (let triangle = start; triangle < end; triangle++) {
      const a = triangles[3 * triangle];
      const b = triangles[3 * triangle + 1];
      const c = triangles[3 * triangle + 2];
      const aX = vertices[3 * a];
      const aY = vertices[3 * a + 1];
      const aZ = vertices[3 * a + 2];
      const abX = vertices[3 * b] - aX;
      const abY = vertices[3 * b + 1] - aY;
      const abZ = vertices[3 * b + 2] - aZ;
      const acX = vertices[3 * c] - aX;
      const acY = vertices[3 * c + 1] - aY;
      const acZ = vertices[3 * c + 2] - aZ;
      const alongX = Math.abs(abY * acZ - abZ * acY);
      const alongY = Math.abs(abZ * acX - abX * acZ);
      const alongZ = Math.abs(abX * acY - abY * acX);
      const weight = alongX + alongY + alongZ;
      if (!(weight > minAspect * (abX * abX + abY * abY + abZ * abZ + acX * acX + acY * acY + acZ * acZ))) {
        if (weight > 0) this.needles++;
        continue;
      }
      triangleMask[triangle] = vertexMask[a] = vertexMask[b] = vertexMask[c] = 1;
      this.count++;
      const x = aX - origin[0];
      const y = aY - origin[1];
      const z = aZ - origin[2];
      sums[0] += alongX;
      sums[1] += alongY;
      sums[2] += alongZ;
      sums[3] += weight * x;
      sums[4] += weight * y;
      sums[5] += weight * z;
      sums[6] += weight * (x * x + y * y + z * z);
    }
  }
}
