import { matteAlbedo, nonDeltaAlbedo, removeMatteLobes, straightTransmittance } from '../bsdf/bsdf';
import { WHITE, weightsOf } from '../bsdf/dispersion';
import { setDeltaSample } from '../bsdf/sample';
import { sampleBsdf } from '../bsdf/sampling';
import { cornerOf, directionToWorld } from '../bvh/instance';
import { samplePunctual } from '../lights/punctual';
import { MAX_STRAIGHT_BEND, PUNCTUAL_PASSES } from '../lights/transmittance';
import { sampleVisibility } from '../lights/visibility';
import { pmfInCdf, remainderInCdf, searchCdf } from '../maths/cdf';
import { none, nth } from '../maths/memory';
import { hash, noise, sampleDisc, sobol, toUnit } from '../maths/random';
import { fraction, minf } from '../maths/scalar';
import {
  add,
  along,
  cross,
  dot,
  length,
  maxComponent,
  mul,
  negate,
  normalize,
  scale,
  sub,
  Vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { triangleOf } from '../surface/hit';
import { Material, Trait } from '../surface/material';
import { Photon } from './photon-map';
import { traceSpawn } from './rays';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';
import { continueRay, findSurface, MAX_PANES, usesBounce } from './walk';

// Photons start on the glass and mirrors themselves, with the light that falls there, so that none is wasted on a miss.

/** How many are traced as one item of work. */
export const PHOTON_RUN = 256;

export function tracePhotons(scene: Scene, run: i32, seed: u32, scratch: IntegratorScratch): void {
  const map = scene.photons;
  const key = hash(seed + map.sample);
  // A Fibonacci lattice, shifted for each sample.
  const shift = sobol(map.sample, seed);
  for (let i = run * PHOTON_RUN; i < min((run + 1) * PHOTON_RUN, map.count); i++) {
    const photon = nth(map.photons, i);
    const first = minf(0.9999999, (<f32>i + xOf(shift)) / <f32>map.count);
    const second = fraction(toUnit(<u32>i * 0x9e3779b9) + yOf(shift));
    photon.position = zero();
    const power = launch(scene, first, second, i, key, scratch);
    if (maxComponent(power) > 0) followPhoton(scene, photon, power, i, key, scratch);
  }
}

/** Picks a light by its brightness at a point, and leaves its sample in the scratch. Gives the pmf. */
function pickLight(scene: Scene, point: Vec, random: f32, scratch: IntegratorScratch): f32 {
  const sample = scratch.lightSample;
  let total: f32 = 0;
  for (let i = 0; i < scene.lightCount; i++) {
    samplePunctual(nth(scene.lights, i), point, sample);
    total += maxComponent(sample.light);
  }
  let left = random * total;
  for (let i = 0; i < scene.lightCount && left >= 0; i++) {
    scratch.photonLight = nth(scene.lights, i);
    samplePunctual(scratch.photonLight, point, sample);
    left -= maxComponent(sample.light);
  }
  return maxComponent(sample.light) / total;
}

/**
 * Picks a point on a target and a light, and reads the surface there as `scratch.indirectRay` meets it. Gives the power,
 * with the area that the photon stands for in the fourth lane.
 */
function launch(scene: Scene, first: f32, second: f32, index: i32, key: u32, scratch: IntegratorScratch): Vec {
  const map = scene.photons;
  const number = searchCdf(map.targetCdf, map.targetCount, first);
  const target = nth(map.targets, number);
  const inTarget = minf(0.9999999, remainderInCdf(map.targetCdf, number, first));
  const inPart = searchCdf(target.cdf, target.triangleCount, inTarget);
  const instance = target.instance;
  const triangle = target.firstTriangle + inPart;
  const a = cornerOf(instance.geometry, triangle, 0);
  const ab = directionToWorld(instance, sub(cornerOf(instance.geometry, triangle, 1), a));
  const ac = directionToWorld(instance, sub(cornerOf(instance.geometry, triangle, 2), a));
  const fromA = sqrt<f32>(remainderInCdf(target.cdf, inPart, inTarget));
  const corner = add(instance.position, directionToWorld(instance, a));
  const point = along(along(corner, ab, fromA - fromA * second), ac, fromA * second);

  const random = noise(index, key);
  const sample = scratch.lightSample;
  const pmf =
    pickLight(scene, point, zOf(random), scratch) * pmfInCdf(map.targetCdf, number) * pmfInCdf(target.cdf, inPart);
  if (!(pmf > 0)) return zero();
  const toLight = normalize(
    along(sample.direction, sampleDisc(sample.direction, xOf(random), yOf(random)), sample.spread),
  );
  const area = length(cross(ab, ac)) / (pmf * <f32>map.count * 2);
  const ray = scratch.indirectRay;
  ray.origin = along(point, toLight, minf(1e-4, sample.distance));
  ray.direction = negate(toLight);
  ray.medium = none<Material>();
  ray.hue = WHITE;
  ray.width = ray.distance = 0;
  ray.face = 0;
  traceSpawn(scene, ray, false, scratch);
  const surface = scratch.bsdf.surface;
  if (!wOf(findSurface(scene, ray, index, key, scratch))) return zero();
  if (surface.instance !== instance || triangleOf(surface.face) !== triangle) return zero();
  sample.direction = toLight;
  const light = mul(sample.light, sampleVisibility(scene, surface, PUNCTUAL_PASSES, scratch));
  return withW(scale(light, area * dot(surface.geometricNormal, toLight)), area);
}

function followPhoton(
  scene: Scene,
  photon: Photon,
  power: Vec,
  index: i32,
  key: u32,
  scratch: IntegratorScratch,
): void {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const ray = scratch.indirectRay;
  const onward = scratch.indirectSample;
  const firstDirection = ray.direction;
  let throughput = f32x4(1, 1, 1, 0);
  let wasReflected = false;
  for (let step = 0, bounce = 0; step <= scene.bounces + MAX_PANES; step++) {
    key = hash(key + 1);
    const random = noise(index, key);
    const isCaustic = (surface.material.traits & Trait.Caustic) !== 0;
    const goesOn = bounce === scene.bounces ? <f32>0 : isCaustic ? <f32>1 : bsdf.dielectric.weight;
    const albedo = isCaustic ? add(matteAlbedo(bsdf), bsdf.diffuse.transmitted) : nonDeltaAlbedo(bsdf);
    // A photon is stored once, so where it could both land and go on, it does one of the two.
    const landing = step > 0 && maxComponent(albedo) > 0 ? <f32>1 - goesOn * 0.5 : <f32>0;
    if (wOf(random) < landing) {
      photon.position = withW(surface.position, sqrt<f32>(wOf(power)));
      photon.toLight = withW(surface.toEye, 0);
      photon.power = scale(
        mul(power, ray.hue === WHITE ? throughput : mul(throughput, weightsOf(ray.hue))),
        <f32>1 / landing,
      );
      return;
    }
    if (goesOn === 0) return;
    if (isCaustic) {
      removeMatteLobes(bsdf);
      if (!sampleBsdf(bsdf, random, onward)) return;
    } else setDeltaSample(onward, ray.direction, straightTransmittance(bsdf), true);
    wasReflected = wasReflected || !onward.isTransmitted;
    bounce += i32(usesBounce(surface, onward));
    continueRay(scene, ray, ray, 0, onward, scratch);
    traceSpawn(scene, ray, false, scratch);
    const way = findSurface(scene, ray, index, key, scratch);
    if (wOf(way) === 0) return;
    throughput = scale(mul(mul(throughput, onward.weight), withW(way, 0)), <f32>1 / (<f32>1 - landing));
    if (!wasReflected && length(sub(ray.direction, firstDirection)) < MAX_STRAIGHT_BEND * 4) {
      // Shadow rays have already brought some or all of this light.
      samplePunctual(scratch.photonLight, surface.position, scratch.lightSample);
      if (scratch.photonLight.isDistant) scratch.lightSample.direction = negate(firstDirection);
      throughput = scale(throughput, <f32>1 - wOf(sampleVisibility(scene, surface, PUNCTUAL_PASSES, scratch)));
    }
    if (!(maxComponent(throughput) > 1e-4)) return;
  }
}
