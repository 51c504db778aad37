import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Mesh } from '../../mesh/mesh.js';
import { deform } from '../../scene/animation/rig/deform.js';
import { Pose } from '../../scene/animation/rig/pose.js';
import type { Deformer } from '../../scene/animation/rig/rig.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { plainMaterial, whiteMaterial } from '../colors.js';
import { type Geometry, toObjects } from '../geometry.js';
import type { ModelSource } from '../model-source.js';
import { finiteTriangles, isAllFinite, zeroNonFinite } from '../non-finite.js';
import { toPointObjects } from '../points.js';
import { isSkinned, readDeformer } from './deformers.js';
import { readIndices, readTriangles, readVertices, type Slot } from './geometry.js';
import { readMaterial } from './materials.js';
import type { Nodes } from './nodes.js';
import { TextureReader } from './textures.js';
import { materialsOf, Three, type ThreeGeometry, type ThreeMaterial, type ThreeObject } from './types.js';

export interface ThreeSource extends Pick<ModelSource, 'name' | 'leaveOut' | 'skipNonFinite'> {
  /** Has the last word on each material. Given none, a part is drawn as one that has no material. */
  adjust?(converted: Material, original: ThreeMaterial): Material | undefined;
}

/** Makes one Mesh of each geometry. Objects share it, even if their materials differ, unless they deform it. */
export class MeshReader {
  readonly deformers = new Map<Mesh, Deformer>();
  private readonly shared = cached((_: ThreeGeometry) => new Map<string, Mesh | undefined>());
  private readonly textures: TextureReader;
  private triangleCount = 0;

  /** `morphed` has the nodes whose weights some clip changes. */
  constructor(
    private readonly source: ThreeSource,
    private readonly nodes: Nodes,
    private readonly morphed: ReadonlySet<number>,
  ) {
    this.textures = new TextureReader(source.leaveOut);
  }

  /** Nothing, if the object has no triangles that show. */
  read(object: ThreeObject, geometry: ThreeGeometry): SceneObject | undefined {
    const materials = Array.isArray(object.material) ? object.material : [object.material];
    const slots = this.slotsOf(materials);
    const isFlat = materialsOf(object).length > 0 && materialsOf(object).every(({ flatShading }) => flatShading);
    const isMorphed = this.morphed.has(this.nodes.indexOf(object)) || object.morphTargetInfluences?.some(Boolean);
    const style = { slots: Array.isArray(object.material) ? slots : slots[0], isFlat };
    const mesh =
      isMorphed || isSkinned(object)
        ? this.build(geometry, style, (bindPose) => readDeformer(object, bindPose, this.nodes, Boolean(isMorphed)))
        : getOrMake(this.shared(geometry), JSON.stringify(style), () => this.build(geometry, style));
    if (!mesh) return undefined;
    const fallback = mesh.vertexColors ? whiteMaterial : plainMaterial;
    const fileMaterials = new Map<string, Material>();
    for (const [index, slot] of slots.entries()) {
      if (slot) fileMaterials.set(slot.part, this.materialOf(materials[index]) ?? fallback);
    }
    return { mesh, fileMaterials };
  }

  readPoints(object: ThreeObject, geometry: ThreeGeometry): SceneObject | undefined {
    const { name } = this.source;
    const [original] = materialsOf(object);
    if (original?.visible === false) return undefined;
    // A point's map is a sprite, and not a picture that the cloud is wrapped in.
    const { color, vertexColors } = this.materialOf(original) ?? {};
    const material = color ? { ...whiteMaterial, color, vertexColors } : undefined;
    const indices = readIndices(geometry, name, 1);
    const [cloud] = toPointObjects(readVertices(geometry, name), { name }, { indices, material });
    this.count(cloud?.mesh);
    return cloud;
  }

  private readonly materialOf = cached((original: ThreeMaterial | undefined) => {
    const { leaveOut, adjust } = this.source;
    const converted = original && readMaterial(original, this.textures, leaveOut);
    return converted && adjust ? adjust(converted, original) : converted;
  });

  /** Parts are named after materials. A name that is missing or repeats has the material's place in the list added. */
  private slotsOf(materials: (ThreeMaterial | undefined)[]): (Slot | undefined)[] {
    const owners = new Map<string, ThreeMaterial | undefined>();
    return materials.map((material, index) => {
      if (material?.wireframe) return void this.source.leaveOut('lines');
      const isHidden = material?.visible === false || material?.colorWrite === false || material?.isShadowMaterial;
      if (isHidden || (!material && materials.length > 1)) return undefined;
      let part = material?.name || (materials.length > 1 ? `material ${index}` : 'default');
      while (getOrMake(owners, part, () => material) !== material) part += ` ${index}`;
      return { part, isReversed: material?.side === Three.BackSide };
    });
  }

  private build(
    original: ThreeGeometry,
    { slots, isFlat }: { slots: Parameters<typeof readTriangles>[1]; isFlat: boolean },
    deformerOf?: (bindPose: Deformer['bindPose']) => Deformer,
  ): Mesh | undefined {
    const { name, skipNonFinite } = this.source;
    const data = readVertices(original, name);
    if (isFlat || [slots].flat().some((slot) => slot?.isReversed)) data.normals = data.tangents = undefined;
    const deformer = deformerOf?.({ vertices: data.vertices, normals: data.normals, tangents: data.tangents });
    if (deformer) Object.assign(data, deform(deformer, new Pose(this.nodes.list)));

    const isWhole = isAllFinite(data.vertices);
    const faces = readTriangles(original, slots, name, (triangles) => {
      const kept = isWhole ? triangles : finiteTriangles(data.vertices, triangles);
      skipNonFinite((triangles.length - kept.length) / 3);
      return kept;
    });
    if (!isWhole) zeroNonFinite(data.vertices);
    const geometry: Geometry = { ...data, ...faces, smooth: isFlat ? false : undefined };
    const mesh = toObjects(geometry, name)[0]?.mesh;
    this.count(mesh);
    if (mesh && deformer) this.deformers.set(mesh, deformer);
    return mesh;
  }

  private count(mesh?: Mesh): void {
    this.triangleCount += mesh?.triangleCount ?? 0;
    checkLimit('triangles', this.triangleCount, `triangles in ${this.source.name}`);
  }
}
