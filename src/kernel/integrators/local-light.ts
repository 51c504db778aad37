import { glossAlbedo, Lobe, matteAlbedo } from '../bsdf/bsdf';
import { meanThroughLayer } from '../bsdf/diffuse';
import { environmentRadiance } from '../lights/environment';
import { exists } from '../maths/memory';
import { maxf, square } from '../maths/scalar';
import { add, along, maxComponent, min4, mix, mul, negate, scale, splat, Vec, zero } from '../maths/vector';
import { Surface } from '../surface/surface';
import { ambientOcclusion } from './ambient-occlusion';
import { emitterLighting, emitterTint } from './emitter-lighting';
import { sharpnessAt } from './miss';
import { MIN_ALPHA, punctualLighting } from './punctual-lighting';
import { reflectedEnvironment } from './reflected-environment';
import { Scene } from './scene';
import { Branch, IntegratorScratch, Sight } from './scratch';

/** Occlusion seen in glass or a mirror can't be blurred on the film, so each sample there takes at least this many rays. */
const MIN_AO_RAYS: f32 = 10;
/** Emitters take this many times the rays of a soft shadow, since many land on their hidden sides. */
const EMITTER_RAYS = 3;
/** In a blurred image, anything brighter than this would show as specks. */
const MAX_BLURRED_EMISSION: f32 = 4;

/** In `classic`: what `scratch.bsdf` sends along a branch of its own emission and of direct light. */
export function localLight(scene: Scene, branch: Branch, weight: f32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  // The less a surface counts in its pixel, the less its noise shows.
  const rays = <i32>(<f32>scratch.patternRays * weight * 0.999) + 1;
  const emission = branch.blur > 0 ? blurredEmission(scene, branch, bsdf.surface) : bsdf.surface.emission;
  const minAlpha = maxf(MIN_ALPHA, square(branch.blur) * 3);
  const light = add(emission, punctualLighting(scene, minAlpha, scratch.dither, rays, scratch));
  if (exists(scene.emitters)) {
    if (scratch.ao < 0) scratch.emitterLight = emitterLighting(scene, scratch.dither, rays * EMITTER_RAYS, scratch);
    scratch.ao = 1;
    return add(light, mul(scratch.emitterLight, emitterTint(bsdf)));
  }
  if (scene.environment.isDark) return light;
  const isInSharpImage = branch.bounce > 0 && (branch.blur < 0.1 || !scene.blursImages);
  return add(light, ambientLight(scene, isInSharpImage ? max(rays, <i32>(MIN_AO_RAYS * weight)) : rays, scratch));
}

function blurredEmission(scene: Scene, branch: Branch, surface: Surface): Vec {
  // `emitterLighting` has already given the rest.
  const wasSampled = branch.sight === Sight.InGloss && exists(scene.emitters) && !surface.material.unlit;
  const emission = scale(surface.emission, wasSampled ? sharpnessAt(branch.blur) : 1);
  return mix(min4(emission, splat(MAX_BLURRED_EMISSION / scene.exposure)), emission, sharpnessAt(branch.blur * 2));
}

/** Image-based lighting: each lobe's albedo times the environment, prefiltered for it, and dimmed by ambient occlusion. */
function ambientLight(scene: Scene, rays: i32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const isMatte = (bsdf.lobes & (Lobe.Diffuse | Lobe.Sheen)) !== 0;
  const irradiance = isMatte ? environmentRadiance(scene.environment, surface.normal, 1) : zero();
  let light = isMatte ? mul(matteAlbedo(bsdf), irradiance) : zero();
  if (bsdf.lobes & Lobe.DiffuseTransmission) {
    const albedo = scale(bsdf.diffuse.transmitted, meanThroughLayer(bsdf.diffuse));
    light = add(light, mul(albedo, environmentRadiance(scene.environment, negate(surface.normal), 1)));
  }
  if (bsdf.lobes & Lobe.RoughSpecular && scratch.tracedSpecular < 1) {
    // The roughest lobe, which is glTF's default, sees what a matte one does.
    const seen =
      isMatte && bsdf.specular.roughness === 1 ? irradiance : reflectedEnvironment(scene, bsdf.specular, surface);
    light = along(light, mul(glossAlbedo(bsdf), seen), <f32>1 - scratch.tracedSpecular);
  }
  if (bsdf.lobes & Lobe.RoughCoat && scratch.tracedCoat < 1) {
    const reflected = mul(bsdf.coat.albedo, reflectedEnvironment(scene, bsdf.coat, surface));
    light = along(light, reflected, <f32>1 - scratch.tracedCoat);
  }
  if (scene.aoRadius === 0 || maxComponent(light) === 0) return scale(light, surface.ao);
  if (scratch.ao < 0) scratch.ao = ambientOcclusion(scene, surface, scratch.dither, rays, scratch);
  return scale(light, surface.ao * scratch.ao);
}
