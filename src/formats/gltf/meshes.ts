import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Part } from '../../mesh/mesh.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { fallbackMaterial, type Geometry, toObjects } from '../geometry.js';
import { checkShape } from './accessors.js';
import type { Field } from './field.js';
import type { MaterialReader } from './materials.js';
import { multiply, type NodeTree } from './nodes.js';
import { countTriangles, type Pose, type PrimitiveReader } from './primitive.js';
import type { MaterialChooser } from './variants.js';

/** Makes one Mesh of each glTF mesh, with a part for each primitive. Nodes that show it in the same pose share it. */
export class MeshReader {
  private readonly objects = new Map<string, Promise<SceneObject | undefined>>();
  private triangleCount = 0;
  private vertexCount = 0;

  constructor(
    private readonly tree: NodeTree,
    private readonly primitives: PrimitiveReader,
    private readonly materials: MaterialReader,
    private readonly materialOf: MaterialChooser,
  ) {
    const claims = new Map(
      [...tree.shown].filter((node) => node.get('mesh').exists).map((node) => [keyOf(node), node]),
    );
    let claimed = 0;
    for (const node of claims.values()) {
      for (const primitive of meshOf(node).get('primitives').items()) claimed += countTriangles(primitive);
      checkLimit('triangles', claimed, `triangles in ${node.file}`);
    }
  }

  /** Nothing, if the node has no triangles. */
  async read(node: Field): Promise<SceneObject | undefined> {
    if (!node.get('mesh').exists) return undefined;
    return getOrMake(this.objects, keyOf(node), async () => this.build(meshOf(node), await this.readPose(node)));
  }

  private async build(mesh: Field, pose: Pose): Promise<SceneObject | undefined> {
    const pieces: Geometry[] = [];
    const parts: Part[] = [];
    const materials = new Map<string, Material>();
    let start = 0;
    for (const primitive of mesh.get('primitives').items().filter(countTriangles)) {
      const piece = await this.primitives.read(primitive, pose);
      const count = piece.triangles.length / 3;
      if (count === 0) continue;
      this.triangleCount += count;
      this.vertexCount += piece.vertices.length / 3;
      checkLimit('triangles', this.triangleCount, `triangles in ${mesh.file}`);
      checkLimit('vertices', this.vertexCount, `vertices in ${mesh.file}`);

      const material = this.materialOf(primitive);
      const name = material ? this.materials.nameOf(material) : 'default';
      if (material) materials.set(name, await this.materials.read(material));
      pieces.push(piece);
      parts.push({ name, start, count });
      start += count;
    }
    // By the specification, a primitive with no normals is flat, and one with no material is one-sided.
    const geometry = { ...join(pieces), parts, smooth: false };
    materials.set('default', oneSided(fallbackMaterial(geometry)));
    return toObjects(geometry, mesh.file, materials)[0];
  }

  private async readPose(node: Field): Promise<Pose> {
    const weights = weightsOf(node);
    if (!isSkinned(node)) return { weights };
    const skin = node.get('skin').follow('skins');
    const bones = skin.get('joints').items();
    const binding = await this.primitives.follow(skin.get('inverseBindMatrices'));
    const unbind = binding && checkShape(binding, bones.length, 16).data;
    const joints = bones.map((bone, i) => {
      const world = this.tree.worldMatrix(bone.follow('nodes'));
      return unbind ? multiply(world, new Float64Array(unbind.subarray(16 * i, 16 * i + 16))) : world;
    });
    return { weights, joints };
  }
}

/** A skinned mesh is placed by its joints, and not by its own node. */
export function isSkinned(node: Field): boolean {
  const hasJoints = (primitive: Field) => primitive.get('attributes').get('JOINTS_0').exists;
  return node.get('skin').exists && meshOf(node).get('primitives').items().some(hasJoints);
}

const oneSided = cached((material: Material): Material => ({ ...material, doubleSided: false }));
const meshOf = (node: Field) => node.get('mesh').follow('meshes');
const keyOf = (node: Field) =>
  `${meshOf(node).key} ${node.get('skin').exists && node.get('skin').integer()} ${weightsOf(node)}`;

function weightsOf(node: Field): number[] {
  const owner = node.get('weights').exists ? node : meshOf(node);
  return owner
    .get('weights')
    .items()
    .map((weight) => weight.number());
}

function join(pieces: Geometry[]): Geometry {
  if (pieces.length === 1) return pieces[0];
  const total = (key: 'vertices' | 'triangles') => pieces.reduce((sum, piece) => sum + piece[key].length, 0);
  const vertexCount = total('vertices') / 3;
  const some = (key: keyof Geometry) => pieces.some((piece) => piece[key]) || undefined;
  const whole: Geometry = {
    vertices: new Float64Array(3 * vertexCount),
    triangles: new Uint32Array(total('triangles')),
    normals: some('normals') && new Float64Array(3 * vertexCount),
    tangents: some('tangents') && new Float32Array(4 * vertexCount),
    textureCoords: some('textureCoords') && new Float32Array(2 * vertexCount),
    secondTextureCoords: some('secondTextureCoords') && new Float32Array(2 * vertexCount),
    colors: some('colors') && new Float32Array(4 * vertexCount).fill(1),
  };
  let [vertex, corner] = [0, 0];
  for (const piece of pieces) {
    for (const key of ['vertices', 'normals', 'tangents', 'textureCoords', 'secondTextureCoords', 'colors'] as const) {
      const [from, to] = [piece[key], whole[key]];
      if (from && to) to.set(from, (vertex * to.length) / vertexCount);
    }
    for (let i = 0; i < piece.triangles.length; i++) whole.triangles[corner++] = vertex + piece.triangles[i];
    vertex += piece.vertices.length / 3;
  }
  return whole;
}
