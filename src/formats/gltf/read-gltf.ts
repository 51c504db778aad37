import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { SceneObject } from '../../scene/object.js';
import type { ModelReader } from '../model-source.js';
import { Buffers } from './buffers.js';
import { openContainer } from './container.js';
import { countCopies, layoutOf, readCopies } from './copies.js';
import type { Field } from './field.js';
import { readInventory } from './inventory.js';
import { findLeftOut } from './left-out.js';
import { MaterialReader } from './materials.js';
import { MeshReader } from './meshes.js';
import { isSkinned, meshOf, NodeTree, placementOf, weightsOf } from './nodes.js';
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
  const place = (node: Field, { mesh, fileMaterials, objects }: SceneObject) => {
    const parent = tree.parentOf(node);
    const siblings = parent && tree.shown.has(parent) ? groupOf(parent) : top;
    const [name, transform] = [nameOf(node), [{ matrix: placementOf(node) }]];
    // A spread would give each object a hidden class of its own in V8, and make every later look at it slow.
    add(siblings, objects ? { objects, name, transform } : { mesh, fileMaterials, name, transform }, node);
  };
  const groupOf = cached((node: Field): SceneObject[] => {
    const objects: SceneObject[] = [];
    place(node, { objects });
    return objects;
  });

  const sharedCopies = new Map<string, Promise<SceneObject[]>>();

  for (const node of tree.shown) {
    const object = await meshes.read(node);
    const clouds = await meshes.readPoints(node);
    const copyCount = countCopies(node);
    if ((!object && clouds.length === 0) || copyCount === 0) continue;
    const isBound = object && isSkinned(node);
    if (isBound) add(top, { ...object, name: nameOf(node) });
    const contents = object && !isBound ? [object, ...clouds] : clouds;
    const isLeaf = !node.get('children').exists;
    if (copyCount === undefined) {
      if (isLeaf && contents.length === 1) place(node, contents[0]);
      else for (const content of contents) add(groupOf(node), { ...content });
    } else if (isLeaf && !rig) {
      const key = `${meshOf(node).key} ${layoutOf(node)}`;
      place(node, { objects: await getOrMake(sharedCopies, key, () => readCopies(node, contents, primitives)) });
    } else for (const copy of await readCopies(node, contents, primitives)) add(groupOf(node), copy);
  }
  for (const what of findLeftOut(root, tree.shown, materialOf)) source.leaveOut(what);
  if (rig?.clips.length) source.useRig({ nodes: rig.nodes, clips: rig.clips, attachments: rig.attachments });
  return top;
};

const isDeformed = (node: Field) => node.get('mesh').exists && (isSkinned(node) || weightsOf(node).some(Boolean));
const nameOf = (node: Field) => node.get('name').text('') || undefined;
