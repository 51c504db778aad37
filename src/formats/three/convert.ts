import { mat4 } from 'gl-matrix';
import { cached } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { Rgb } from '../../maths/color.js';
import type { Attachment, Rig } from '../../scene/animation/rig/rig.js';
import type { SceneObject } from '../../scene/object.js';
import { toRgb } from '../colors.js';
import { readClips } from './clips.js';
import { isSkinned } from './deformers.js';
import { MeshReader, type ThreeSource } from './meshes.js';
import { descend, Nodes, toAffine } from './nodes.js';
import type { ThreeClip, ThreeObject } from './types.js';

/** The objects that three would draw. Of an LOD's levels, that is the finest. */
export function findShown(root: ThreeObject, name: string): ThreeObject[] {
  return descend(root, name, (object) => {
    const level = object.parent?.levels?.findIndex((entry) => entry.object === object) ?? -1;
    return level < 0 ? object.visible : level === 0;
  });
}

/**
 * Turns a three.js object into ours, at rest, and its clips into a rig. Each object with triangles in or under it
 * becomes one of the same name. So do the root's ancestors, which place it.
 */
export function convert(root: ThreeObject, source: ThreeSource, rootClips = root.animations) {
  const { name } = source;
  const shown = findShown(root, name);
  const copyCount = shown.reduce((sum, object) => sum + (object.isInstancedMesh ? (object.count ?? 0) : 0), 0);
  checkLimit('instances', copyCount, `placed meshes in ${name}`);
  const nodes = new Nodes(name);
  const clips = shown.flatMap((object) => {
    const own: ThreeClip[] = (object === root ? rootClips : object.animations) ?? [];
    return own.length > 0 ? readClips(object, own, nodes, source) : [];
  });
  const morphs = clips.flatMap(({ channels }) => channels).filter(({ property }) => property === 'weights');
  const meshes = new MeshReader(source, nodes, new Set(morphs.map(({ node }) => node)));

  const objects: SceneObject[] = [];
  const attachments: Attachment[] = [];
  const add = (siblings: SceneObject[], object: SceneObject, node?: number) => {
    const deformer = object.mesh && meshes.deformers.get(object.mesh);
    siblings.push(object);
    if (node !== undefined || deformer) attachments.push({ object, node, deformer });
  };
  const place = (original: ThreeObject, content: SceneObject) => {
    const node = nodes.indexOf(original);
    const transform = [{ matrix: nodes.list[node].matrix }];
    const siblings = original.parent ? groupOf(original.parent) : objects;
    add(siblings, { ...content, name: original.name || undefined, transform }, node);
  };
  const groupOf = cached((original: ThreeObject): SceneObject[] => {
    const group: SceneObject[] = [];
    place(original, { objects: group });
    return group;
  });

  for (const object of shown) {
    const content = readContent(object, meshes, source);
    if (!content) continue;
    if (object.isInstancedMesh) for (const copy of copiesOf(object, content, name)) add(groupOf(object), copy);
    else if (isSkinned(object) && object.bindMode === 'detached') {
      const unbind = mat4.invert([], object.bindMatrix?.elements as mat4) ?? mat4.create();
      add(groupOf(object), { ...content, transform: [{ matrix: toAffine(unbind, name) }] });
    } else if (isSkinned(object)) add(objects, { ...content, name: object.name || undefined });
    else if (object.children.length > 0) add(groupOf(object), content);
    else place(object, content);
  }
  const rig: Rig | undefined = clips.length > 0 ? { nodes: nodes.list, clips, attachments } : undefined;
  return { objects, rig };
}

function readContent(object: ThreeObject, meshes: MeshReader, { leaveOut }: ThreeSource): SceneObject | undefined {
  const { geometry } = object;
  if (object.isLight) leaveOut('its own lights');
  else if (object.isSprite) leaveOut('sprites');
  else if (object.isLine || object.isLineSegments2) leaveOut('lines');
  else if (object.isBatchedMesh) leaveOut('batched meshes');
  else if (geometry && object.isPoints) return meshes.readPoints(object, geometry);
  else if (geometry && object.isMesh) {
    if (geometry.isInstancedBufferGeometry) leaveOut('the copies that a shader places');
    return meshes.read(object, geometry);
  }
  return undefined;
}

/** An InstancedMesh's. A copy's colour multiplies its materials'. */
function copiesOf({ count = 0, instanceMatrix, instanceColor }: ThreeObject, content: SceneObject, name: string) {
  const tinted = cached((key: string) => {
    const tint = key.split(',').map(Number);
    const entries = Array.from(content.fileMaterials ?? [], ([part, material]) => {
      const color = toRgb(tint.map((value, channel) => value * (material.color as Rgb)[channel]));
      return [part, { ...material, color }] as const;
    });
    return new Map(entries);
  });
  const { array = [] } = instanceMatrix ?? {};
  return Array.from({ length: Math.min(count, array.length / 16) }, (_, copy): SceneObject => {
    const tint = instanceColor && [instanceColor.getX(copy), instanceColor.getY(copy), instanceColor.getZ(copy)];
    const fileMaterials = tint ? tinted(tint.join()) : content.fileMaterials;
    return { ...content, fileMaterials, transform: [{ matrix: toAffine(array, name, 16 * copy) }] };
  });
}
