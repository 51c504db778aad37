import { mat4 } from 'gl-matrix';
import { activeLimits, checkLimit } from '../../limits.js';
import type { Field } from './field.js';

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A glTF file's nodes, checked to form trees. */
export class NodeTree {
  private readonly parents = new Map<Field, Field>();
  /** The nodes that are drawn, each after its parent. */
  readonly shown = new Set<Field>();
  /** The scene's other nodes. Hiding one doesn't stop its camera. */
  readonly hidden = new Set<Field>();

  constructor(root: Field) {
    const nodes = root.get('nodes').items();
    checkLimit('instances', nodes.length, `nodes in ${root.file}`);
    for (const node of nodes) {
      for (const child of childrenOf(node)) {
        if (this.parents.has(child)) child.fail('it is listed as a child twice, but nodes must form a tree');
        this.parents.set(child, node);
      }
    }
    for (const node of nodes) {
      let depth = 1;
      for (let above = this.parents.get(node); above; above = this.parents.get(above)) {
        if (above === node) node.fail('it is its own ancestor, but nodes must form a tree with no cycle');
        if (++depth > activeLimits.nesting)
          checkLimit('nesting', depth, `levels of nodes, or a cycle, in ${root.file}`);
      }
    }

    const scene = root.get('scene').exists ? root.get('scene').follow('scenes') : root.get('scenes').get(0);
    const tops = scene.exists ? follow(scene.get('nodes')) : nodes.filter((node) => !this.parents.has(node));
    const visit = (node: Field, isInHidden: boolean) => {
      const isHidden = isInHidden || node.extension('KHR_node_visibility').get('visible').value === false;
      const visited = isHidden ? this.hidden : this.shown;
      if (visited.has(node)) return;
      visited.add(node);
      for (const child of childrenOf(node)) visit(child, isHidden);
    };
    for (const node of tops) visit(node, false);
  }

  parentOf(node: Field): Field | undefined {
    return this.parents.get(node);
  }

  worldMatrix(node: Field): Float64Array {
    const parent = this.parents.get(node);
    return parent ? multiply(this.worldMatrix(parent), localMatrix(node)) : localMatrix(node);
  }
}

const follow = (list: Field) => list.items().map((reference) => reference.follow('nodes'));
const childrenOf = (node: Field) => follow(node.get('children'));

export const meshOf = (node: Field) => node.get('mesh').follow('meshes');

/** A skinned mesh is placed by its joints, and not by its own node. */
export function isSkinned(node: Field): boolean {
  const hasJoints = (primitive: Field) => primitive.get('attributes').get('JOINTS_0').exists;
  return node.get('skin').exists && meshOf(node).get('primitives').items().some(hasJoints);
}

/** The weights of the morph targets of a node's mesh, at rest. */
export function weightsOf(node: Field): number[] {
  const owner = node.get('weights').exists ? node : meshOf(node);
  return owner
    .get('weights')
    .items()
    .map((weight) => weight.number());
}

/** A plain array takes less room than a typed one, and far less time to make. */
export function placementOf(node: Field): number[] {
  if (node.get('matrix').exists) {
    const matrix = node.get('matrix').numbers(identity);
    // The format fixes the bottom row, whatever rounding has left in it.
    [matrix[3], matrix[7], matrix[11], matrix[15]] = [0, 0, 0, 1];
    return matrix;
  }
  const [translation, scale] = [node.get('translation').numbers([0, 0, 0]), node.get('scale').numbers([1, 1, 1])];
  const rotation = node.get('rotation').numbers([0, 0, 0, 1]);
  return mat4.fromRotationTranslationScale(identity.slice(), rotation, translation, scale) as number[];
}

export const localMatrix = (node: Field): Float64Array => new Float64Array(placementOf(node));

function multiply(outer: Float64Array, inner: Float64Array): Float64Array {
  const matrix = new Float64Array(16);
  mat4.multiply(matrix, outer, inner);
  return matrix;
}
