import { Bsdf, Lobe } from '../bsdf/bsdf';
import { evaluateRegularized, NO_HIGHLIGHTS } from '../bsdf/evaluate';
import { LightSample } from '../lights/light-sample';
import { PunctualLight, samplePunctual } from '../lights/punctual';
import { backlightVisibility, punctualVisibility } from '../lights/visibility';
import { nth, read, write } from '../maths/memory';
import { maxf } from '../maths/scalar';
import { add, along, dot, maxComponent, mul, Vec, xOf, zero, zOf } from '../maths/vector';
import { Trait } from '../surface/material';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

// Next-event estimation for punctual lights. `dither` and `rays` shape each soft shadow's pattern.

/** Keeps a highlight on a polished surface big enough for a pixel to find. */
export const MIN_ALPHA: f32 = 0.01;
/**
 * Paths can't hit a light, so they find it off a mirror only through its highlight there. A narrow one would be found
 * so seldom that it left fireflies. Regularised to this, it lights the same surfaces, with softer edges.
 */
const INDIRECT_MIN_ALPHA: f32 = 0.3;
/** A surface that the eye sees takes light from up to this many lights. One further along a path takes it from one. */
const MAX_SAMPLED_LIGHTS = 8;
/** In a light fainter than this, the noise of a single shadow ray doesn't show. */
const FAINT: f32 = 0.002;
/** A sixth of the darkest step of a picture. A mirror sends less than this of most lights, which then need no ray. */
const NEGLIGIBLE: f32 = 5e-5;

/** What `scratch.bsdf` sends to the eye of all the lights. */
export function punctualLighting(scene: Scene, minAlpha: f32, dither: Vec, rays: i32, scratch: IntegratorScratch): Vec {
  let total = zero();
  if (!(scratch.bsdf.lobes & ~Lobe.Mirror)) return total;
  for (let i = 0; i < scene.lightCount; i++) total = add(total, lightFrom(scene, i, minAlpha, dither, rays, scratch));
  return total;
}

function lightFrom(scene: Scene, index: i32, minAlpha: f32, dither: Vec, rays: i32, scratch: IntegratorScratch): Vec {
  const light = nth(scene.lights, index);
  const surface = scratch.bsdf.surface;
  const sample = scratch.lightSample;
  samplePunctual(light, surface.position, sample);
  const toLight = sample.direction;
  const cosine = dot(surface.normal, toLight);
  if (!((cosine > 0 || scratch.bsdf.lobes & Lobe.DiffuseTransmission) && maxComponent(sample.light) > 0)) return zero();

  const value = evaluateRegularized(scratch.bsdf, toLight, cosine, minAlpha, sample.spread * 0.25);
  const unshadowed = mul(value, sample.light);
  if (!scene.shadows) return unshadowed;
  const brightness = maxComponent(unshadowed) * scene.exposure;
  if (maxComponent(value) < NEGLIGIBLE && brightness < NEGLIGIBLE) return zero();
  const isShared = scratch.sharesVisibility;
  if (isShared && xOf(read<Vec>(scratch.visibilities, index)) >= 0)
    return mul(unshadowed, read<Vec>(scratch.visibilities, index));
  if (cosine < 0) return mul(unshadowed, backlightVisibility(scene, surface, scratch));
  const visibility = punctualVisibility(scene, light, surface, dither, brightness < FAINT ? 1 : rays, scratch);
  if (isShared) write<Vec>(scratch.visibilities, index, visibility);
  return mul(unshadowed, visibility);
}

/** About how much a light casts on a surface, if nothing is in the way. */
function importanceOf(light: PunctualLight, bsdf: Bsdf, sample: LightSample): f32 {
  samplePunctual(light, bsdf.surface.position, sample);
  const importance = maxComponent(sample.light) * dot(bsdf.surface.normal, sample.direction);
  return maxf(0, bsdf.lobes & Lobe.DiffuseTransmission ? abs<f32>(importance) : importance);
}

/** An estimate of `punctualLighting` for a path. Random x and y place the shadow ray, and z picks lights by importance. */
export function samplePunctualLighting(scene: Scene, isImage: bool, random: Vec, scratch: IntegratorScratch): Vec {
  if (isImage && scene.lightCount <= MAX_SAMPLED_LIGHTS) return punctualLighting(scene, MIN_ALPHA, random, 1, scratch);
  if (!(scratch.bsdf.lobes & ~Lobe.Mirror)) return zero();
  // Photons carry this light on.
  const isCaustic = scene.hasCaustics && (scratch.bsdf.surface.material.traits & Trait.Caustic) !== 0;
  const minAlpha = isImage ? MIN_ALPHA : isCaustic ? NO_HIGHLIGHTS : INDIRECT_MIN_ALPHA;
  if (scene.lightCount === 1) return lightFrom(scene, 0, minAlpha, random, 1, scratch);

  let total: f32 = 0;
  for (let i = 0; i < scene.lightCount; i++)
    total += importanceOf(nth(scene.lights, i), scratch.bsdf, scratch.lightSample);
  // Systematic sampling: the picks are evenly spaced along the lights' importances, laid end to end.
  const spacing = isImage ? total / <f32>MAX_SAMPLED_LIGHTS : total;
  let light = zero();
  let toNextPick = zOf(random) * spacing;
  for (let i = 0; i < scene.lightCount && toNextPick < total; i++) {
    const importance = importanceOf(nth(scene.lights, i), scratch.bsdf, scratch.lightSample);
    const picks = ceil<f32>((importance - toNextPick) / spacing);
    if (picks > 0) {
      light = along(light, lightFrom(scene, i, minAlpha, random, 1, scratch), (picks * spacing) / importance);
      toNextPick += picks * spacing;
    }
    toNextPick -= importance;
    total -= importance;
  }
  return light;
}
