import { mat3 } from 'gl-matrix';
import type { ResolvedMaterial } from '../../scene/snapshot.js';
import { copyBytes, endsBatch, inSlices, type Steps } from '../../slices.js';
import type { Arena } from '../engine/arena.js';
import type { RunOptions } from '../engine/engine.js';
import * as kernel from '../generated/layout.js';
import { type BvhOrder, buildBvhs } from './bvh.js';
import { columnLength, halfExtentOf, type NormalizedInstance, type NormalizedMesh } from './normalize.js';
import { copySoon, type Packing, type Space } from './packing.js';
import { type RefitOrder, refitBvhs } from './refit.js';

export interface World {
  /** the TLAS; 0 if there are none. */
  root: number;
  instances: number;
  /** Those of all its materials. */
  traits: number;
}

/** Gives the address of a list of materials, and the traits that any and all of them have. */
export type MaterialPacker = (materials: readonly ResolvedMaterial[]) => {
  address: number;
  traits: number;
  commonTraits: number;
};

const OPAQUE_TRAITS = kernel.Trait.OneSided | kernel.Trait.Glossy | kernel.Trait.Caustic;

/** Puts instances into kernel memory, with a TLAS over them and a BLAS for each mesh that has none yet. */
export async function packWorld(
  packing: Packing,
  instances: NormalizedInstance[],
  packMaterials: MaterialPacker,
  runOptions: RunOptions,
): Promise<World> {
  const { engine, arena, lease, space } = packing;
  const orders: BvhOrder[] = [];
  const refits: RefitOrder[] = [];
  const blasOf = (mesh: NormalizedMesh, rest?: NormalizedMesh): BvhOrder =>
    lease.get(mesh, rest ? 'refitted geometry' : 'geometry', (home) => {
      const order = { home, count: mesh.triangles.length / 3, geometry: packGeometry(packing, mesh, home) };
      if (rest) refits.push({ order, rest: blasOf(rest) });
      else orders.push(order);
      return order;
    });
  const geometries = new Map<NormalizedMesh, number>();
  const first = arena.allocate(instances.length * kernel.Instance.size);
  const packed = new kernel.Instance(engine.heap, first);
  let allTraits = 0;
  function packInstance(instance: NormalizedInstance): void {
    const { mesh, rest, materials } = instance;
    const geometry = geometries.get(mesh) ?? (blasOf(mesh, rest).geometry as number);
    geometries.set(mesh, geometry);
    const { address, traits, commonTraits } = packMaterials(materials);
    packed.geometry = geometry;
    packed.materials = address;
    packed.traits = traits;
    packed.commonTraits = commonTraits;
    packed.isOpaque = (traits & ~OPAQUE_TRAITS) === 0;
    allTraits |= traits;
    place(packed, instance, space);
    packed.address += kernel.Instance.size;
  }
  function* packAll(): Steps<void> {
    for (let index = 0; index < instances.length; index++) {
      const known = geometries.size;
      packInstance(instances[index]);
      if (geometries.size > known || endsBatch(index)) yield;
    }
    for (const { bytes, address } of packing.pendingCopies?.splice(0) ?? [])
      yield* copyBytes(bytes, engine.heap.u8, address);
  }
  await inSlices(packAll(), runOptions.signal);
  if (instances.length > 1) orders.push({ home: arena, count: instances.length, instances: first });
  const roots = await buildBvhs(engine, orders, runOptions);
  if (refits.length > 0) await buildBvhs(engine, await refitBvhs(engine, refits, runOptions), runOptions);
  // A lone instance needs no BVH over it.
  const root = instances.length > 1 ? roots[roots.length - 1] : instances.length && first + kernel.ChildKind.Instance;
  return { root, instances: first, traits: allTraits };
}

function packGeometry(packing: Packing, mesh: NormalizedMesh, home: Arena): number {
  const copy = (array?: ArrayBufferView): number => copySoon(packing, home, array);
  const triangles = copy(mesh.triangles);
  const indicesFor = (values: unknown, indices?: Uint32Array): number =>
    values && indices !== mesh.triangles ? copy(indices) : triangles;
  return home.create(kernel.Geometry, {
    positions: copy(mesh.positions),
    triangles,
    normals: copy(mesh.normals),
    normalIndices: indicesFor(mesh.normals, mesh.normalIndices),
    textureCoords: copy(mesh.textureCoords),
    secondTextureCoords: copy(mesh.secondTextureCoords),
    textureIndices: indicesFor(mesh.textureCoords ?? mesh.secondTextureCoords, mesh.textureIndices),
    tangents: copy(mesh.tangents?.vectors),
    tangentIndices: indicesFor(mesh.tangents, mesh.tangents?.indices),
    colors: copy(mesh.colors),
    partStarts: copy(mesh.partStarts),
    partCount: mesh.partStarts.length,
  }).address;
}

const m = new Float64Array(9);
const inverse = new Float64Array(9);

function place(instance: kernel.Instance, source: NormalizedInstance, { center, scale }: Space): void {
  const { matrix } = source;
  for (let i = 0; i < 9; i++) m[i] = matrix[i] * scale;
  mat3.invert(inverse, m);
  const stretch = Math.max(columnLength(matrix, 0), columnLength(matrix, 1), columnLength(matrix, 2)) * scale;
  const x = (matrix[9] - center[0]) * scale;
  const y = (matrix[10] - center[1]) * scale;
  const z = (matrix[11] - center[2]) * scale;
  const magnitudeOn = (axis: number): number =>
    Math.abs(inverse[axis] * x) +
    Math.abs(inverse[3 + axis] * y) +
    Math.abs(inverse[6 + axis] * z) +
    source.mesh.halfExtent[axis];
  instance.position = [x, y, z];
  instance.magnitude = [magnitudeOn(0), magnitudeOn(1), magnitudeOn(2)];
  instance.toWorldX = [m[0], m[1], m[2]];
  instance.toWorldY = [m[3], m[4], m[5]];
  instance.toWorldZ = [m[6], m[7], m[8]];
  instance.toLocalX = [inverse[0], inverse[1], inverse[2]];
  instance.toLocalY = [inverse[3], inverse[4], inverse[5]];
  instance.toLocalZ = [inverse[6], inverse[7], inverse[8]];
  instance.normalX = [inverse[0] * stretch, inverse[3] * stretch, inverse[6] * stretch];
  instance.normalY = [inverse[1] * stretch, inverse[4] * stretch, inverse[7] * stretch];
  instance.normalZ = [inverse[2] * stretch, inverse[5] * stretch, inverse[8] * stretch];
  instance.stretch = stretch;
  instance.halfExtent = [
    halfExtentOf(source, 0) * scale,
    halfExtentOf(source, 1) * scale,
    halfExtentOf(source, 2) * scale,
  ];
}
