import { checkLimit } from '../../limits.js';
import { PartList } from '../../mesh/part-list.js';
import { triangulate } from '../../mesh/triangulate.js';
import type { Geometry } from '../geometry.js';
import { GrowingArray } from '../growing-array.js';
import type { ModelSource } from '../model-source.js';
import { isFiniteFace } from '../non-finite.js';
import { PointSet } from '../point-set.js';
import type { Scanner } from '../scanner.js';
import { batchSize } from './layout.js';

/** Exporters split keywords, join them and leave some out, so only "facet" and "vertex" are needed. */
export function readText(text: Scanner, source: ModelSource): Geometry {
  const points = new PointSet(text.bytes.length / 500);
  const triangles = new GrowingArray(Uint32Array);
  const polygon = new GrowingArray(Float64Array);
  const batch = new GrowingArray(Float64Array);
  const inOrder = new GrowingArray(Uint32Array);
  const parts = new PartList();
  const triangleCount = () => triangles.length / 3 + batch.length / 9;
  const weld = () => {
    checkLimit('triangles', triangleCount(), `triangles in ${text.name}`);
    triangles.reserve(batch.length / 3);
    points.addAll(batch.finish(), triangles.data.subarray(triangles.length));
    triangles.length += batch.length / 3;
    batch.length = 0;
  };
  const accept = (keyword: string) => text.skipSpace() && text.acceptLoosely(keyword);

  const readFacet = () => {
    if (accept('normal')) for (let axis = 0; axis < 3 && text.hasMore(); axis++) text.skipWord();
    accept('outer');
    accept('loop');
    polygon.length = 0;
    while (accept('vertex')) polygon.push3(text.coordinate() + 0, text.coordinate() + 0, text.coordinate() + 0);
    const { data, length } = polygon;
    if (length < 9) text.expected('"vertex"');
    // With nothing after it, the last number may be only a part of one.
    if (!text.skipSpace()) text.expected('"endloop"');
    accept('endloop');
    accept('endfacet');
    while (inOrder.length < length / 3) inOrder.push(inOrder.length);
    if (text.hasNonFinite && !isFiniteFace(data, inOrder.data, length / 3)) return source.skipNonFinite(1);
    for (const corner of triangulate(data, inOrder.data, length / 3)) {
      batch.push3(data[3 * corner], data[3 * corner + 1], data[3 * corner + 2]);
    }
    if (batch.length >= 9 * batchSize) weld();
  };

  let [hasBegun, isOpen] = [false, false];
  while (text.skipSpace()) {
    if (accept('facet')) {
      readFacet();
      hasBegun = isOpen = true;
    } else if (accept('solid')) {
      parts.begin(text.restOfLine() || 'default', triangleCount());
      hasBegun = isOpen = true;
    } else {
      if (accept('endsolid')) isOpen = false;
      else if (accept('color')) source.leaveOut('the "color" lines');
      else if (!['end', '#', ';', '//'].some(accept)) {
        if (!hasBegun) text.fail('not an STL file: it must start with "solid"');
        text.expected(isOpen ? '"facet" or "endsolid"' : '"solid" or the end of the file');
      }
      text.skipLine();
    }
  }
  if (isOpen) source.warn(`${text.name}: it does not end with "endsolid", so it may be cut short`);
  weld();
  return { vertices: points.finish(), triangles: triangles.finish(), parts: parts.finish(triangles.length / 3) };
}
