// What is read of three.js's objects. They are known by their shapes, so they may come from any copy of three.

type Xy = { x: number; y: number };
export type Xyz = Xy & { z: number };
export type ThreeMatrix = { elements: ArrayLike<number> };
export type ThreeColor = { r: number; g: number; b: number };

/** A BufferAttribute, interleaved or not. Its getters undo any normalisation. */
export interface ThreeAttribute {
  count: number;
  itemSize: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
  getW(index: number): number;
}

export interface ThreeGeometry {
  isBufferGeometry: boolean;
  isInstancedBufferGeometry?: boolean;
  attributes: Record<string, ThreeAttribute | undefined>;
  index: ThreeAttribute | null;
  groups: { start: number; count: number; materialIndex?: number }[];
  drawRange: { start: number; count: number };
  morphAttributes: { position?: ThreeAttribute[]; normal?: ThreeAttribute[] };
  morphTargetsRelative: boolean;
}

export interface ThreeTexture {
  isTexture: boolean;
  isCompressedTexture?: boolean;
  image: unknown;
  flipY: boolean;
  colorSpace?: string;
  /** Which set of texture coordinates it reads. */
  channel?: number;
  wrapS: number;
  wrapT: number;
  magFilter: number;
  offset: Xy;
  repeat: Xy;
  center: Xy;
  rotation: number;
  matrixAutoUpdate: boolean;
  matrix: ThreeMatrix;
}

/** Each kind of material has its own further keys, which `numberOf`, `colorOf` and `textureOf` read. */
export interface ThreeMaterial {
  type: string;
  name: string;
  [key: string]: unknown;
}

export interface ThreeTrack {
  name: string;
  times: ArrayLike<number>;
  values: ArrayLike<number>;
  getInterpolation(): number | undefined;
  createInterpolant: (() => { settings?: object; evaluate(time: number): ArrayLike<number> }) & {
    isInterpolantFactoryMethodGLTFCubicSpline?: boolean;
  };
}

export interface ThreeClip {
  name: string;
  duration: number;
  tracks: ThreeTrack[];
}

export interface ThreeObject {
  isObject3D: boolean;
  uuid: string;
  name: string;
  visible: boolean;
  parent: ThreeObject | null;
  children: ThreeObject[];
  position: Xyz;
  quaternion: Xyz & { w: number };
  rotation: Xyz & { order: string };
  scale: Xyz;
  pivot?: Xyz | null;
  up: Xyz;
  matrix: ThreeMatrix;
  matrixAutoUpdate: boolean;
  animations?: ThreeClip[];
  background?: unknown;

  isMesh?: boolean;
  isPoints?: boolean;
  isLine?: boolean;
  isLineSegments2?: boolean;
  isSprite?: boolean;
  isLight?: boolean;
  isBatchedMesh?: boolean;
  geometry?: ThreeGeometry;
  material?: ThreeMaterial | (ThreeMaterial | undefined)[];
  /** An LOD's, finest first. */
  levels?: { object: ThreeObject }[];

  isInstancedMesh?: boolean;
  count?: number;
  instanceMatrix?: { array: ArrayLike<number> };
  instanceColor?: ThreeAttribute | null;

  morphTargetInfluences?: number[];
  morphTargetDictionary?: Record<string, number>;
  skeleton?: { bones: (ThreeObject | undefined)[]; boneInverses: ThreeMatrix[] };
  bindMode?: string;
  bindMatrix?: ThreeMatrix;
}

/** The values of three's constants, which have never changed. */
export enum Three {
  BackSide = 1,
  DoubleSide = 2,
  RepeatWrapping = 1000,
  ClampToEdgeWrapping = 1001,
  MirroredRepeatWrapping = 1002,
  NearestFilter = 1003,
  InterpolateDiscrete = 2300,
  InterpolateLinear = 2301,
  ZeroSlopeEnding = 2401,
}

export function numberOf(material: ThreeMaterial, key: string, fallback: number): number {
  const value = material[key];
  return typeof value === 'number' && Math.abs(value) < 1e30 ? value : fallback;
}

/** In linear light, which is three's working space. */
export function colorOf(material: ThreeMaterial, key: string, fallback: number): number[] {
  const { r, g, b } = (material[key] ?? {}) as Partial<ThreeColor>;
  return [r, g, b].map((value) => (Math.abs(value as number) < 1e30 ? (value as number) : fallback));
}

export function textureOf(material: ThreeMaterial, key: string): ThreeTexture | undefined {
  const texture = material[key] as ThreeTexture | null | undefined;
  return texture?.isTexture ? texture : undefined;
}

export const materialsOf = ({ material }: ThreeObject): ThreeMaterial[] =>
  [material].flat().filter((one) => one !== undefined && one !== null);
