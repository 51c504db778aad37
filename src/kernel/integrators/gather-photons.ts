import { Lobe } from '../bsdf/bsdf';
import { evaluateRegularized, NO_HIGHLIGHTS } from '../bsdf/evaluate';
import { nth, read } from '../maths/memory';
import { maxf, minf, PI, square } from '../maths/scalar';
import { add, dot, maxComponent, mul, scale, sub, sum, Vec, wOf, zero } from '../maths/vector';
import { Trait } from '../surface/material';
import { bucketOf, cellOf, levelOf } from './photon-map';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/** A narrower highlight would show each photon as a speck. */
const PHOTON_MIN_ALPHA: f32 = 0.15;
/** Likewise a focus brighter than this, where a diffuse bounce happens on it. */
const MAX_INDIRECT_CAUSTIC: f32 = 16;

/** Density estimation: what `scratch.bsdf` sends to the eye of the photons round it. */
export function gatherPhotons(scene: Scene, isImage: bool, random: f32, scratch: IntegratorScratch): Vec {
  const map = scene.photons;
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const takesBacklight = (bsdf.lobes & Lobe.DiffuseTransmission) !== 0;
  let irradiance = zero();
  let toLight = zero();
  for (let levels = map.levels; levels; levels &= levels - 1) {
    const level = ctz(levels);
    const bucket = bucketOf(map, cellOf(surface.position, level), level);
    for (let link = read<i32>(map.buckets, bucket); link >= 0; link = read<i32>(map.links, link)) {
      const photon = nth(map.photons, link >> 3);
      const radius = wOf(photon.position);
      const offset = sub(photon.position, surface.position);
      const nearness = <f32>1 - dot(offset, offset) / square(radius);
      if (nearness <= 0 || levelOf(radius) !== level) continue;
      if (abs<f32>(dot(offset, surface.geometricNormal)) > radius * 0.3) continue;
      if (dot(photon.toLight, surface.geometricNormal) <= 0 && !takesBacklight) continue;
      // Epanechnikov's kernel.
      const light = scale(photon.power, (nearness * 2) / (square(radius) * PI));
      irradiance = add(irradiance, light);
      // Reservoir sampling picks one photon's direction to stand for all, so that the BSDF is evaluated once.
      const share = sum(light) / sum(irradiance);
      if (random < share) toLight = photon.toLight;
      random = minf(0.999999, random < share ? random / share : (random - share) / (<f32>1 - share));
    }
  }
  if (!(maxComponent(irradiance) > 0)) return zero();
  if (!isImage)
    irradiance = scale(irradiance, minf(1, MAX_INDIRECT_CAUSTIC / (maxComponent(irradiance) * scene.exposure)));
  const minAlpha = surface.material.traits & Trait.Caustic ? NO_HIGHLIGHTS : PHOTON_MIN_ALPHA;
  const value = evaluateRegularized(bsdf, toLight, dot(surface.normal, toLight), minAlpha, 0);
  // The density of the photons already holds the flat face's cosine.
  return scale(mul(value, irradiance), <f32>1 / maxf(0.02, abs<f32>(dot(surface.geometricNormal, toLight))));
}
