import { NON_DELTA } from '../bsdf/bsdf';
import { evaluateBsdf } from '../bsdf/evaluate';
import { sampleEmitter } from '../lights/emitters';
import { sampleEnvironment } from '../lights/environment-sampling';
import { Passes } from '../lights/transmittance';
import { sampleVisibility } from '../lights/visibility';
import { exists } from '../maths/memory';
import { square } from '../maths/scalar';
import { add, maxComponent, mul, scale, Vec, wOf, xOf, yOf, zero, zOf } from '../maths/vector';
import { Material } from '../surface/material';
import { gatherPhotons } from './gather-photons';
import { facingOf, powerHeuristic } from './mis';
import { samplePunctualLighting } from './punctual-lighting';
import { Scene } from './scene';
import { IntegratorScratch } from './scratch';

/** Next-event estimation: what `scratch.bsdf` sends into `medium` of the punctual lights, one emitter and the environment. */
export function estimateNextEvent(
  scene: Scene,
  medium: Material,
  isImage: bool,
  random: Vec,
  scratch: IntegratorScratch,
): Vec {
  const bsdf = scratch.bsdf;
  const sample = scratch.lightSample;
  let light = scene.lightCount ? samplePunctualLighting(scene, isImage, random, scratch) : zero();
  if (scene.hasCaustics) {
    if (bsdf.lobes & NON_DELTA) light = add(light, gatherPhotons(scene, isImage, wOf(random), scratch));
    // Radiance thins by the square of the index on leaving glass. Light that a path finds outside gained as much on entering.
    if (exists(medium)) light = scale(light, <f32>1 / square(medium.ior));
  }
  if (!(bsdf.lobes & NON_DELTA)) return light;
  const from = bsdf.surface.position;
  if (
    exists(scene.emitters) &&
    sampleEmitter(scene.emitters, from, facingOf(bsdf), xOf(random), yOf(random), scratch.pick, sample)
  )
    light = add(light, sampledLight(scene, Passes.ToEmitter, scratch));
  if (exists(scene.environment.map) && sampleEnvironment(scene.environment, zOf(random), wOf(random), sample))
    light = add(light, sampledLight(scene, Passes.Cutaway, scratch));
  return light;
}

function sampledLight(scene: Scene, passes: i32, scratch: IntegratorScratch): Vec {
  const sample = scratch.lightSample;
  const value = evaluateBsdf(scratch.bsdf, sample.direction);
  const light = mul(value, sample.light);
  if (!(maxComponent(light) > 0)) return zero();
  const visibility = sampleVisibility(scene, scratch.bsdf.surface, passes, scratch);
  return scale(mul(light, visibility), powerHeuristic(sample.pdf, wOf(value)) / sample.pdf);
}
