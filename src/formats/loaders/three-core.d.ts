// The types of generated/three/core.js, which scripts/build-three.ts makes: our own copy of three, as far as it is used.
import type {
  ThreeAttribute,
  ThreeColor,
  ThreeGeometry,
  ThreeMaterial,
  ThreeObject,
  ThreeTexture,
  ThreeTrack,
} from '../three/types.js';

/** What the loaders would have logged. */
export const messages: Set<string>;

export interface Color extends ThreeColor {
  copy(color: ThreeColor): Color;
  setScalar(value: number): Color;
  convertLinearToSRGB(): Color;
}

export interface LoadedMaterial extends ThreeMaterial {
  color: Color;
  emissive?: Color;
  specular?: Color;
  userData: {
    /** It stands in for one that the file doesn't give. */
    isDefault?: boolean;
    /** For when its colour map can't be had. */
    plainColor?: ThreeColor;
  };
}

export interface Object3D extends ThreeObject {
  children: Object3D[];
  matrix: { elements: number[] };
  userData: Record<string, unknown>;
  add(...children: Object3D[]): Object3D;
  clone(): Object3D;
  traverse(visit: (object: Object3D) => void): void;
}
export const Object3D: new () => Object3D;

export const Texture: new () => ThreeTexture;
export const BufferAttribute: new (array: Float32Array | Uint32Array, itemSize: number) => ThreeAttribute;
export const BufferGeometry: new () => ThreeGeometry;
type Track = new (name: string, times: ArrayLike<number>, values: ArrayLike<number>) => ThreeTrack;
export const VectorKeyframeTrack: Track;
export const QuaternionKeyframeTrack: Track;
