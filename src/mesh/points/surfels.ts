// Points become triangles, so that they are traced, lit and shaded as any mesh is. Those that lie on a surface become
// overlapping discs in its plane (Pfister et al., "Surfels", 2000), and a few scattered ones become beads.
import { vec3 } from 'gl-matrix';
import { measureBounds } from '../bounds.js';
import { Mesh } from '../mesh.js';
import { alreadyChecked } from '../mesh-data.js';
import { pointClouds } from '../point-clouds.js';
import { weld } from '../weld.js';
import { findNeighborhoods } from './neighborhoods.js';

export interface PointCloud {
  vertices: Float64Array;
  /** They may be zero or NaN. */
  normals?: Float64Array;
  colors?: Float32Array;
  textureCoords?: Float32Array;
}

/** What stands for one point, at a spacing of 1. Its corners' mean is the origin. */
interface Glyph {
  corners: number[][];
  triangles: number[];
}

/** Discs of this area leave few gaps even among points that fell at random. */
const DISC_AREA = 4;

function disc(sides: number): Glyph {
  const angle = (2 * Math.PI) / sides;
  const radius = Math.sqrt((2 * DISC_AREA) / (sides * Math.sin(angle)));
  return {
    corners: Array.from({ length: sides }, (_, i) => [radius * Math.cos(i * angle), radius * Math.sin(i * angle), 0]),
    triangles: Array.from({ length: sides - 2 }, (_, i) => [0, i + 1, i + 2]).flat(),
  };
}

/** An icosahedron: two poles, and between them a zigzag ring of ten corners. */
function bead(): Glyph {
  const ring = Array.from({ length: 10 }, (_, i) => i);
  const [level, height] = [2 / Math.sqrt(5), 1 / Math.sqrt(5)];
  const onRing = (i: number) => [
    level * Math.cos((i * Math.PI) / 5),
    level * Math.sin((i * Math.PI) / 5),
    i % 2 ? -height : height,
  ];
  const facesFrom = (a: number, b: number, c: number) => (a % 2 ? [a, c, b, c, a, 11] : [a, b, c, a, c, 10]);
  return {
    corners: [...ring.map(onRing), [0, 0, 1], [0, 0, -1]].map((corner) => corner.map((value) => value / 2)),
    triangles: ring.flatMap((i) => facesFrom(i, (i + 1) % 10, (i + 2) % 10)),
  };
}

const [MIN_SURFACE_POINTS, MAX_BEADS, MAX_HEXAGONS] = [500, 100_000, 400_000];
/** A bead's greatest width, as a share of the cloud's. */
const MAX_BEAD_WIDTH = 0.02;

/** `shown` lists the points to draw, of which there must be some, all finite. */
export function toSurfels(cloud: PointCloud, shown: Uint32Array): Mesh {
  const order = distinctPoints(cloud.vertices, shown);
  const count = order.length;
  const { stride, normals, spacings, flatShare } = findNeighborhoods(cloud.vertices, order);
  const isBeads = count < MIN_SURFACE_POINTS || (flatShare < 0.5 && count <= MAX_BEADS);
  const glyph = isBeads ? bead() : disc(count <= MAX_HEXAGONS ? 6 : 3);
  const { min, max } = measureBounds(cloud.vertices, order);
  const maxSize = isBeads ? MAX_BEAD_WIDTH * (vec3.distance(min, max) || 1) : Infinity;

  const corners = Float64Array.from(glyph.corners.flat());
  const vertices = new Float64Array(count * corners.length);
  const [normal, across, down] = [0, 1, 2].map(() => new Float64Array(3));
  for (let i = 0, to = 0; i < count; i++) {
    const at = 3 * order[i];
    const neighborhood = Math.floor(i / stride);
    const size = Math.min(spacings[neighborhood] || maxSize, maxSize);
    if (isBeads) vec3.set(normal, 0, 0, 1);
    else if (!readUnit(normal, cloud.normals, at)) readUnit(normal, normals, 3 * neighborhood);
    vec3.normalize(
      across,
      Math.abs(normal[2]) > 0.5
        ? vec3.set(across, normal[2], 0, -normal[0])
        : vec3.set(across, -normal[1], normal[0], 0),
    );
    vec3.cross(down, normal, across);
    for (let corner = 0; corner < corners.length; corner += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const offset =
          across[axis] * corners[corner] + down[axis] * corners[corner + 1] + normal[axis] * corners[corner + 2];
        vertices[to++] = cloud.vertices[at + axis] + size * offset;
      }
    }
  }

  const cornerCount = glyph.corners.length;
  const triangles = new Uint32Array(count * glyph.triangles.length);
  for (let i = 0, to = 0; i < count; i++)
    for (const corner of glyph.triangles) triangles[to++] = i * cornerCount + corner;
  const mesh = new Mesh({
    vertices,
    triangles,
    parts: [{ name: 'points', start: 0, count: triangles.length / 3 }],
    colors: cloud.colors && repeat(cloud.colors, 4, order, cornerCount),
    textureCoords: cloud.textureCoords && repeat(cloud.textureCoords, 2, order, cornerCount),
    ...(isBeads && { normals: corners, normalIndices: triangles.map((vertex) => vertex % cornerCount) }),
    [alreadyChecked]: { vertices, triangles },
  });
  pointClouds.set(mesh, { pointCount: shown.length, cornerCount });
  return mesh;
}

function distinctPoints(vertices: Float64Array, shown: Uint32Array): Uint32Array {
  const { corners: places, pointCount } = weld(vertices, shown);
  const isTaken = new Uint8Array(pointCount);
  const distinct = new Uint32Array(shown.length);
  let count = 0;
  for (let i = 0; i < shown.length; i++) {
    if (!isTaken[places[i]]) distinct[count++] = shown[i];
    isTaken[places[i]] = 1;
  }
  return distinct.subarray(0, count);
}

function readUnit(target: Float64Array, vectors: ArrayLike<number> | undefined, at: number): boolean {
  if (!vectors) return false;
  vec3.normalize(target, vec3.set(target, vectors[at], vectors[at + 1], vectors[at + 2]));
  return vec3.squaredLength(target) > 0.5;
}

/** Each point's `size` values, once for each of its corners. */
function repeat(values: Float32Array, size: number, order: Uint32Array, times: number): Float32Array {
  const repeated = new Float32Array(order.length * size * times);
  for (let i = 0; i < order.length; i++) {
    for (let k = 0; k < size; k++) {
      const value = values[order[i] * size + k] || 0;
      for (let corner = 0; corner < times; corner++) repeated[(i * times + corner) * size + k] = value;
    }
  }
  return repeated;
}
