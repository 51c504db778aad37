import { widthAt } from '../camera';
import { ambientOcclusion } from '../integrators/ambient-occlusion';
import { emitterLighting } from '../integrators/emitter-lighting';
import { readLayer } from '../integrators/rays';
import { NO_GLOSS } from '../integrators/scratch';
import { MAX_PROBED_LIGHTS } from '../lights/lighting';
import { samplePunctual } from '../lights/punctual';
import { punctualVisibility } from '../lights/visibility';
import { nth, read, write } from '../maths/memory';
import { add, dot, maxComponent, minComponent, mul, splat, Vec } from '../maths/vector';
import { Trait, traitsOf } from '../surface/material';
import { placeSurface } from '../surface/read-surface';
import { PACKET_SIZE } from '../trace/packet';
import { STEEPEST, writeRawAmbient } from './ambient-blur';
import { aimGrid, resumeRay, shoot } from './camera-rays';
import { hasGloss, measureGloss } from './gloss-pass';
import { interleavedDither } from './interleave';
import { Render } from './render';
import { FilmScratch } from './scratch';

// Ambient occlusion changes slowly, so for the surfaces in plain view it is worked out before shading, with rays that
// neighbouring pixels share. So are the light of emitters, the images in rough surfaces, and where the penumbras lie.

/** Traces a few rays for each pixel of a 4×4 block. */
export function measureAmbient(render: Render, left: i32, top: i32, scratch: FilmScratch): void {
  const film = render.film;
  const hit = scratch.query;
  const ray = scratch.branches;
  const surface = scratch.bsdf.surface;
  const rays = min(max((render.samples * 3) >> 3, 5), 64);
  aimGrid(scratch.batch, <f32>left + 0.5, <f32>top + 0.5, 1);
  shoot(render, PACKET_SIZE, scratch);
  for (let index = 0; index < PACKET_SIZE; index++) {
    if (left + (index & 3) >= film.width || top + (index >> 2) >= film.height) continue;
    const pixel = (top + (index >> 2)) * film.width + left + (index & 3);
    resumeRay(render, index, ray, scratch);
    write<f32>(film.distances, pixel, hit.distance);
    if (film.hasGloss) write<bool>(film.hasGloss, pixel, false);
    if (!hit.face) continue;
    const width = widthAt(render.camera, hit.distance);
    const isGlossy = film.hasGloss !== 0 && (traitsOf(hit.instance, hit.face) & Trait.Glossy) !== 0;
    if (film.emitterLight || isGlossy) readLayer(render, ray, hit, 1, scratch);
    else placeSurface(surface, hit, ray.origin, ray.direction);
    const dither = interleavedDither(index);
    scratch.dither = dither;
    if (film.emitterLight) write<Vec>(film.rawEmitterLight, pixel, emitterLighting(render, dither, rays * 4, scratch));
    const ao = film.emitterLight || !film.ao ? <f32>1 : ambientOcclusion(render, surface, dither, rays, scratch);
    if (film.ao) writeRawAmbient(film, pixel, surface.normal, ao, probeShadows(render, dither, scratch));
    if (isGlossy) measureGloss(render, pixel, width, scratch);
  }
}

/** One ray toward each soft light. Where all of a pixel's neighbours agree, it lies in no penumbra, and needs no more. */
function probeShadows(render: Render, dither: Vec, scratch: FilmScratch): i32 {
  const surface = scratch.bsdf.surface;
  // A penumbra begins at the rim of the light.
  const nearRim = add(mul(dither, f32x4(0.6, 1, 0, 0)), f32x4(0.4, 0, 0, 0));
  let bits = 0;
  scratch.verdictBit = 0;
  for (let i = 0; render.shadows && i < render.lightCount; i++) {
    const light = nth(render.lights, i);
    if (!light.probeBit) continue;
    samplePunctual(light, surface.position, scratch.lightSample);
    if (dot(surface.normal, scratch.lightSample.direction) <= 0) continue;
    const visibility = punctualVisibility(render, light, surface, nearRim, 1, scratch);
    if (minComponent(visibility) === 1) bits |= light.probeBit;
    else if (maxComponent(visibility) === 0) bits |= light.probeBit << MAX_PROBED_LIGHTS;
  }
  return bits;
}

/** Gives the scratch what the film has for a surface seen in a pixel. */
export function recallAmbient(render: Render, pixel: i32, distance: f32, scratch: FilmScratch): void {
  const film = render.film;
  const source = film.distances ? pixelShowing(render, pixel, distance) : -1;
  scratch.ao = source < 0 || !film.ao ? -1 : read<f32>(film.ao, source);
  scratch.probedShadows = source < 0 || !film.ao ? 0 : read<u16>(film.shadows, source);
  scratch.gloss = source >= 0 && hasGloss(film, source) ? nth(film.gloss, source).light : splat(NO_GLOSS);
  if (source >= 0 && film.emitterLight) scratch.emitterLight = read<Vec>(film.emitterLight, source);
}

/** The pixel, or a neighbour, whose centre shows the surface at this distance. −1 if none does. */
function pixelShowing(render: Render, pixel: i32, distance: f32): i32 {
  const film = render.film;
  let nearestGap = widthAt(render.camera, distance) * STEEPEST;
  if (abs<f32>(read<f32>(film.distances, pixel) - distance) <= nearestGap) return pixel;
  const x = pixel % film.width;
  const y = pixel / film.width;
  let nearest = -1;
  for (let row = max(y - 1, 0); row <= min(y + 1, film.height - 1); row++) {
    for (let column = max(x - 1, 0); column <= min(x + 1, film.width - 1); column++) {
      const gap = abs<f32>(read<f32>(film.distances, row * film.width + column) - distance);
      if (gap > nearestGap) continue;
      nearestGap = gap;
      nearest = row * film.width + column;
    }
  }
  return nearest;
}
