import { quat } from 'gl-matrix';
import { cached } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { SceneObject } from '../../scene/object.js';
import type { ModelReader } from '../model-source.js';
import { checkShape } from './accessors.js';
import { Buffers } from './buffers.js';
import { openContainer } from './container.js';
import type { Field } from './field.js';
import { readInventory } from './inventory.js';
import { findLeftOut } from './left-out.js';
import { MaterialReader } from './materials.js';
import { MeshReader } from './meshes.js';
import { compose, isSkinned, localMatrix, NodeTree, weightsOf } from './nodes.js';
import { PrimitiveReader } from './primitive.js';
import { TextureReader } from './textures.js';
import { materialChooser } from './variants.js';

/** Reads the default scene at rest, and its rig. Each node with triangles in or under it becomes an object of the same name. */
export const readGltf: ModelReader = async (source) => {
  const { root, binary } = openContainer(source.bytes, source.name);
  source.setUnit('meter');
  const tree = new NodeTree(root);
  let instanceCount = 0;
  for (const node of tree.shown) instanceCount += countCopies(node) ?? Number(node.get('mesh').exists);
  checkLimit('instances', instanceCount, `placed meshes in ${source.name}`);

  const buffers = new Buffers(source, binary);
  const primitives = new PrimitiveReader(buffers, source);
  const isRigged = root.get('animations').items().length > 0 || [...tree.shown].some(isDeformed);
  const rig = isRigged ? await (await import('./rig.js')).openRig(root, tree, buffers, primitives, source) : undefined;
  const isAnimated = (node: Field) => rig?.moves(node);
  Object.assign(source.inventory, readInventory(root, tree, source.warn, isAnimated));
  const materialOf = materialChooser(source.inventory.variants, source.wantedVariants);
  const materials = new MaterialReader(root, new TextureReader(buffers, source));
  const meshes = new MeshReader(tree, primitives, materials, materialOf, rig);

  const top: SceneObject[] = [];
  const add = (siblings: SceneObject[], object: SceneObject, placedBy?: Field) => {
    siblings.push(object);
    rig?.attach(object, placedBy);
  };
  const place = (node: Field, content: SceneObject) => {
    const parent = tree.parentOf(node);
    const siblings = parent && tree.shown.has(parent) ? groupOf(parent) : top;
    add(siblings, { ...content, name: nameOf(node), transform: [{ matrix: localMatrix(node) }] }, node);
  };
  const groupOf = cached((node: Field): SceneObject[] => {
    const objects: SceneObject[] = [];
    place(node, { objects });
    return objects;
  });

  for (const node of tree.shown) {
    const object = await meshes.read(node);
    const clouds = await meshes.readPoints(node);
    if (!object && clouds.length === 0) continue;
    const copies = await readCopies(node, primitives);
    const isBound = object && isSkinned(node);
    if (isBound) add(top, { ...object, name: nameOf(node) });
    const contents = object && !isBound ? [object, ...clouds] : clouds;
    for (const content of contents) {
      if (copies) for (const matrix of copies) add(groupOf(node), { ...content, transform: [{ matrix }] });
      else if (node.get('children').exists || contents.length > 1) add(groupOf(node), { ...content });
      else place(node, content);
    }
  }
  for (const what of findLeftOut(root, tree.shown, materialOf)) source.leaveOut(what);
  if (rig?.clips.length) source.useRig({ nodes: rig.nodes, clips: rig.clips, attachments: rig.attachments });
  return top;
};

const isDeformed = (node: Field) => node.get('mesh').exists && (isSkinned(node) || weightsOf(node).some(Boolean));
const nameOf = (node: Field) => node.get('name').text('') || undefined;
const copyAttributes = (node: Field) => node.extension('EXT_mesh_gpu_instancing').get('attributes');

function countCopies(node: Field): number | undefined {
  const references = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) => copyAttributes(node).get(name));
  return references
    .find((reference) => reference.exists)
    ?.follow('accessors')
    .get('count')
    .integer();
}

/** A matrix for each copy that EXT_mesh_gpu_instancing makes of a node's mesh. */
async function readCopies(node: Field, primitives: PrimitiveReader): Promise<Float64Array[] | undefined> {
  const count = countCopies(node);
  if (count === undefined) return undefined;
  const column = async (name: string, fallback: number[]) => {
    const accessor = await primitives.follow(copyAttributes(node).get(name));
    if (!accessor) return () => fallback;
    const { data, size, field } = checkShape(accessor, count, fallback.length);
    if (!data.every(Number.isFinite)) field.fail('it holds a value that is not a finite number');
    const read = (copy: number) => fallback.map((_, i) => data[copy * size + i]);
    // A quaternion in bytes can't quite have length 1, and would stretch what it turns.
    const isQuantisedTurn = name === 'ROTATION' && field.get('normalized').value === true;
    return isQuantisedTurn ? (copy: number) => quat.normalize([0, 0, 0, 0], read(copy)) as number[] : read;
  };
  const translation = await column('TRANSLATION', [0, 0, 0]);
  const rotation = await column('ROTATION', [0, 0, 0, 1]);
  const scale = await column('SCALE', [1, 1, 1]);
  return Array.from({ length: count }, (_, copy) => compose(translation(copy), rotation(copy), scale(copy)));
}
