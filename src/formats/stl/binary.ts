import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { viewOf } from '../bytes.js';
import { type Geometry, paintTriangles } from '../geometry.js';
import type { ModelSource } from '../model-source.js';
import { PointSet } from '../point-set.js';
import { readColors } from './colors.js';
import { batchSize, facetSize, headerSize } from './layout.js';

export function readBinary(source: ModelSource): Geometry {
  const { bytes, name } = source;
  const view = viewOf(bytes);
  const count = countFacets(source);
  checkLimit('triangles', count, `triangles in ${name}`);

  const points = new PointSet(count / 2);
  const triangles = new Uint32Array(3 * count);
  const batch = new Float64Array(9 * batchSize);
  const nonFinite: number[] = [];
  let attributeBits = 0;
  for (let first = 0; first < count; first += batchSize) {
    const corners = batch.subarray(0, 9 * (count - first));
    attributeBits |= readCorners(view, first, corners, nonFinite);
    points.addAll(corners, triangles.subarray(3 * first));
  }
  const geometry = { vertices: points.finish(), triangles };
  let colors = readColors(bytes, count, attributeBits);
  if (nonFinite.length > 0) {
    const isKept = new Uint8Array(count).fill(1);
    for (const facet of nonFinite) isKept[facet] = 0;
    geometry.triangles = triangles.filter((_, corner) => isKept[Math.floor(corner / 3)]);
    colors = colors?.filter((_, facet) => isKept[facet]);
    source.skipNonFinite(count - geometry.triangles.length / 3);
  }
  return colors ? paintTriangles(geometry, colors) : geometry;
}

/** Exporters miscount, and those that write to a stream leave the count at zero, so a length of whole facets wins. */
function countFacets({ bytes, name, warn }: ModelSource): number {
  if (bytes.length < headerSize) throw new MeshrayError(`${name}: the header is cut short at byte ${bytes.length}`);
  const promised = viewOf(bytes).getUint32(80, true);
  const room = (bytes.length - headerSize) / facetSize;
  const tail = bytes.subarray(headerSize + promised * facetSize);
  if (promised <= room && (tail.length < facetSize || isPadding(tail))) return promised;

  const found = `its header promises ${promised} triangles, and it holds ${Math.floor(room)}`;
  if (Number.isInteger(room) && room > 0) {
    warn(`${name}: ${found}. ${promised > room ? 'It may be cut short' : 'All are drawn'}`);
    return room;
  }
  if (promised > room || promised === 0) {
    throw new MeshrayError(`${name}: the file is cut short at byte ${bytes.length}: ${found}`);
  }
  warn(
    `${name}: the ${tail.length} bytes after its ${promised} triangles are not read. It may be miscounted and cut short`,
  );
  return promised;
}

/** One byte over and over, or a note in plain text. */
function isPadding(tail: Uint8Array): boolean {
  return tail.every((byte) => byte === tail[0]) || tail.every((byte) => byte >= 9 && byte < 0x80);
}

/** Fills `corners` from the facets that begin with number `first`. Gives the bits that any of their attributes has. */
function readCorners(view: DataView, first: number, corners: Float64Array, nonFinite: number[]): number {
  let attributeBits = 0;
  for (let facet = headerSize + first * facetSize, to = 0; to < corners.length; facet += facetSize) {
    for (let at = facet + 12; at < facet + 48; at += 12, to += 3) {
      const x = view.getFloat32(at, true);
      const y = view.getFloat32(at + 4, true);
      const z = view.getFloat32(at + 8, true);
      // Adding zero turns −0 into 0.
      corners[to] = x + 0;
      corners[to + 1] = y + 0;
      corners[to + 2] = z + 0;
      if (Math.abs(x + y + z) < Infinity) continue;
      corners.fill(0, to, to + 3);
      nonFinite.push((facet - headerSize) / facetSize);
    }
    attributeBits |= view.getUint16(facet + 48, true);
  }
  return attributeBits;
}
