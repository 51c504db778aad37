import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Part } from '../../mesh/mesh.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { fallbackMaterial, type Geometry, toObjects } from '../geometry.js';
import type { Field } from './field.js';
import { join } from './join.js';
import type { MaterialReader } from './materials.js';
import { meshOf, type NodeTree, weightsOf } from './nodes.js';
import { countTriangles, isPoints, type PrimitiveReader } from './primitive.js';
import type { RigReader } from './rig.js';
import type { MaterialChooser } from './variants.js';

/** Makes one Mesh of each glTF mesh, with a part for each primitive. Nodes that show it in the same pose share it. */
export class MeshReader {
  private readonly objects = new Map<string, Promise<SceneObject | undefined>>();
  private readonly tables = new Map<string, SceneObject['fileMaterials']>();
  private triangleCount = 0;
  private vertexCount = 0;

  constructor(
    tree: NodeTree,
    private readonly primitives: PrimitiveReader,
    private readonly materials: MaterialReader,
    private readonly materialOf: MaterialChooser,
    private readonly rig?: RigReader,
  ) {
    const claims = new Map<string, Field>();
    for (const node of tree.shown) if (node.get('mesh').exists) claims.set(this.keyOf(node), node);
    let claimed = 0;
    for (const node of claims.values()) {
      for (const primitive of meshOf(node).get('primitives').items()) claimed += countTriangles(primitive);
      checkLimit('triangles', claimed, `triangles in ${node.file}`);
    }
  }

  /** Nothing, if the node has no triangles. */
  async read(node: Field): Promise<SceneObject | undefined> {
    if (!node.get('mesh').exists) return undefined;
    return getOrMake(this.objects, this.keyOf(node), () => this.build(node));
  }

  /** The point clouds of a node's mesh. Skins and morph targets don't move them. */
  async readPoints(node: Field): Promise<SceneObject[]> {
    const primitives = node.get('mesh').exists ? meshOf(node).get('primitives').items().filter(isPoints) : [];
    const objects: SceneObject[] = [];
    for (const primitive of primitives) objects.push(...(await this.cloudOf(primitive)));
    return objects;
  }

  private readonly cloudOf = cached(async (primitive: Field) => {
    const material = this.materialOf(primitive);
    const { readPoints } = await import('./points.js');
    const objects = await readPoints(primitive, this.primitives, material && (await this.materials.read(material)));
    this.triangleCount += objects[0]?.mesh?.triangleCount ?? 0;
    checkLimit('triangles', this.triangleCount, `triangles, with those that stand for points, in ${primitive.file}`);
    return objects;
  });

  private async build(node: Field): Promise<SceneObject | undefined> {
    const mesh = meshOf(node);
    const deformer = await this.rig?.deformerFor(node);
    const pieces: Geometry[] = [];
    const parts: Part[] = [];
    const materials = new Map<string, Material>();
    let start = 0;
    for (const primitive of mesh.get('primitives').items().filter(countTriangles)) {
      const piece = await this.primitives.read(primitive, deformer);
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
    const geometry = Object.assign(join(pieces), { parts, smooth: false });
    materials.set('default', oneSided(fallbackMaterial(geometry)));
    const [object] = toObjects(geometry, mesh.file, materials);
    if (object?.mesh && deformer && this.rig?.clips.length)
      this.rig.deformers.set(object.mesh, deformer.finish(pieces));
    // Meshes with the same materials share one table of them.
    const key = JSON.stringify([parts.map(({ name }) => name), geometry.colors !== undefined]);
    if (object) object.fileMaterials = getOrMake(this.tables, key, () => object.fileMaterials);
    return object;
  }

  /** A node whose weights are animated has a mesh of its own. */
  private keyOf(node: Field): string {
    const weights = this.rig?.animatesWeights(node) ? `node ${node.key}` : weightsOf(node);
    return `${meshOf(node).key} ${node.get('skin').exists && node.get('skin').integer()} ${weights}`;
  }
}

const oneSided = cached((material: Material): Material => ({ ...material, doubleSided: false }));
