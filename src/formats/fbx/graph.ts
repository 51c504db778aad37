import { cached } from '../../cached.js';
import type { FbxNode } from '../generated/three/fbx.js';

/** Says that one object belongs to another, or to one of its properties. */
export type Connection = [child: number, parent: number, property?: string];

/** An FBX file's objects, and the connections between them as they stood when this was made. */
export class Graph {
  readonly connections: Connection[];
  readonly childrenOf = cached((_id: number): Connection[] => []);
  readonly parentsOf = cached((_id: number): Connection[] => []);

  constructor(readonly tree: FbxNode) {
    this.connections = tree.Connections.connections ?? [];
    for (const connection of this.connections) {
      this.parentsOf(connection[0]).push(connection);
      this.childrenOf(connection[1]).push(connection);
    }
  }

  /** `kind` is such as "Model" or "Texture". */
  all(kind: string): FbxNode[] {
    return Object.values(this.tree.Objects[kind] ?? {});
  }

  get(kind: string, id: number): FbxNode | undefined {
    return this.tree.Objects[kind]?.[id];
  }

  children(kind: string, parent: FbxNode): FbxNode[] {
    return this.childrenOf(parent.id).flatMap(([child]) => this.get(kind, child) ?? []);
  }

  remove(kind: string, { id }: FbxNode): void {
    delete this.tree.Objects[kind][id];
  }
}
