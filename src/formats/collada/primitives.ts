import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { triangulate } from '../../mesh/triangulate.js';
import type { GeometryData, Input, Library, Primitive } from '../generated/three/collada.js';

/** Checks every mesh's indices, and cuts its polygons, strips and fans into triangles. */
export function triangulateAll({ geometries }: Library, name: string): void {
  let triangleCount = 0;
  for (const [id, geometry] of Object.entries(geometries)) {
    const fail = (problem: string): never => {
      throw new MeshrayError(`${name}: the geometry ${quote(id)} ${problem}`);
    };
    geometry.primitives = geometry.primitives.filter(({ p }) => p?.length);
    if (geometry.primitives.length === 0) continue;
    const { array, stride } = geometry.sources[geometry.vertices.POSITION] ?? fail('has no positions');
    const count = stride >= 3 ? Math.floor(array.length / stride) : fail('has no positions in three dimensions');
    const vertices = new Float64Array(3 * count).map((_, at) => array[stride * Math.floor(at / 3) + (at % 3)]);
    for (const primitive of geometry.primitives) {
      primitive.inputs = usedInputs(primitive, geometry);
      cut(primitive, vertices, fail);
      triangleCount += primitive.count;
      checkLimit('loaderTriangles', triangleCount, `triangles in ${name}`);
    }
  }
}

/** Sets may have any numbers, and three wants them from 0. */
function usedInputs({ inputs }: Primitive, { sources }: GeometryData): Record<string, Input> {
  const sets = (semantic: string) =>
    Object.keys(inputs)
      .filter(
        (key) => key.startsWith(semantic) && (semantic === 'VERTEX' || (sources[inputs[key].id]?.stride ?? 17) <= 16),
      )
      .sort()
      .map((key) => inputs[key]);
  const [[VERTEX], [NORMAL], [COLOR], [TEXCOORD]] = ['VERTEX', 'NORMAL', 'COLOR', 'TEXCOORD'].map(sets);
  return Object.fromEntries(Object.entries({ VERTEX, NORMAL, COLOR, TEXCOORD }).filter(([, input]) => input));
}

function cut(primitive: Primitive, vertices: Float64Array, fail: (problem: string) => never): void {
  const { p = [], stride, vcount = [], material } = primitive;
  // `simplify` put the kind of primitive there.
  const [kind] = (material as string).split(' ', 1);
  const inputs = Object.values(primitive.inputs);
  const { offset } = primitive.inputs.VERTEX ?? fail('has faces with no vertices');
  const kept: number[] = [];
  let first = 0;
  for (const size of vcount) {
    if (
      !Number.isInteger(size) ||
      size < 0 ||
      (first + size) * stride > p.length ||
      (kind === 'triangles' && size % 3 > 0)
    ) {
      fail('has too few indices for its faces');
    }
    const corners = Array.from({ length: size }, (_, corner) => p[(first + corner) * stride + offset]);
    const stray = corners.find((vertex) => !(vertex >= 0 && 3 * vertex < vertices.length));
    if (stray !== undefined) fail(`uses vertex ${stray}, but has ${vertices.length / 3}, numbered from 0`);
    for (const corner of trianglesOf(kind, corners, vertices)) {
      for (const input of inputs) kept.push(p[(first + corner) * stride + input.offset]);
    }
    first += size;
  }
  for (const [index, input] of inputs.entries()) input.offset = index;
  const count = kept.length / inputs.length / 3;
  Object.assign(primitive, { type: 'triangles', p: kept, stride: inputs.length, count, vcount: undefined });
  // three skips an empty one, and so would give the rest to the wrong faces.
  primitive.material = (material as string).slice(kind.length + 1) || ' ';
}

/** Three places in `corners` for each triangle. */
function trianglesOf(kind: string, corners: number[], vertices: Float64Array): Iterable<number> {
  if (kind === 'triangles') return corners.keys();
  if (kind === 'trifans') return corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2]);
  if (kind === 'tristrips') return corners.slice(2).flatMap((_, i) => [i + (i % 2), i + 1 - (i % 2), i + 2]);
  return triangulate(vertices, corners, corners.length);
}
