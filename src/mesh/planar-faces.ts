import { toRadians } from '../maths/vector.js';
import { triangleNormals } from './facet.js';
import { findTwins, nextCorner, triangleOf } from './half-edges.js';
import { dotAt } from './vectors.js';
import type { Welded } from './weld.js';

/** Triangles that bend by less than this lie in one plane. */
export const coplanarCosine = Math.cos(toRadians(0.1));

/** A mesh as its author saw it: polygons, each the triangles that are joined in one plane, and the borders between. */
export class PlanarFaces {
  count = 0;
  readonly faceOf: Int32Array;
  readonly normals: Float64Array;
  readonly areas: Float64Array;
  readonly longestEdges: Float32Array;
  /** Face f holds `#triangles[triangleStarts[f]]` up to the next face's start. Its borders are listed likewise. */
  readonly #triangleStarts: Uint32Array;
  readonly #triangles: Uint32Array;
  readonly borderStarts: Uint32Array;
  /** For each border: the face beyond it, and its length. */
  readonly neighbours: Uint32Array;
  readonly borderLengths: Float32Array;
  /** For each half-edge, its border, or −1 inside a face and at a rim. */
  readonly borderOf: Int32Array;

  constructor({ vertices, triangles, corners, pointCount }: Welded) {
    const count = triangles.length / 3;
    const areas = new Float64Array(count);
    const normals = triangleNormals(vertices, triangles, areas);
    const twins = findTwins(corners, pointCount, normals);
    this.faceOf = new Int32Array(count).fill(-1);
    this.normals = new Float64Array(triangles.length);
    this.areas = new Float64Array(count);
    this.longestEdges = new Float32Array(count);
    this.#triangleStarts = new Uint32Array(count + 1);
    this.#triangles = new Uint32Array(count);
    this.borderStarts = new Uint32Array(count + 1);
    this.neighbours = new Uint32Array(triangles.length);
    this.borderLengths = new Float32Array(triangles.length);
    this.borderOf = new Int32Array(triangles.length).fill(-1);
    for (let seed = 0; seed < count; seed++) if (this.faceOf[seed] < 0) this.#flood(seed, normals, areas, twins);
    this.#findBorders(vertices, triangles, twins);
  }

  isPolygon(face: number): boolean {
    return this.#triangleStarts[face + 1] - this.#triangleStarts[face] > 1;
  }

  cosineBetween(a: number, b: number): number {
    return dotAt(this.normals, a, this.normals, b);
  }

  /** Each triangle is compared with the first, so that a fine curve doesn't pass for a plane step by step. */
  #flood(seed: number, normals: Float64Array, areas: Float64Array, twins: Int32Array): void {
    const { faceOf } = this;
    const queue = this.#triangles;
    const face = this.count++;
    let end = this.#triangleStarts[face];
    queue[end++] = seed;
    faceOf[seed] = face;
    for (let axis = 0; axis < 3; axis++) this.normals[3 * face + axis] = normals[3 * seed + axis];
    for (let at = end - 1; at < end; at++) {
      this.areas[face] += areas[queue[at]];
      for (let edge = 3 * queue[at]; edge < 3 * queue[at] + 3; edge++) {
        const other = triangleOf(twins[edge]);
        if (twins[edge] < 0 || faceOf[other] >= 0 || dotAt(normals, seed, normals, other) < coplanarCosine) continue;
        faceOf[other] = face;
        queue[end++] = other;
      }
    }
    this.#triangleStarts[face + 1] = end;
  }

  #findBorders(vertices: Float64Array, triangles: Uint32Array, twins: Int32Array): void {
    const borderWith = new Int32Array(this.count).fill(-1);
    let borders = 0;
    for (let face = 0; face < this.count; face++) {
      for (let at = this.#triangleStarts[face]; at < this.#triangleStarts[face + 1]; at++) {
        for (let edge = 3 * this.#triangles[at]; edge < 3 * this.#triangles[at] + 3; edge++) {
          const length = Math.sqrt(squaredEdgeLength(vertices, triangles, edge));
          if (length > this.longestEdges[face]) this.longestEdges[face] = length;
          const other = twins[edge] < 0 ? face : this.faceOf[triangleOf(twins[edge])];
          if (other === face) continue;
          if (borderWith[other] < this.borderStarts[face]) borderWith[other] = borders++;
          this.borderOf[edge] = borderWith[other];
          this.neighbours[borderWith[other]] = other;
          this.borderLengths[borderWith[other]] += length;
        }
      }
      this.borderStarts[face + 1] = borders;
    }
  }
}

export function squaredEdgeLength(vertices: Float64Array, triangles: Uint32Array, edge: number): number {
  const from = 3 * triangles[edge];
  const to = 3 * triangles[nextCorner(edge)];
  const x = vertices[to] - vertices[from];
  const y = vertices[to + 1] - vertices[from + 1];
  const z = vertices[to + 2] - vertices[from + 2];
  return x * x + y * y + z * z;
}
