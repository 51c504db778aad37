// The types of generated/three/collada.js, which scripts/build-three.ts makes of ColladaLoader's two halves.
import type { LoadedMaterial, Object3D } from '../loaders/three-core.js';
import type { ThreeMatrix, ThreeTexture, ThreeTrack } from '../three/types.js';
import type { Element } from './dom.js';

export interface Input {
  id: string;
  offset: number;
}

export interface Primitive {
  type: string;
  material: string | null;
  count: number;
  /** By semantic, with any set but 0 added: "TEXCOORD1". */
  inputs: Record<string, Input>;
  /** Indices in `p` for each corner. */
  stride: number;
  p?: number[];
  vcount?: number[];
}

export interface GeometryData {
  sources: Record<string, { array: number[]; stride: number } | undefined>;
  /** Each semantic's source. */
  vertices: Record<string, string>;
  primitives: Primitive[];
}

export interface NodeData {
  id: string;
  sid: string | null;
  name: string;
  nodes: string[];
  instanceNodes: string[];
  instanceGeometries: unknown[];
  instanceControllers: unknown[];
}

interface Parameter {
  color?: number[];
  texture?: { id: string };
}

export interface EffectData {
  profile?: {
    technique?: {
      type?: string;
      parameters?: Record<string, Parameter | undefined> & { transparent?: { data: Parameter } };
    };
    samplers: Record<string, { source?: string }>;
    surfaces: Record<string, { init_from?: string }>;
  };
}

export interface Library {
  geometries: Record<string, GeometryData>;
  nodes: Record<string, NodeData>;
  effects: Record<string, EffectData | undefined>;
  materials: Record<string, unknown>;
}

export class ColladaParser {
  parse(document: Element): { library: Library; asset: { unit: number; upAxis: string }; collada: Element };
}

export interface Skeleton {
  bones: (Object3D | undefined)[];
  boneInverses: ThreeMatrix[];
}

export interface Joint {
  name: string;
  boneInverse: ThreeMatrix;
}

export interface Curve {
  times: number[];
  values: number[];
  interpolation?: string[] | null;
  inTangent?: number[] | null;
  outTangent?: number[] | null;
  inTangentStride?: number;
}

type TextureLoader = { load(path: string): ThreeTexture };
type Built = Record<string, { type: string }>;

export class ColladaComposer {
  readonly library: Library;
  readonly fallbackMaterial: LoadedMaterial;
  constructor(library: Library, collada: Element, textureLoader: TextureLoader, tgaLoader: TextureLoader);
  compose(): { scene: Object3D };
  getNode(id: string): Object3D;
  buildNode(data: NodeData): Object3D;
  hasPivotTransforms(): boolean;
  buildMaterial(data: { url: string; name: string | null }): LoadedMaterial;
  groupPrimitives(primitives: Primitive[]): Record<string, Primitive[]>;
  buildObjects(geometries: Built, materials: Record<string, string>): Object3D[];
  buildSkeleton(roots: string[], joints: Joint[]): Skeleton;
  getValueAtTime(curve: Curve | undefined, time: number, fallback: number): number;
  buildRotateTrack(object: Object3D, sid: string, curves: Record<string, Curve>, ...rest: unknown[]): ThreeTrack;
}
