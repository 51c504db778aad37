import type { Samples } from './style.js';

/** Flags on a sample: an edge passes between it and the next one to its right, or the next one below. */
export const [EDGE_RIGHT, EDGE_BELOW] = [1, 2];
/** Set as well where that edge has nothing on one side. */
export const [SILHOUETTE_RIGHT, SILHOUETTE_BELOW] = [4, 8];

/** Surfaces that meet at more than about 32° make a crease. */
const MIN_BEND = 0.15;
/** A step in depth of less than this share of the distance is never an edge. */
const MIN_STEP = 0.01;

/** Finds where an object ends, passes in front of something, or has a crease. Gives the flags for each sample. */
export function findEdges({ width, height, geometry }: Samples): Uint8Array {
  const edges = new Uint8Array(width * height);
  for (let y = 0, sample = 0; y < height; y++) {
    for (let x = 0; x < width; x++, sample++) {
      const here = 4 * sample;
      const right = x + 1 < width ? here + 4 : here;
      const below = y + 1 < height ? here + 4 * width : here;
      if (differ(geometry, here, right)) edges[sample] = classify(geometry, here, 4, x, width);
      if (differ(geometry, here, below)) edges[sample] |= classify(geometry, here, 4 * width, y, height) << 1;
    }
  }
  return edges;
}

/** Of the two samples beside an edge, the one on the surface that the edge belongs to. */
export function nearerSample(geometry: Float32Array, a: number, b: number): number {
  return (geometry[4 * a + 3] || Infinity) < (geometry[4 * b + 3] || Infinity) ? a : b;
}

/** A quick test that nearly all neighbours fail. */
function differ(geometry: Float32Array, a: number, b: number): boolean {
  const depth = geometry[a + 3];
  return Math.abs(depth - geometry[b + 3]) > MIN_STEP * depth || (depth > 0 && normalBend(geometry, a, b) > MIN_BEND);
}

/**
 * Compares the sample at `a`, which is at `place` in a line of `count`, with one that differs, `stride` further on.
 * Gives the flags as they are for a neighbour to the right.
 */
function classify(geometry: Float32Array, a: number, stride: number, place: number, count: number): number {
  const b = a + stride;
  if (geometry[a + 3] === 0 || geometry[b + 3] === 0) return EDGE_RIGHT | SILHOUETTE_RIGHT;
  if (place === 0 || place + 2 === count) return 0;
  // A steep or tightly curved surface changes fast too, but then so do the samples on either side.
  const before = a - stride;
  const after = b + stride;
  const stepBeside = Math.max(depthStep(geometry, before, a), depthStep(geometry, b, after));
  if (depthStep(geometry, a, b) > Math.max(MIN_STEP * geometry[a + 3], 2 * stepBeside)) return EDGE_RIGHT;
  const bendBeside = Math.max(normalBend(geometry, before, a), normalBend(geometry, b, after));
  return normalBend(geometry, a, b) > Math.max(MIN_BEND, 2 * bendBeside) ? EDGE_RIGHT : 0;
}

function depthStep(geometry: Float32Array, a: number, b: number): number {
  return Math.abs(geometry[a + 3] - geometry[b + 3]);
}

/** 1 − cos of the angle between two normals. */
function normalBend(geometry: Float32Array, a: number, b: number): number {
  return 1 - (geometry[a] * geometry[b] + geometry[a + 1] * geometry[b + 1] + geometry[a + 2] * geometry[b + 2]);
}
