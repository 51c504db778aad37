import { deform } from '../../scene/animation/rig/deform.js';
import type { Pose } from '../../scene/animation/rig/pose.js';
import type { Deformer, MorphTarget, Skin } from '../../scene/animation/rig/rig.js';
import type { Geometry } from '../geometry.js';
import { checkShape, type Numbers } from './accessors.js';
import type { Field } from './field.js';
import { join } from './join.js';
import { type Deltas, readTarget } from './morph-targets.js';
import { isSkinned } from './nodes.js';
import type { Poser, PrimitiveReader, VertexSource } from './primitive.js';

type Skeleton = Pick<Skin, 'joints' | 'inverseBindMatrices'>;
type Influences = Omit<Skin, keyof Skeleton>;

interface MorphSource {
  node: number;
  /** Whether a target ever has any weight. */
  needs(target: number): boolean;
  deltas(accessor: Field): Promise<Deltas>;
}

/** Reads the skin and the morph targets of one node's mesh, a primitive at a time. */
export class DeformerReader implements Poser {
  private readonly pieces = new Map<Geometry, Required<Pick<Deformer, 'morph'>> & Deformer>();

  private constructor(
    private readonly skeleton: Skeleton | undefined,
    private readonly morph: MorphSource,
    private readonly restPose: Pose,
  ) {}

  static async open(node: Field, primitives: PrimitiveReader, morph: MorphSource, restPose: Pose) {
    return new DeformerReader(isSkinned(node) ? await readSkeleton(node, primitives) : undefined, morph, restPose);
  }

  async pose(geometry: Geometry, primitive: Field, source: VertexSource): Promise<void> {
    const { skeleton, morph } = this;
    const targets: MorphTarget[] = [];
    for (const [index, target] of primitive.get('targets').items().entries()) {
      targets.push(morph.needs(index) ? await readTarget(target, source.used, morph.deltas) : []);
    }
    const { vertices, normals, tangents } = geometry;
    const skin = skeleton && { ...skeleton, ...(await readInfluences(primitive, source, skeleton.joints.length)) };
    const deformer = { bindPose: { vertices, normals, tangents }, morph: { node: morph.node, targets }, skin };
    this.pieces.set(geometry, deformer);
    Object.assign(geometry, deform(deformer, this.restPose));
  }

  /** The deformer of the mesh that is joined from these of the posed primitives. */
  finish(geometries: Geometry[]): Deformer {
    const pieces = geometries.flatMap((geometry) => this.pieces.get(geometry) ?? []);
    if (pieces.length === 1) return pieces[0];
    const bindPose = join(pieces.map(({ bindPose }) => ({ ...bindPose, triangles: new Uint32Array() })));
    const influences = pieces.reduce((most, { skin }) => Math.max(most, skin?.influences ?? 0), 0);
    const all = noInfluences(influences, bindPose.vertices.length / 3);
    const targets: MorphTarget[] = [];
    let first = 0;
    for (const { bindPose: own, morph, skin } of pieces) {
      for (const [index, target] of morph.targets.entries()) {
        targets[index] ??= [];
        // The joined mesh may have normals that this piece lacks.
        for (const part of target)
          if (own[part.attribute]) targets[index].push({ ...part, offset: first + part.offset });
      }
      if (skin) copyInfluences(skin, all, first, 0);
      first += own.vertices.length / 3;
    }
    return { bindPose, morph: { node: this.morph.node, targets }, skin: this.skeleton && { ...this.skeleton, ...all } };
  }
}

async function readSkeleton(node: Field, primitives: PrimitiveReader): Promise<Skeleton> {
  const skin = node.get('skin').follow('skins');
  const references = skin.get('joints').items();
  const joints = references.map((joint) => joint.follow('nodes').key as number);
  const binding = await primitives.follow(skin.get('inverseBindMatrices'));
  return { joints, inverseBindMatrices: binding && checkShape(binding, joints.length, 16).data };
}

/** Each pair of JOINTS_n and WEIGHTS_n gives every vertex four more. */
async function readInfluences(primitive: Field, { attribute }: VertexSource, jointCount: number): Promise<Influences> {
  const sets: Record<'jointIndices' | 'weights', Numbers>[] = [];
  while (true) {
    const jointIndices = await attribute(`JOINTS_${sets.length}`, 4);
    const weights = await attribute(`WEIGHTS_${sets.length}`, 4);
    if (!jointIndices || !weights) break;
    for (let i = 0; i < weights.length; i++) {
      const joint = jointIndices[i];
      if (weights[i] === 0 || (joint >>> 0 === joint && joint < jointCount)) continue;
      primitive.fail(`it uses joint ${joint}, but its skin has ${jointCount}`);
    }
    if (sets.push({ jointIndices, weights }) > MAX_SETS) primitive.fail(`it has over ${4 * MAX_SETS} joints a vertex`);
  }
  const all = noInfluences(4 * sets.length, (sets[0]?.weights.length ?? 0) / 4);
  for (const [index, set] of sets.entries()) copyInfluences({ ...set, influences: 4 }, all, 0, 4 * index);
  return all;
}

/** Sets may share accessors, so a small file could otherwise ask for any amount of memory. */
const MAX_SETS = 16;

function noInfluences(influences: number, vertexCount: number): Influences {
  const length = influences * vertexCount;
  return { influences, jointIndices: new Uint32Array(length), weights: new Float32Array(length) };
}

function copyInfluences(
  from: { influences: number; jointIndices: Numbers; weights: Numbers },
  to: Influences,
  firstVertex: number,
  firstSlot: number,
): void {
  for (let i = 0, vertex = firstVertex; i < from.weights.length; vertex++) {
    for (let slot = firstSlot; slot < firstSlot + from.influences; slot++, i++) {
      to.jointIndices[vertex * to.influences + slot] = from.jointIndices[i];
      to.weights[vertex * to.influences + slot] = from.weights[i];
    }
  }
}
