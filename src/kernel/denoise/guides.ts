import { Camera } from '../film/camera';
import { most, roughLog2 } from '../maths/scalar';
import { add, along, div, dot, largest, mix, mul, scale, splat, Vec, withW, wOf, zero } from '../maths/vector';
import { roughAlbedo } from '../shading/scatter';
import { Surface } from '../shading/surface';

/**
 * What a pixel shows, apart from how it is lit. Guides look through mirrors and glass to the first rough surface, and
 * have far less noise than the light, so they tell the denoiser which detail is real.
 */
@unmanaged
export class Guides {
  /** That surface's colour, and a weight for it: its brightest channel. */
  albedo: Vec;
  /** Its normal, and how far its plane passes from the eye, both times that weight. Neither varies over a flat face. */
  plane: Vec;
  /** Glowing surfaces and the background, which need no denoising, and the pixel's coverage. */
  seen: Vec;
}

export function clearGuides(guides: Guides): void {
  guides.albedo = zero();
  guides.plane = zero();
  guides.seen = withW(zero(), 1);
}

/** Adds a surface that is seen through `filter` from `distance` away. */
export function noteSurface(guides: Guides, surface: Surface, filter: Vec, distance: f32): void {
  const albedo = mul(roughAlbedo(surface), filter);
  const plane = withW(surface.normal, distance * dot(surface.normal, surface.toEye));
  guides.albedo = add(guides.albedo, withW(albedo, largest(albedo)));
  guides.plane = along(guides.plane, plane, largest(albedo));
}

/** Moves `guides` a share of the way to `other`. */
export function blendGuides(guides: Guides, other: Guides, share: f32): void {
  guides.albedo = mix(guides.albedo, other.albedo, share);
  guides.plane = mix(guides.plane, other.plane, share);
  guides.seen = mix(guides.seen, other.seen, share);
}

export function copyGuides(guides: Guides, other: Guides): void {
  guides.albedo = other.albedo;
  guides.plane = other.plane;
  guides.seen = other.seen;
}

/** What a pixel's lighting is multiplied by. Never 0, since a black mirror still shows the highlights of lamps. */
export function tintOf(guides: Guides): Vec {
  return add(guides.albedo, splat(0.004));
}

/** How much a plane twice as far away differs, beside a difference of unit normals. */
const DISTANCE_WEIGHT: f32 = 1;

/** A pixel's mean plane, in a form whose differences can be compared: a normal and the logarithm of a distance. */
export function planeOf(guides: Guides, camera: Camera): Vec {
  const plane = scale(guides.plane, <f32>1 / most(wOf(guides.albedo), 1e-6));
  return withW(plane, roughLog2(wOf(plane) / camera.focusDistance + 0.25) * DISTANCE_WEIGHT);
}

/** The square of the lighting that gives `scattered`, weighted by the tint. A change of tint alone adds no variance. */
export function squaredLighting(scattered: Vec, guides: Guides): f32 {
  return dot(scattered, div(scattered, tintOf(guides)));
}
