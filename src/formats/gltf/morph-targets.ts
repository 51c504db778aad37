import type { Displacement, MorphTarget } from '../../scene/animation/rig/rig.js';
import { type Accessor, checkShape, type Numbers, readDense, readSparse } from './accessors.js';
import type { Buffers } from './buffers.js';
import type { Field } from './field.js';
import type { UsedVertices } from './used-vertices.js';

/** An accessor as the sum of its two halves, so that a sparse one is never spread out over all its vertices. */
export interface Deltas {
  accessor: Accessor;
  dense?: Numbers;
  sparse?: { indices: Numbers; deltas: Float64Array };
}

const attributes = { POSITION: 'vertices', NORMAL: 'normals', TANGENT: 'tangents' } as const;

export async function readDeltas(field: Field, buffers: Buffers): Promise<Deltas> {
  const { accessor, hasData } = await readDense(field, buffers);
  checkShape(accessor, 0, 3);
  const dense = hasData ? accessor.data : undefined;
  const changes = await readSparse(field, buffers);
  if (!changes) return { accessor, dense };
  const { indices, values } = changes;
  const deltas = Float64Array.from(values, (value, at) => value - (dense?.[3 * indices[(at / 3) | 0] + (at % 3)] ?? 0));
  return { accessor, dense, sparse: { indices, deltas } };
}

/** What one of a primitive's targets does to the vertices that it uses, which are not scattered. */
export async function readTarget(
  target: Field,
  { first, end }: UsedVertices,
  deltasOf: (accessor: Field) => Promise<Deltas>,
): Promise<MorphTarget> {
  const displacements: Displacement[] = [];
  for (const [name, attribute] of Object.entries(attributes)) {
    if (!target.get(name).exists) continue;
    const { accessor, dense, sparse } = await deltasOf(target.get(name).follow('accessors'));
    checkShape(accessor, end, 3);
    if (dense) displacements.push({ attribute, offset: 0, deltas: dense.subarray(3 * first, 3 * end) });
    if (sparse) displacements.push({ attribute, offset: -first, ...within(sparse, first, end) });
  }
  return displacements;
}

/** The entries of the vertices from `first` to `end`. They are a run, and need no copy, if they are in order. */
function within({ indices, deltas }: Required<Deltas>['sparse'], first: number, end: number) {
  const kept: number[] = [];
  for (let entry = 0; entry < indices.length; entry++)
    if (indices[entry] >= first && indices[entry] < end) kept.push(entry);
  const [from = 0] = kept;
  const to = from + kept.length;
  if (kept.every((entry) => entry < to))
    return { indices: indices.subarray(from, to), deltas: deltas.subarray(3 * from, 3 * to) };
  return {
    indices: kept.map((entry) => indices[entry]),
    deltas: kept.flatMap((entry) => [...deltas.subarray(3 * entry, 3 * entry + 3)]),
  };
}
