import { glossAlbedo, Lobe } from '../bsdf/bsdf';
import { alphaAlongTangent } from '../bsdf/ggx';
import { traceGloss } from '../integrators/classic';
import { blurInPixels, tracedShare } from '../integrators/images';
import { NO_GLOSS } from '../integrators/scratch';
import { exists, nth, read, write } from '../maths/memory';
import { maxf, minf, square } from '../maths/scalar';
import { add, along, dot, max4, maxComponent, scale, splat, withW, wOf, zero } from '../maths/vector';
import { Film } from './film';
import { finite } from './finite';
import { blockWeight } from './interleave';
import { Render } from './render';
import { FilmScratch } from './scratch';

// The image in a rough surface changes slowly, so its rays are shared between pixels as those of ambient occlusion are.

/** A lobe narrower than this may keep an image sharper than the film's blur, which is about this many pixels wide. */
const MAX_SHARP_ALPHA: f32 = 0.1;
const FILM_BLUR: f32 = 1.2;

/** Traces a few rays from `scratch.bsdf`, the surface that a pixel's centre shows, `width` wide. */
export function measureGloss(render: Render, pixel: i32, width: f32, scratch: FilmScratch): void {
  const bsdf = scratch.bsdf;
  const surface = bsdf.surface;
  const isFrosted = (bsdf.lobes & Lobe.RoughDielectric) !== 0;
  if (!isFrosted && !(bsdf.lobes & Lobe.RoughSpecular && tracedShare(bsdf.specular) > 0)) return;
  // A brushed lobe's rays stray far along the grain, so they need blurring even where it is sharp across it.
  const widest = alphaAlongTangent(bsdf.specular, bsdf.specular.alpha);
  const alpha = maxf(bsdf.specular.alpha, widest * 0.15) * (isFrosted ? minf(1, (bsdf.dielectric.ior - 1) * 2) : 1);
  const sharpness = <f32>1 / blurInPixels(render, surface, alpha, width);
  const isStretched = bsdf.specular.stretch > square(MAX_SHARP_ALPHA);
  const mayBeSharp = alpha < MAX_SHARP_ALPHA && !isStretched;
  if (mayBeSharp && (exists(surface.material.normalTexture) || sharpness * FILM_BLUR > 1)) return;

  const record = nth(render.film.gloss, pixel);
  const weight = isFrosted ? bsdf.dielectric.weight : maxComponent(glossAlbedo(bsdf));
  const rays = <i32>minf(32, <f32>max(render.samples, 16) * weight * 0.2) + 1;
  record.guide = withW(surface.vertexNormal, isFrosted ? -alpha : alpha);
  record.mayBeSharp = mayBeSharp;
  record.light = finite(traceGloss(render, width, rays, scratch), scratch);
  // A thing is sharp where it touches its own reflection.
  record.sharpness = sharpness + minf(2, width / (scratch.nearestHit * alpha * 2));
  write<bool>(render.film.hasGloss, pixel, true);
}

export function hasGloss(film: Film, pixel: i32): bool {
  return film.hasGloss !== 0 && read<bool>(film.hasGloss, pixel);
}

/** Whether two pixels show much the same image. `gap` is how far their distances may differ. */
function isAlike(film: Film, pixel: i32, other: i32, gap: f32): bool {
  if (!read<bool>(film.hasGloss, other)) return false;
  if (abs<f32>(read<f32>(film.distances, other) - read<f32>(film.distances, pixel)) > gap) return false;
  const guide = nth(film.gloss, pixel).guide;
  const otherGuide = nth(film.gloss, other).guide;
  const minCosine = maxf(0.75, <f32>0.999 - square(wOf(guide)) * 8);
  return dot(guide, otherGuide) >= minCosine && wOf(guide) * wOf(otherGuide) > 0;
}

/** With fewer pixels' worth of neighbours than this, a pixel's samples trace their own rays. */
const MIN_NEIGHBORS: f32 = 3;

/** Gathers a block's worth of rays from round a pixel. */
export function blurGloss(film: Film, x: i32, y: i32, gap: f32): void {
  const pixel = y * film.width + x;
  let total = zero();
  let totalSharpness: f32 = 0;
  let totalWeight: f32 = 0;
  for (let row = max(y - 2, 0); row <= min(y + 2, film.height - 1); row++) {
    for (let column = max(x - 2, 0); column <= min(x + 2, film.width - 1); column++) {
      const other = row * film.width + column;
      if (!isAlike(film, pixel, other, gap)) continue;
      const weight = blockWeight(column - x) * blockWeight(row - y);
      total = along(total, nth(film.gloss, other).light, weight);
      totalSharpness += nth(film.gloss, other).sharpness * weight;
      totalWeight += weight;
    }
  }
  const record = nth(film.gloss, pixel);
  record.blurred = max4(zero(), scale(total, <f32>1 / totalWeight));
  record.blur = totalWeight < MIN_NEIGHBORS ? 0 : totalWeight / totalSharpness;
}

const MAX_STRIDE: f32 = 4;

/** Blurs a pixel's gloss again, over as many blocks as its image is smooth enough for, and leaves it in `light`. */
export function widenGloss(film: Film, x: i32, y: i32, gap: f32): void {
  const pixel = y * film.width + x;
  const record = nth(film.gloss, pixel);
  if (record.blur === 0 || (record.mayBeSharp && record.blur < FILM_BLUR)) {
    record.light = splat(NO_GLOSS);
    return;
  }
  const stride = <i32>minf(MAX_STRIDE, record.blur * 0.6 + 0.2);
  let total = zero();
  let count: f32 = 0;
  for (let tap = 0; tap < 9; tap++) {
    const column = x + ((tap % 3) - 1) * stride;
    const row = y + (tap / 3 - 1) * stride;
    if (<u32>column >= <u32>film.width || <u32>row >= <u32>film.height) continue;
    if (!isAlike(film, pixel, row * film.width + column, gap * <f32>stride)) continue;
    total = add(total, nth(film.gloss, row * film.width + column).blurred);
    count++;
  }
  record.light = scale(total, <f32>1 / count);
}
