import { Bsdf, COAT, DELTA, DIELECTRIC, glossAlbedo, Lobe } from '../bsdf/bsdf';
import { dielectricReflectance } from '../bsdf/dielectric';
import { alphaAlongTangent, Ggx } from '../bsdf/ggx';
import { mirrorReflectance } from '../bsdf/sampling';
import { mirrorDirection, Specular } from '../bsdf/specular';
import { exists } from '../maths/memory';
import { lerp, maxf, minf, smoothstep } from '../maths/scalar';
import {
  add,
  along,
  isSame,
  maxComponent,
  mix,
  mul,
  normalize,
  scale,
  splat,
  Vec,
  withW,
  wOf,
  zero,
} from '../maths/vector';
import { Trait } from '../surface/material';
import { curvatureAt } from '../surface/normal';
import { Surface } from '../surface/surface';
import { addBranch, addReflections, addRefractions, MIN_WEIGHT } from './branches';
import { filtered, shadeMiss, sharpnessAt } from './miss';
import { tunnelFade } from './rays';
import { reflectedEnvironment } from './reflected-environment';
import { Scene } from './scene';
import { Branch, IntegratorScratch, MAX_BRANCHES, NO_GLOSS, Sight } from './scratch';

// In `classic`: which rays a surface's images need.

/** The most rays that one sample sends for a rough lobe. */
const MAX_GLOSS_RAYS: f32 = 16;
/** The most branches that one surface starts. */
const MAX_GROWTH = 128;
/** In an image that is already blurred, a rough reflection fainter than this shows the environment alone. */
const MIN_BLURRED_WEIGHT: f32 = 0.03;

/** The share of a rough lobe that is traced. A dull plastic's reflection is too faint and wide to show an image. */
export function tracedShare(lobe: Specular): f32 {
  const reflectance = maxComponent(lobe.f0);
  if (lobe.roughness >= 0.35 && reflectance <= 0.08) return 0;
  return maxf(smoothstep(0.35, 0.25, lobe.roughness), smoothstep(0.08, 0.16, reflectance));
}

export function showsImage(bsdf: Bsdf): bool {
  const lobes = bsdf.lobes;
  return (
    (lobes & (DELTA | DIELECTRIC | COAT)) !== 0 ||
    ((lobes & Lobe.RoughSpecular) !== 0 && tracedShare(bsdf.specular) > 0)
  );
}

/** About how many pixels wide a lobe blurs what is far off. Curvature shrinks the image, and the blur with it. */
export function blurInPixels(scene: Scene, surface: Surface, alpha: f32, width: f32): f32 {
  return alpha / (curvatureAt(surface.instance, surface.face) * width + scene.camera.pixelAngle * 0.5);
}

/** 0 if one ray down the lobe's middle will do. */
function raysFor(scene: Scene, ggx: Ggx, throughput: Vec, width: f32, scratch: IntegratorScratch): i32 {
  const alpha = alphaAlongTangent(ggx, ggx.alpha);
  if (!scene.blursImages || (alpha < 0.1 && blurInPixels(scene, scratch.bsdf.surface, alpha, width) < 0.4)) return 0;
  const rays = <f32>scratch.patternRays * maxComponent(throughput) * minf(1, alpha * 4 + 0.125);
  return <i32>minf(MAX_GLOSS_RAYS, rays + 0.99) + i32(rays < 0.01);
}

/**
 * Starts the rays that `scratch.bsdf.surface` reflects and bends, and leaves in `scratch.straightOn` what its glass passes
 * unbent. Gives the light of images that are known already, and what stands in for those that aren't traced.
 */
export function growBranches(scene: Scene, branch: Branch, share: Vec, width: f32, scratch: IntegratorScratch): Vec {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const glass = bsdf.dielectric;
  const hasRoom = scratch.lastBranch < MAX_BRANCHES - MAX_GROWTH;
  const isInsideGlass = glass.weight > 0 && !surface.isFront;
  const kept = !hasRoom
    ? <f32>0
    : isInsideGlass
      ? f32(branch.bounce < scene.bounces)
      : tunnelFade(branch.bounce, scene.bounces);
  const isFrosted = (bsdf.lobes & Lobe.RoughDielectric) !== 0;
  let light = zero();
  let glint = zero();
  scratch.straightOn = zero();

  if (glass.weight > 0) {
    const isPane = (surface.material.traits & Trait.Pane) !== 0;
    // Glass that a ray has no bounces left for is a plain filter, so that what lies behind it still shows.
    const isSpent = branch.bounce >= scene.bounces || !hasRoom || (isPane && branch.glintsLeft-- <= 0);
    const tinted = mul(share, scale(surface.color, glass.weight));
    const rays = isFrosted && !isSpent ? raysFor(scene, bsdf.specular, tinted, width, scratch) : 0;
    if (!isSpent) glint = dielectricReflectance(glass, surface, isFrosted ? meanMicrofacet(bsdf) : surface.normal);
    if (isFrosted && wOf(scratch.gloss) !== NO_GLOSS) light = filtered(scratch.gloss, tinted);
    else if (isSpent || (isPane && rays === 0)) {
      scratch.straightOn = scale(tinted, <f32>1 - wOf(glint));
      if (branch.sight === Sight.Direct) branch.sight = Sight.ThroughGlass;
    } else {
      const reflected = addRefractions(branch, tinted, width, rays, scratch);
      // Near the critical angle, each microfacet and each hue makes its own choice.
      if (isInsideGlass && !exists(bsdf.specular.film)) glint = splat(reflected);
    }
    glint = scale(glint, glass.weight);
  }

  let mirror = isFrosted ? mirrorReflectance(bsdf) : add(mirrorReflectance(bsdf), glint);
  if (bsdf.lobes & Lobe.SmoothCoat) {
    if (isSame(bsdf.coat.normal, surface.normal)) mirror = add(mirror, bsdf.coat.albedo);
    else
      light = add(
        light,
        addMirror(scene, branch, bsdf.coat.normal, mul(share, bsdf.coat.albedo), kept, width, scratch),
      );
  }
  if (maxComponent(mirror) > 0)
    light = add(light, addMirror(scene, branch, surface.normal, mul(share, mirror), kept, width, scratch));

  if (isFrosted) {
    // From outside, frosted glass reflects as little as plastic does.
    const traced = isInsideGlass ? kept : kept * shareToTrace(scene, branch, bsdf.specular, mul(share, glint));
    light = add(light, addGloss(scene, branch, bsdf.specular, mul(share, glint), traced, width, scratch));
  }
  if (bsdf.lobes & Lobe.RoughSpecular) {
    const albedo = mul(share, glossAlbedo(bsdf));
    const traced = shareToTrace(scene, branch, bsdf.specular, albedo);
    scratch.tracedSpecular = traced;
    const gloss = scratch.gloss;
    if (traced > 0 && wOf(gloss) !== NO_GLOSS && !isFrosted) {
      const seen = along(
        gloss,
        reflectedEnvironment(scene, bsdf.specular, surface),
        (<f32>1 - wOf(gloss)) * glossAo(bsdf),
      );
      light = add(light, withW(scale(mul(seen, albedo), traced), 0));
    } else if (traced > 0)
      light = add(light, addGloss(scene, branch, bsdf.specular, scale(albedo, traced), kept, width, scratch));
  }
  if (bsdf.lobes & Lobe.RoughCoat) {
    const albedo = mul(share, bsdf.coat.albedo);
    const traced = shareToTrace(scene, branch, bsdf.coat, albedo);
    scratch.tracedCoat = traced;
    if (traced > 0) light = add(light, addGloss(scene, branch, bsdf.coat, scale(albedo, traced), kept, width, scratch));
  }
  return light;
}

/** The rougher a lobe is, the more its visible microfacets face the eye. */
function meanMicrofacet(bsdf: Bsdf): Vec {
  return normalize(mix(bsdf.surface.normal, bsdf.surface.toEye, bsdf.specular.alpha * 0.5));
}

/** An occlusion map stands for grooves too fine for rays to find. They hide little of a sharp reflection. */
function glossAo(bsdf: Bsdf): f32 {
  return lerp(bsdf.surface.ao, 1, sharpnessAt(bsdf.specular.roughness));
}

function shareToTrace(scene: Scene, branch: Branch, lobe: Specular, albedo: Vec): f32 {
  if (!scene.blursImages) return sharpnessAt(lobe.roughness);
  const isFaint = branch.blur > 0.2 && maxComponent(albedo) < MIN_BLURRED_WEIGHT;
  return (branch.glossesLeft <= 0 && lobe.roughness > 0.2) || isFaint ? 0 : tracedShare(lobe);
}

/** Traces the share of a reflection that is `kept`, and gives the background for the rest. */
function addMirror(
  scene: Scene,
  branch: Branch,
  normal: Vec,
  throughput: Vec,
  kept: f32,
  width: f32,
  scratch: IntegratorScratch,
): Vec {
  const surface = scratch.bsdf.surface;
  const direction = mirrorDirection(surface, normal);
  if (maxComponent(throughput) < MIN_WEIGHT) kept = 0;
  if (kept > 0) addBranch(branch, direction, false, scale(throughput, kept), width, scratch);
  if (kept === 1) return zero();
  const seen = shadeMiss(scene, surface.position, direction, Sight.InMirror, branch.blur);
  return withW(scale(mul(seen, throughput), <f32>1 - kept), 0);
}

/** Likewise for a rough lobe. */
function addGloss(
  scene: Scene,
  branch: Branch,
  lobe: Specular,
  throughput: Vec,
  kept: f32,
  width: f32,
  scratch: IntegratorScratch,
): Vec {
  const beyond = withW(scale(reflectedEnvironment(scene, lobe, scratch.bsdf.surface), glossAo(scratch.bsdf)), 1);
  if (maxComponent(throughput) < (branch.blur > 0.1 ? MIN_BLURRED_WEIGHT * 0.25 : MIN_WEIGHT)) kept = 0;
  if (kept > 0) {
    const rays = raysFor(scene, lobe, throughput, width, scratch);
    addReflections(branch, lobe, scale(throughput, kept), beyond, width, rays, scratch);
  }
  return withW(scale(mul(beyond, throughput), <f32>1 - kept), 0);
}
