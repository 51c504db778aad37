import { mat4 } from 'gl-matrix';
import { getOrMake } from '../../cached.js';
import { largest } from '../../check/numbers.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { RigNode } from '../../scene/animation/rig/rig.js';
import type { ThreeObject, Xyz } from './types.js';

const toArray = ({ x, y, z }: Xyz): [number, number, number] => [x, y, z];

/** An object and all that are under it, each before its children. `enter` may refuse one, and so those under it. */
export function descend(root: ThreeObject, name: string, enter = (_: ThreeObject) => true): ThreeObject[] {
  const found: ThreeObject[] = [];
  const visit = (object: ThreeObject, depth: number) => {
    checkLimit('nesting', depth, `levels of objects in ${name}`);
    if (!enter(object)) return;
    found.push(object);
    for (const child of object.children) visit(child, depth + 1);
  };
  visit(root, 1);
  return found;
}

/** A copy whose bottom row is exact, whatever rounding has left in it. */
export function toAffine(elements: ArrayLike<number>, name: string, offset = 0): Float64Array {
  const matrix = new Float64Array(16).map((_, at) => (at % 4 === 3 ? Number(at === 15) : elements[offset + at]));
  if (matrix.every((value) => Math.abs(value) <= largest)) return matrix;
  throw new MeshrayError(`${name}: a transform holds a value that is NaN, infinite or far too large`);
}

/** Gives objects their nodes in a rig as they are asked for, along with their ancestors. */
export class Nodes {
  readonly list: RigNode[] = [];
  private readonly indices = new Map<ThreeObject, number>();

  constructor(private readonly name: string) {}

  indexOf(object: ThreeObject, depth = 1): number {
    checkLimit('nesting', depth, `levels of objects in ${this.name}`);
    return getOrMake(this.indices, object, () => {
      const parent = object.parent ? this.indexOf(object.parent, depth + 1) : undefined;
      return this.list.push({ parent, ...this.read(object) }) - 1;
    });
  }

  /** three brings an object's `matrix` up to date only when it renders, and the object isn't ours to change. */
  private read({ position, quaternion, scale, pivot, matrix, matrixAutoUpdate, morphTargetInfluences }: ThreeObject) {
    const node = {
      translation: toArray(position),
      rotation: [...toArray(quaternion), quaternion.w] as [number, number, number, number],
      scale: toArray(scale),
      weights: morphTargetInfluences?.slice(),
    };
    const origin = pivot ? toArray(pivot) : [0, 0, 0];
    const elements = matrixAutoUpdate
      ? mat4.fromRotationTranslationScaleOrigin([], node.rotation, node.translation, node.scale, origin)
      : matrix.elements;
    return { ...node, matrix: toAffine(elements, this.name) };
  }
}
