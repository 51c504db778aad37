import { field, read } from '../maths/memory';
import { Four } from '../maths/vector';

/** The address of a node, a leaf or an instance. Its low bits say which. */
export type Child = usize;

export enum ChildKind {
  Node,
  Leaf,
  Instance,
}

const KIND_BITS: usize = 3;

export function kindOf(child: Child): ChildKind {
  return <i32>(child & KIND_BITS);
}

export function open<T>(child: Child): T {
  return changetype<T>(child & ~KIND_BITS);
}

/** Four boxes side by side, in two cache lines. A spare slot has an inside-out box, which no ray enters. */
@unmanaged
export class Node {
  minX: Four;
  minY: Four;
  minZ: Four;
  maxX: Four;
  maxY: Four;
  maxZ: Four;
  children: Four;
  /** The longest side of the box round all four. */
  extent: f32;
  /** How many triangles or instances lie below. */
  population: i32;
  /** A byte a slot: how many triangles its leaf has, if it is one. */
  leafSizes: u32;
}

export function childSlot(node: Node, slot: i32): usize {
  return field(node, offsetof<Node>('children')) + <usize>slot * sizeof<Child>();
}

export function childAt(node: Node, slot: i32): Child {
  return read<Child>(field(node, offsetof<Node>('children')), slot);
}

export function leafSizeAt(node: Node, slot: i32): i32 {
  return <i32>((node.leafSizes >>> (slot * 8)) & 255);
}

export const LEAF_SIZE = 4;

/** Four triangles side by side. Spare lanes have no edges, so no ray hits them. */
@unmanaged
export class Leaf {
  aX: Four;
  aY: Four;
  aZ: Four;
  abX: Four;
  abY: Four;
  abZ: Four;
  acX: Four;
  acY: Four;
  acZ: Four;
  /** ab × ac, worked out in doubles so that it stays true for slivers. */
  normalX: Four;
  normalY: Four;
  normalZ: Four;
  /** The largest component of |ab| + |ac|. Rounding errors grow with it. */
  span: Four;
  triangles: Four;
}
