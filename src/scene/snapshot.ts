import type { Rgb } from '../maths/color.js';
import type { Vector } from '../maths/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import type { Image, Panorama } from './image.js';
import type { MaterialParameters, ParameterName, TextureName } from './schema/material-parameters.js';
import type { MinFilter } from './schema/texture.js';

export type { Rgb, Vector };
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** A scene at one instant with every name, default and animated value worked out: all that the renderer reads. */
export interface Snapshot {
  instances: Instance[];
  camera: ResolvedCamera;
  lights: ResolvedLight[];
  background: Rgb | 'transparent' | 'environment';
  /** A sphere round the objects, rooms left out, over the whole animation. It sets the radius of ambient occlusion. */
  subject: { center: Vector; radius: number };
  /** A shadow catcher: an unseen floor that shows only the shadow that falls on it. */
  ground?: { point: Vector; normal: Vector };
  settings: ResolvedSettings;
}

export interface Instance {
  mesh: Mesh;
  /** Mesh to world, column-major. */
  matrix: Float64Array;
  /** One for each of the mesh's parts. Instances that look alike share the array and its materials. */
  materials: readonly ResolvedMaterial[];
  /** The object's name, or that of the nearest named group round it. */
  name?: string;
}

export interface ResolvedCamera {
  position: Vector;
  /** Unit vectors at right angles. */
  right: Vector;
  up: Vector;
  forward: Vector;
  orthographic: boolean;
  /** Half the view's height: in scene units if orthographic, else at distance 1. */
  halfHeight: number;
  /** The lens's diameter in scene units; 0 keeps everything sharp. */
  aperture: number;
  /** Along `forward`. The distance to the target unless the scene says otherwise. */
  focusDistance: number;
}

/** Each `color` already includes the light's intensity. Directions are unit vectors. */
export type ResolvedLight =
  | { type: 'ambient'; color: Rgb }
  | { type: 'hemisphere'; color: Rgb; groundColor: Rgb; from: Vector }
  /** `size` is the light's angular diameter in degrees. */
  | { type: 'directional'; color: Rgb; from: Vector; size: number }
  /** `size` is the light's diameter in scene units. It fades to nothing at `range`. */
  | { type: 'point'; color: Rgb; position: Vector; size: number; range?: number }
  /** `angle` is from the axis to the cone's edge, in degrees; `softness` is the share of it that fades. */
  | {
      type: 'spot';
      color: Rgb;
      position: Vector;
      size: number;
      range?: number;
      direction: Vector;
      angle: number;
      softness: number;
    }
  /** `up` is the equirectangular map's top, and `front` the direction of its middle. */
  | { type: 'environment'; color: Rgb; image: Panorama; up: Vector; front: Vector };

interface Mapping {
  /** Texture coordinates become (a u + c v + e, b u + d v + f). As in glTF, v = 0 is an image's top. */
  transform: readonly [a: number, b: number, c: number, d: number, e: number, f: number];
}

export interface ImageTexture extends Mapping {
  image: Image;
  wrap: readonly [u: Wrap, v: Wrap];
  /** Magnifies into sharp squares. */
  nearest: boolean;
  minFilter: MinFilter;
  /** 1 reads the mesh's `secondTextureCoords`. */
  coords: 0 | 1;
}

/** One unit of texture coordinates holds 2×2 checks, 4 courses of 2 bricks, or one board of wood. */
export interface PatternTexture extends Mapping {
  pattern: 'checker' | 'brick' | 'wood';
  /** The two checks; brick and mortar; pale and dark grain. */
  colors: readonly [Rgb, Rgb];
}

/** A material with every parameter filled in. */
export type ResolvedMaterial = {
  [Name in Exclude<ParameterName, TextureName>]: MaterialParameters[Name]['fallback'];
} & { [Name in Exclude<TextureName, 'texture'>]?: ImageTexture } & {
  texture?: ImageTexture | PatternTexture;
  /** From the object's `castShadow`, since the kernel knows a part only by its material. */
  isShadowless?: boolean;
  /** Its opacity is animated, so it is framed even while it can't be seen. */
  isFading?: boolean;
};

export interface ResolvedSettings {
  width: number;
  height: number;
  /** A pixel's height over its width. */
  pixelAspect: number;
  mode: 'classic' | 'path' | 'depth' | 'normals';
  samples: number;
  bounces: number;
  seed: number;
  toneMap: 'neutral' | 'none';
  /** In stops: each one doubles the light. */
  exposure: number;
  shadows: boolean;
  occlusion: boolean;
  /** The distances along the view that `depth` mode shows as 1 and as 0. */
  depthRange: readonly [near: number, far: number];
  denoise: boolean;
  edges: boolean;
  wireframe: boolean;
  /** In pixels. */
  lineWidth: number;
}
