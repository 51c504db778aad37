import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import { cutPolygon } from '../mesh/polygons.js';
import { viewOf } from './bytes.js';
import { type Geometry, PartList, paintTriangles, toObjects } from './geometry.js';
import { GrowingArray } from './growing-array.js';
import type { ModelReader } from './model-source.js';
import { PointSet } from './point-set.js';
import { Scanner } from './scanner.js';

const headerSize = 84;
const facetSize = 50;
/** Corners are welded this many triangles at a time: enough for tight loops, and few enough to stay in the cache. */
const batchSize = 256;

/** STL repeats each corner in full, so they are welded as they are read. Its normals are often wrong, and are ignored. */
export const readStl: ModelReader = async ({ bytes, name }) =>
  toObjects(isBinary(bytes) ? readBinary(bytes, name) : readText(await Scanner.open(bytes, name)), name);

/**
 * Binary files may start with "solid" too. But the top byte of their triangle count is a control code for any count up
 * to 150 million, and text has none, nor two zero bytes together even in UTF-16.
 */
function isBinary(bytes: Uint8Array): boolean {
  const isUtf16 = bytes[0] + bytes[1] === 0xff + 0xfe;
  const start = bytes.subarray(0, headerSize + facetSize);
  return start.some((byte, i) => (isUtf16 ? byte === 0 && start[i + 1] === 0 && start[i + 2] === 0 : byte < 9));
}

function readBinary(bytes: Uint8Array, name: string): Geometry {
  const view = viewOf(bytes);
  if (bytes.length < headerSize) throw new MeshrayError(`${name}: the header is cut short at byte ${bytes.length}`);
  const room = (bytes.length - headerSize) / facetSize;
  // Exporters that write to a stream leave the count at zero.
  const count = view.getUint32(80, true) || (Number.isInteger(room) ? room : 0);
  checkLimit('triangles', count, `triangles in ${name}`);
  if (count > room) {
    const found = `its header promises ${count} triangles, and it holds ${Math.floor(room)}`;
    throw new MeshrayError(`${name}: the file is cut short at byte ${bytes.length}: ${found}`);
  }

  const points = new PointSet(count / 2);
  const triangles = new Uint32Array(3 * count);
  const batch = new Float64Array(9 * batchSize);
  for (let first = 0; first < count; first += batchSize) {
    const corners = batch.subarray(0, 9 * (count - first));
    readCorners(view, headerSize + first * facetSize, corners, name);
    points.addAll(corners, triangles.subarray(3 * first));
  }
  const geometry = { vertices: points.finish(), triangles };
  const colors = readColors(bytes, count);
  return colors ? paintTriangles(geometry, colors) : geometry;
}

/** Fills `corners` from the facets that begin at byte `start`. Each is a normal, three corners and two spare bytes. */
function readCorners(view: DataView, start: number, corners: Float64Array, name: string): void {
  for (let facet = start, to = 0; to < corners.length; facet += facetSize) {
    for (let at = facet + 12; at < facet + 48; at += 12, to += 3) {
      const x = view.getFloat32(at, true);
      const y = view.getFloat32(at + 4, true);
      const z = view.getFloat32(at + 8, true);
      if (!(Math.abs(x + y + z) < Infinity))
        throw new MeshrayError(`${name}: the vertex at byte ${at} is NaN or infinite`);
      // Adding zero turns −0 into 0.
      corners[to] = x + 0;
      corners[to + 1] = y + 0;
      corners[to + 2] = z + 0;
    }
  }
}

/** Materialise's colours: a default in the header, and five bits a channel in each facet whose top bit is clear. */
function readColors(bytes: Uint8Array, count: number): Uint32Array | undefined {
  const tag = String.fromCharCode(...bytes.subarray(0, 76)).indexOf('COLOR=');
  if (tag < 0) return undefined;
  const view = viewOf(bytes);
  const fallback = view.getUint32(tag + 6) >>> 8;
  const channel = (bits: number) => Math.round(((bits & 31) * 255) / 31);
  const colors = new Uint32Array(count).map((_, facet) => {
    const bits = view.getUint16(headerSize + (facet + 1) * facetSize - 2, true);
    return bits & 0x8000 ? fallback : (channel(bits) << 16) | (channel(bits >> 5) << 8) | channel(bits >> 10);
  });
  // Black throughout is an exporter that filled in only the header.
  return colors.some((color) => color !== 0) ? colors : colors.fill(fallback);
}

function readText(text: Scanner): Geometry {
  const points = new PointSet(text.bytes.length / 500);
  const triangles = new GrowingArray(Uint32Array);
  const polygon = new GrowingArray(Float64Array);
  const batch = new GrowingArray(Float64Array);
  const parts = new PartList();
  const triangleCount = () => triangles.length / 3 + batch.length / 9;
  const weld = () => {
    checkLimit('triangles', triangleCount(), `triangles in ${text.name}`);
    triangles.reserve(batch.length / 3);
    points.addAll(batch.finish(), triangles.data.subarray(triangles.length));
    triangles.length += batch.length / 3;
    batch.length = 0;
  };
  const inOrder = new GrowingArray(Uint32Array);
  const accept = (keyword: string) => text.skipSpace() && text.accept(keyword);
  const expect = (keyword: string) => accept(keyword) || text.expected(`"${keyword}"`);

  if (!text.skipSpace() || !/^solid/i.test(text.word())) text.fail('not an STL file: it must start with "solid"');
  parts.begin(text.restOfLine() || 'default', 0);
  for (;;) {
    while (accept('facet')) {
      if (accept('normal')) for (let axis = 0; axis < 3 && text.hasMore(); axis++) text.skipWord();
      if (accept('outer')) expect('loop');
      polygon.length = 0;
      while (accept('vertex')) polygon.push3(text.number() + 0, text.number() + 0, text.number() + 0);
      const { data, length } = polygon;
      if (length < 9) text.expected('"vertex"');
      expect('endloop');
      expect('endfacet');
      while (inOrder.length < length / 3) inOrder.push(inOrder.length);
      for (const corner of cutPolygon(data, inOrder.data, length / 3)) {
        batch.push3(data[3 * corner], data[3 * corner + 1], data[3 * corner + 2]);
      }
      if (batch.length >= 9 * batchSize) weld();
    }
    const end = text.at;
    if (!/^end/i.test(text.word())) text.expected('"facet" or "endsolid"', end);
    text.skipLine();
    if (!accept('solid')) break;
    parts.begin(text.restOfLine() || 'default', triangleCount());
  }
  if (text.skipSpace()) text.expected('"solid" or the end of the file');
  weld();
  return { vertices: points.finish(), triangles: triangles.finish(), parts: parts.finish(triangles.length / 3) };
}
