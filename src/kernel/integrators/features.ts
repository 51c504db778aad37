import { Bsdf, nonDeltaAlbedo } from '../bsdf/bsdf';
import { Camera } from '../camera';
import { maxf, roughLog2 } from '../maths/scalar';
import { add, along, div, dot, maxComponent, mix, mul, scale, splat, Vec, withW, wOf, zero } from '../maths/vector';

/**
 * The denoiser's features: what a pixel shows, apart from how it is lit. They look through mirrors and glass to the first rough surface, and
 * have far less noise than the light, so they tell the denoiser which detail is real.
 */
@unmanaged
export class Features {
  /** That surface's colour, and a weight for it: its brightest channel. */
  albedo: Vec;
  /** Its normal, and how far its plane passes from the eye, both times that weight. Neither varies over a flat face. */
  plane: Vec;
  /** Glowing surfaces and the background, which need no denoising, and the pixel's coverage. */
  seen: Vec;
}

export function clearFeatures(features: Features): void {
  features.albedo = zero();
  features.plane = zero();
  features.seen = withW(zero(), 1);
}

/** Adds a surface that is seen through `filter` from `distance` away. */
export function addFeatures(features: Features, bsdf: Bsdf, filter: Vec, distance: f32): void {
  const surface = bsdf.surface;
  const albedo = mul(nonDeltaAlbedo(bsdf), filter);
  const plane = withW(surface.normal, distance * dot(surface.normal, surface.toEye));
  features.albedo = add(features.albedo, withW(albedo, maxComponent(albedo)));
  features.plane = along(features.plane, plane, maxComponent(albedo));
}

/** Moves `features` a share of the way to `other`. */
export function blendFeatures(features: Features, other: Features, share: f32): void {
  features.albedo = mix(features.albedo, other.albedo, share);
  features.plane = mix(features.plane, other.plane, share);
  features.seen = mix(features.seen, other.seen, share);
}

export function copyFeatures(features: Features, other: Features): void {
  features.albedo = other.albedo;
  features.plane = other.plane;
  features.seen = other.seen;
}

/** What a pixel's lighting is multiplied by. Never 0, since a black mirror still shows the highlights of lights. */
export function tintOf(features: Features): Vec {
  return add(features.albedo, splat(0.004));
}

/** How much a plane twice as far away differs, beside a difference of unit normals. */
const DISTANCE_WEIGHT: f32 = 1;

/** A pixel's mean plane, in a form whose differences can be compared: a normal and the logarithm of a distance. */
export function planeOf(features: Features, camera: Camera): Vec {
  const plane = scale(features.plane, <f32>1 / maxf(wOf(features.albedo), 1e-6));
  return withW(plane, roughLog2(wOf(plane) / camera.focusDistance + 0.25) * DISTANCE_WEIGHT);
}

/** The square of the lighting that gives `scattered`, weighted by the tint. A change of tint alone adds no variance. */
export function squaredLighting(scattered: Vec, features: Features): f32 {
  return dot(scattered, div(scattered, tintOf(features)));
}
