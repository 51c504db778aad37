import { add, dot, mix, mul, scale, splat, Vec, withW, wOf, zero } from '../maths/vector';
import { roughAlbedo } from '../shading/scatter';
import { Surface } from '../shading/surface';

/**
 * What a pixel shows, apart from how it is lit. Guides look through mirrors and glass to the first rough surface, and
 * have far less noise than the light, so they tell the denoiser which detail is real.
 */
@unmanaged
export class Guides {
  /** That surface's colour, and how much of the pixel shows such a surface. */
  albedo: Vec;
  /** Its normal, and how far its plane passes from the eye, both times that share. Neither varies over a flat face. */
  plane: Vec;
  /** Glowing surfaces and the background, which need no denoising, and the pixel's coverage. */
  seen: Vec;
}

export function clearGuides(guides: Guides): void {
  guides.albedo = zero();
  guides.plane = zero();
  guides.seen = withW(zero(), 1);
}

/** Adds a surface seen through `filter` from `distance` away. Gives whether it also shows an image of something else. */
export function noteSurface(guides: Guides, surface: Surface, filter: Vec, distance: f32): bool {
  const albedo = roughAlbedo(surface);
  const plane = withW(surface.normal, distance * dot(surface.normal, surface.toEye));
  guides.albedo = add(guides.albedo, mul(albedo, withW(filter, 1)));
  guides.plane = add(guides.plane, scale(plane, wOf(albedo)));
  return wOf(albedo) < 0.9999;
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
