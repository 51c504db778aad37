// A model's own animation as plain data, whatever format it came from. A reader fills one in, and `attachRig` plays it.
import type { SceneObject } from '../../object.js';

export interface Rig {
  nodes: RigNode[];
  clips: Clip[];
  attachments: Attachment[];
}

/** A joint, or anything else that a clip may move, in its rest pose. Nodes form trees, and may come in any order. */
export interface RigNode {
  /** An index into the rig's nodes. */
  parent?: number;
  translation: ArrayLike<number>;
  /** A quaternion: x, y, z, w. */
  rotation: ArrayLike<number>;
  scale: ArrayLike<number>;
  /** Stands for those three while no channel changes them, so it may hold a shear. Column-major. */
  matrix?: Float64Array;
  /** One for each morph target of its mesh. */
  weights?: ArrayLike<number>;
}

export interface Clip {
  name: string;
  /** In seconds. */
  duration: number;
  channels: Channel[];
}

/** The keys of one property of one node. Before the first and after the last, it holds still. */
export interface Channel {
  node: number;
  property: 'translation' | 'rotation' | 'scale' | 'weights';
  /** `linear` rotations are slerped. `cubic` is a Hermite spline. */
  interpolation: 'step' | 'linear' | 'cubic';
  /** In seconds, in order. There is at least one. */
  times: ArrayLike<number>;
  /** Each key's value; or if `cubic`, its in-tangent, its value and its out-tangent, with tangents per second. */
  values: ArrayLike<number>;
}

/** Ties one of the model's objects to the rig. */
export interface Attachment {
  /** It is in the rest pose, and objects nest as their nodes do. */
  object: SceneObject;
  /** The node whose local matrix is the object's transform. A skinned mesh has none: it is placed by its joints. */
  node?: number;
  /** How the object's mesh changes shape. Objects that share a mesh share this too. */
  deformer?: Deformer;
}

/** The arrays of a mesh that a pose changes. */
export interface VertexData {
  vertices: Float64Array;
  /** One for each vertex. */
  normals?: Float64Array;
  /** Four numbers a vertex: the last is the bitangent's sign. */
  tangents?: Float32Array;
}

/** Morph targets are applied first, and then the skin. */
export interface Deformer {
  /** The mesh before either. `deform(deformer, new Pose(nodes))` gives its rest pose. */
  bindPose: VertexData;
  /** `node` is the one that has the weights. */
  morph?: { node: number; targets: MorphTarget[] };
  skin?: Skin;
}

export type MorphTarget = Displacement[];

/** What a morph target adds to some vertices at weight 1. Those that it leaves alone take no memory. */
export interface Displacement {
  attribute: keyof VertexData;
  /** Three numbers an entry. */
  deltas: ArrayLike<number>;
  /** Entry i belongs to vertex `offset + indices[i]`, or with no indices to `offset + i`. */
  offset: number;
  indices?: ArrayLike<number>;
}

/** Linear blend skinning, from the bind pose to the space of the rig's root nodes. */
export interface Skin {
  /** The node of each joint. */
  joints: number[];
  /** Sixteen numbers a joint, column-major: from the bind pose to the joint's own space. By default, the identity. */
  inverseBindMatrices?: ArrayLike<number>;
  /** How many of the next two each vertex has. */
  influences: number;
  /** Into `joints`. */
  jointIndices: Uint32Array;
  /** They are divided by their sum. A vertex whose weights are all 0 stays where it is. */
  weights: Float32Array;
}
