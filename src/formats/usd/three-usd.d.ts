// The types of generated/three/usd.js, which scripts/build-three.ts makes of USDLoader's crate parser and composer.
import type { LoadedMaterial, Object3D } from '../loaders/three-core.js';
import type { ThreeClip, ThreeGeometry, ThreeTexture } from '../three/types.js';
import type { Fields, Spec, Specs } from './layer.js';

/** A value's type and flags, and the value itself or where it is. */
export interface ValueRep {
  lo: number;
  hi: number;
  payload: number;
  typeEnum: number;
  isCompressed: boolean;
}

export class USDCParser {
  reader: {
    seek(offset: number): void;
    tell(): number;
    readUint8(): number;
    readUint32(): number;
    readUint64(): number;
    readFloat64(): number;
  };
  version: { major: number; minor: number };
  sections: Record<string, { start: number }>;
  tokens: string[];
  strings: number[];
  paths: string[];
  parseData(buffer: ArrayBuffer): { specsByPath: Specs };
  _readTOC(): void;
  _buildPathsFromCompressed(paths: Int32Array, names: Int32Array, jumps: Int32Array): void;
  _readValue(rep: ValueRep): unknown;
  _readScalarValue(type: number): unknown;
  _readArrayValue(rep: ValueRep): unknown;
  _readHalf(): number;
}

export interface SkeletonData {
  skeleton: { bones: Object3D[] };
  joints: string[];
  rootBones: Object3D[];
}

export class USDComposer {
  specsByPath: Specs;
  childrenByPath: Map<string, { name: string; path: string }[]>;
  skeletons: Record<string, SkeletonData | undefined>;
  geomSubsetsByMeshPath: Map<string, string[]>;
  skinnedMeshes: { path: string; skeletonPath?: string }[];
  textureCache: Record<string, ThreeTexture>;
  /** Time codes a second. */
  fps: number;
  compose(stage: { specsByPath: Specs }): Object3D;
  applyTransform(object: Object3D, fields: Fields, attributes: Fields): void;
  _buildIndexes(): void;
  _getAttributes(path: string): Fields;
  _collectAttributesFromPath(path: string, attributes: Fields): void;
  _buildHierarchy(parent: Object3D, path: string): void;
  _buildGeomPrimitive(path: string, spec: Spec, typeName: string): Object3D;
  _getGeomSubsets(path: string): unknown[];
  _buildGeometry(path: string, attributes: Fields): ThreeGeometry;
  _getMaterialBindingTarget(path: string): string | null;
  _buildMaterial(path: string): LoadedMaterial | LoadedMaterial[];
  _buildMaterialForPath(path: string | null): LoadedMaterial;
  _getMaterialBindingSpec(path: string): Spec | undefined;
  _applyPreviewSurface(material: LoadedMaterial, path: string): void;
  _applyDisplayPrimvars(): void;
  _getTextureFromConnection(path: string): ThreeTexture | null;
  _loadTextureFromPath(file: unknown): ThreeTexture | null;
  _loadTexture(file: unknown, attributes: Fields | null, transform: Fields | null): ThreeTexture | null;
  _getWrapMode(name: string | undefined): number;
  _bindSkeletons(): void;
  _getTimeSampledAttribute(path: string, name: string): object | undefined;
  _buildAnimations(): ThreeClip[];
  _buildAnimationClip(path: string): ThreeClip | null;
}
