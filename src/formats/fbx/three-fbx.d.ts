// The types of generated/three/fbx.js, which scripts/build-three.ts makes of FBXLoader's own classes.
import type { LoadedMaterial, Object3D } from '../loaders/three-core.js';
import type { ThreeTexture } from '../three/types.js';

/** A record, with its children and its typed properties as keys. Children that have ids are gathered under those. */
// biome-ignore lint/suspicious/noExplicitAny: a file may give any key any value, and `runLoader` catches what follows.
export type FbxNode = Record<string, any>;

export interface BinaryReader {
  dv: DataView;
  offset: number;
}

export class BinaryParser {
  parse(buffer: ArrayBuffer): FbxNode;
  parseProperty(reader: BinaryReader): unknown;
  /** Files `child` in `parent`, which is called `name`. */
  parseSubNode(name: string, parent: FbxNode, child: FbxNode): void;
}

/** Builds the objects of the tree that `setTree` was given. */
export class FBXTreeParser {
  constructor(textureLoader: unknown, manager: unknown, trimClips: boolean);
  parse(): Object3D;
  parseImages(): object;
  loadTexture(node: FbxNode): ThreeTexture;
  getTexture(textures: Map<number, ThreeTexture>, id: number): ThreeTexture | undefined;
  parseMaterial(node: FbxNode, textures: Map<number, ThreeTexture>): LoadedMaterial | null;
}

export function setTree(tree: FbxNode | undefined): void;

export class AnimationParser {}

/** fflate's. */
export class Unzlib {
  constructor(onData: (data: Uint8Array) => void);
  push(data: Uint8Array, isLast: boolean): void;
}
