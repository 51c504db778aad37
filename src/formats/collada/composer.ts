import { cached, getOrMake } from '../../cached.js';
import { keyAt } from '../../scene/animation/rig/sample-channel.js';
import {
  ColladaComposer,
  type Curve,
  type Joint,
  type NodeData,
  type Primitive,
  type Skeleton,
} from '../generated/three/collada.js';
import type { LoadedMaterial, Object3D } from '../generated/three/core.js';
import { settlePhong } from '../loaders/phong.js';
import { subdivideTurns } from '../loaders/turns.js';
import type { ThreeTrack } from '../three/types.js';

/** three's composer, mended where real files trip it up. */
export class Composer extends ColladaComposer {
  isFromBlender = false;
  private readonly skeletons: [Skeleton, roots: string[], Joint[]][] = [];

  override compose(): { scene: Object3D } {
    Object.assign(this.fallbackMaterial, { name: '', userData: { isDefault: true } });
    const result = super.compose();
    const { nodes } = this.library;
    const everywhere = this.jointsAmong(Object.values(nodes));
    const below = (id: string): NodeData[] => (nodes[id] ? [nodes[id], ...nodes[id].nodes.flatMap(below)] : []);
    const under = cached((root: string) => this.jointsAmong(below(root)));
    for (const [skeleton, roots, joints] of this.skeletons) {
      const places = [...roots.map(under), everywhere];
      skeleton.bones = joints.map(({ name }) => {
        const id = places.find((place) => place.has(name))?.get(name);
        return id === undefined ? undefined : this.getNode(id);
      });
    }
    return result;
  }

  /** A skin may name a joint by its sid, its id or its name, and need not mark it as one. */
  private jointsAmong(nodes: NodeData[]): Map<string | null, string> {
    const ids = new Map<string | null, string>();
    for (const key of ['sid', 'id', 'name'] as const)
      for (const node of nodes) getOrMake(ids, node[key], () => node.id);
    return ids;
  }

  /** Its bones are found once all the nodes are built, since the mesh may be under one of them. */
  override buildSkeleton(roots: string[], joints: Joint[]): Skeleton {
    const skeleton = { bones: [], boneInverses: joints.map(({ boneInverse }) => boneInverse) };
    this.skeletons.push([skeleton, roots, joints]);
    return skeleton;
  }

  /** Its matrix is kept as it is, with any shear. */
  override buildNode(data: NodeData): Object3D {
    return Object.assign(super.buildNode(data), { name: data.name, matrixAutoUpdate: false });
  }

  /** `arrangeAnimations` has seen to those. */
  override hasPivotTransforms(): boolean {
    return false;
  }

  /** Faces can share a geometry only if their corners have the same kinds of data. */
  override groupPrimitives(primitives: Primitive[]): Record<string, Primitive[]> {
    const groups = new Map<string, Primitive[]>();
    for (const primitive of primitives)
      getOrMake(groups, Object.keys(primitive.inputs).join(), () => []).push(primitive);
    return Object.fromEntries(groups);
  }

  override buildObjects(geometries: Record<string, { type: string }>, bindings: Record<string, string>): Object3D[] {
    const known = Object.fromEntries(Object.entries(bindings).filter(([, id]) => this.library.materials[id]));
    Object.setPrototypeOf(known, null);
    return Object.values(geometries).flatMap((triangles) => super.buildObjects({ triangles }, known));
  }

  override buildMaterial(data: { url: string; name: string | null }): LoadedMaterial {
    const { technique, samplers = {}, surfaces = {} } = this.library.effects[data.url]?.profile ?? {};
    if (!technique?.parameters) return this.fallbackMaterial;
    for (const { source = '' } of Object.values(samplers)) surfaces[source] ??= { init_from: source };
    const { parameters } = technique;
    // An unlit material's colour is its emission, and three looks only at its diffuse.
    if (technique.type === 'constant')
      Object.assign(parameters, { diffuse: parameters.diffuse ?? parameters.emission, emission: {} });
    // three loads no opacity map, so it goes by way of the ambient map, which is of no use here.
    parameters.ambient = parameters.transparent?.data ?? {};
    if (parameters.transparent && !parameters.ambient.texture) parameters.ambient.color ??= [1, 1, 1, 1];
    const material = super.buildMaterial(data);
    const { lightMap, normalMap } = material;
    Object.assign(material, { alphaMap: lightMap, lightMap: null, bumpMap: normalMap, normalMap: null });
    settlePhong(material, this.isFromBlender);
    return material;
  }

  override buildRotateTrack(
    object: Object3D,
    sid: string,
    curves: Record<string, Curve>,
    ...rest: unknown[]
  ): ThreeTrack {
    const curve = curves.ANGLE ?? curves.default;
    // A channel of the whole transform has the axis before each angle.
    if (curve.values.length === 4 * curve.times.length) curve.values = curve.values.filter((_, at) => at % 4 === 3);
    const times = subdivideTurns(curve.times, [curve.values]);
    const values = times.map((time) => this.getValueAtTime(curve, time, 0));
    return super.buildRotateTrack(object, sid, { ANGLE: { times, values } }, ...rest);
  }

  /** three's search is from the first key each time, so it is shown only the two that matter. */
  override getValueAtTime(curve: Curve | undefined, time: number, fallback: number): number {
    if (!curve) return fallback;
    const { times, inTangentStride = 0 } = curve;
    const key = keyAt(times, time);
    const near = <Value>(values: Value[] | null | undefined, size = 1) => values?.slice(size * key, size * (key + 2));
    const [inTangent, outTangent] = [near(curve.inTangent, inTangentStride), near(curve.outTangent, inTangentStride)];
    const keys = { times: near(times), values: near(curve.values), interpolation: near(curve.interpolation) };
    return super.getValueAtTime({ ...keys, inTangent, outTangent, inTangentStride } as Curve, time, fallback);
  }
}
