import { exists, indexIn, nth } from '../maths/memory';
import { FAR, least, most, saturate, smoothstep, square } from '../maths/scalar';
import { add, along, dot, largest, length, mul, scale, splat, sub, Vec, xOf, zero } from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { normalOf } from '../trace/hit';
import { isAloneInView, LampView } from './lamp-view';
import { bulge } from './normal';
import { diffuseReflection, facingReflectance, glossReflection } from './reflection';
import { LAMP_PASSES, transmittance } from './shadow';
import { softShadow } from './soft-shadow';
import { pointAbove, Surface } from './surface';

/** A directional, point or spot light. Rays never hit one: its size only softens shadows and widens highlights. */
@unmanaged
export class Lamp {
  color: Vec;
  /** Where it is or, if it is distant, the direction to it. */
  position: Vec;
  /** A spot light fades between two cosines of the angle to this axis, which points back at the lamp. */
  axis: Vec;
  outerCosine: f32;
  innerCosine: f32;
  /** For a distant lamp, at distance 1. */
  radius: f32;
  /** 0 if it has none. */
  view: LampView;
  isDistant: bool;
  isSpot: bool;
}

/** Keeps a highlight on a polished surface big enough for a pixel to find. */
export const LEAST_HIGHLIGHT: f32 = 0.01;

/** A triangle is near the terminator when the cosine of its angle to the light is under this. */
const TERMINATOR: f32 = 0.3;
/** In a light fainter than this, the noise of a single shadow ray doesn't show. */
const FAINT: f32 = 0.002;

/** A sixth of the darkest step of a picture. A mirror sends less than this of most lamps, which then need no ray. */
const UNSEEN: f32 = 5e-5;

/** The light from all the lamps that a surface sends to the eye. `dither` and `rays` shape each soft shadow's pattern. */
export function lampLight(stage: Stage, surface: Surface, dither: Vec, rays: i32, thread: Thread): Vec {
  let total = zero();
  if (!takesLampLight(surface)) return total;
  for (let i = 0; i < stage.lampCount; i++)
    total = add(total, lightOfLamp(stage, nth(stage.lamps, i), surface, LEAST_HIGHLIGHT, dither, rays, thread));
  return total;
}

export function takesLampLight(surface: Surface): bool {
  return surface.glossGrazing + surface.glass + largest(surface.diffuse) > 0;
}

/** The share of a lamp's light that it sends back along `toLight`. */
export function beamOf(lamp: Lamp, toLight: Vec): f32 {
  return lamp.isSpot ? smoothstep(lamp.outerCosine, lamp.innerCosine, dot(toLight, lamp.axis)) : 1;
}

/** One lamp's part of `lampLight`, with a highlight of at least this GGX width. */
export function lightOfLamp(
  stage: Stage,
  lamp: Lamp,
  surface: Surface,
  leastHighlight: f32,
  dither: Vec,
  rays: i32,
  thread: Thread,
): Vec {
  let toLight = lamp.position;
  let distance = FAR;
  let color = lamp.color;
  let spread = lamp.radius;
  if (!lamp.isDistant) {
    const offset = sub(lamp.position, surface.position);
    distance = length(offset);
    const nearness = <f32>1 / distance;
    toLight = scale(offset, nearness);
    color = scale(color, nearness * nearness * beamOf(lamp, toLight));
    spread *= nearness;
  }
  const cosine = dot(surface.normal, toLight);
  if (!(cosine > 0 && largest(color) > 0)) return zero();

  let reflection = diffuseReflection(surface, cosine);
  if (surface.glossGrazing + surface.glass > 0) {
    const alpha = least(1, most(leastHighlight, square(surface.roughness)) + spread * 0.25);
    const glint =
      surface.glass > 0 ? surface.glass * facingReflectance(surface.material.ior) * surface.glassSpecular : 0;
    reflection = add(reflection, glossReflection(surface, toLight, cosine, alpha, glint));
  }
  const light = mul(reflection, color);
  if (!stage.shadows) return light;
  if (largest(reflection) < UNSEEN && largest(light) * stage.film.exposure < UNSEEN) return zero();
  const raysNeeded = largest(light) * stage.film.exposure < FAINT ? 1 : rays;
  const cached = surface.lampCache ? surface.lampCache + indexIn(stage.lamps, lamp) * sizeof<Vec>() : 0;
  if (cached && xOf(load<Vec>(cached)) >= 0) return mul(light, load<Vec>(cached));
  const seen = visibility(stage, lamp, surface, toLight, distance, spread, dither, raysNeeded, thread);
  if (cached) store<Vec>(cached, seen);
  return mul(light, seen);
}

/** The share of a lamp that a surface can see. */
function visibility(
  stage: Stage,
  lamp: Lamp,
  surface: Surface,
  toLight: Vec,
  distance: f32,
  spread: f32,
  dither: Vec,
  rays: i32,
  thread: Thread,
): Vec {
  const height = dot(surface.flatNormal, toLight);
  if (exists(lamp.view) && height > 0) {
    const verdicts = nth(thread.verdicts, lamp.view.slot);
    if (verdicts.lit & surface.verdictBit) return splat(1);
    if (verdicts.shadowed & surface.verdictBit && height >= TERMINATOR) return zero();
    if (isAloneInView(stage, lamp, surface, toLight, thread)) return splat(1);
  }
  const origin = shadowOrigin(surface, height);
  return spread > 0 && stage.softShadows
    ? softShadow(stage, surface, origin, toLight, distance, spread, dither, rays, thread)
    : transmittance(stage, surface, origin, toLight, distance, LAMP_PASSES, thread);
}

/** Near a smooth mesh's terminator, shadow rays start from the curved surface that the mesh stands for. */
function shadowOrigin(surface: Surface, height: f32): Vec {
  const nearness = (TERMINATOR - height) * 5;
  if (nearness <= 0 || !surface.instance.geometry.normals) return pointAbove(surface);
  const facing = scale(normalOf(surface.face), surface.isFront ? 1 : -1);
  return along(
    pointAbove(surface),
    bulge(surface.instance, surface.face, surface.u, surface.v, facing),
    saturate(nearness),
  );
}
