import { widthAt } from '../camera';
import { read, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  div,
  dot4,
  Four,
  mul,
  scale,
  splat,
  splatLane,
  sub,
  Vec,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';
import { Film } from './film';
import { blurGloss, hasGloss, widenGloss } from './gloss-pass';
import { blockWeight } from './interleave';
import { Render } from './render';

// Gathers the rays that `measureAmbient` has dealt out, from each pixel's neighbours on the same surface.

/** Neighbours this many pixel widths apart in distance, for each pixel between them, may still be on one slope. */
export const STEEPEST: f32 = 5;
const MIN_COSINE: f32 = 0.9;
/** Fewer probes than this may all miss a penumbra. */
const MIN_PROBES: f32 = 5;

/** The film's light is still unused, so it holds a plane of floats for each of these. */
enum Plane {
  NormalX,
  NormalY,
  NormalZ,
  Ao,
}

function planeOf(film: Film, plane: Plane): usize {
  return film.light + <usize>(plane * film.width * film.height) * sizeof<f32>();
}

export function writeRawAmbient(film: Film, pixel: i32, normal: Vec, ao: f32, shadows: i32): void {
  write<f32>(planeOf(film, Plane.NormalX), pixel, xOf(normal));
  write<f32>(planeOf(film, Plane.NormalY), pixel, yOf(normal));
  write<f32>(planeOf(film, Plane.NormalZ), pixel, zOf(normal));
  write<f32>(planeOf(film, Plane.Ao), pixel, ao);
  write<i32>(film.rawShadows, pixel, shadows);
}

/** Four pixels' values, from `pixel` on. */
function fourFrom(array: usize, pixel: i32): Four {
  return v128.load(array + <usize>pixel * sizeof<f32>());
}

function gapAt(render: Render, pixel: i32): f32 {
  return widthAt(render.camera, read<f32>(render.film.distances, pixel)) * STEEPEST * 2;
}

export function widenGlossRow(render: Render, y: i32, left: i32, right: i32): void {
  const film = render.film;
  for (let x = left, pixel = y * film.width + left; x < right; x++, pixel++)
    if (hasGloss(film, pixel)) widenGloss(film, x, y, gapAt(render, pixel));
}

export function blurAmbient(render: Render, y: i32, left: i32, right: i32): void {
  const film = render.film;
  for (let x = left, pixel = y * film.width + left; film.hasGloss && x < right; x++, pixel++)
    if (hasGloss(film, pixel)) blurGloss(film, x, y, gapAt(render, pixel));
  for (let x = left; film.ao && x < right; x += 4) blurFour(render, x, y, min(4, right - x));
}

/** A cross-bilateral filter, for `count` pixels side by side. */
function blurFour(render: Render, x: i32, y: i32, count: i32): void {
  const film = render.film;
  const first = y * film.width + x;
  const distance = fourFrom(film.distances, first);
  const covered = i32x4.bitmask(f32x4.lt(distance, splat(FAR))) & ((1 << count) - 1);
  if (!covered) return;
  const gap = scale(along(splat(render.camera.pixelSize), distance, render.camera.pixelAngle), STEEPEST);
  const planeX = planeOf(film, Plane.NormalX);
  const planeY = planeOf(film, Plane.NormalY);
  const planeZ = planeOf(film, Plane.NormalZ);
  const planeAo = planeOf(film, Plane.Ao);
  const normalX = fourFrom(planeX, first);
  const normalY = fourFrom(planeY, first);
  const normalZ = fourFrom(planeZ, first);
  let total = zero();
  let totalWeight = zero();
  let shadows = i32x4.splat(-1);
  for (let lane = 0; film.emitterLight && lane < count; lane++) write<Vec>(film.emitterLight, first + lane, zero());
  for (let across = -2; across <= 2; across++) {
    const isOnFilm = i32x4.lt_u(i32x4.add(i32x4.splat(x + across), i32x4(0, 1, 2, 3)), i32x4.splat(film.width));
    for (let row = max(y - 2, 0); row <= min(y + 2, film.height - 1); row++) {
      const other = row * film.width + x + across;
      const isNear = f32x4.le(absolute(sub(fourFrom(film.distances, other), distance)), gap);
      const cosine = dot4(
        fourFrom(planeX, other),
        fourFrom(planeY, other),
        fourFrom(planeZ, other),
        normalX,
        normalY,
        normalZ,
      );
      const isAlike = v128.and(v128.and(isOnFilm, isNear), f32x4.ge(cosine, splat(MIN_COSINE)));
      const weight = v128.and(isAlike, splat(blockWeight(row - y) * blockWeight(across)));
      total = add(total, mul(v128.and(isAlike, fourFrom(planeAo, other)), weight));
      totalWeight = add(totalWeight, weight);
      shadows = v128.andnot(shadows, v128.andnot(isAlike, fourFrom(film.rawShadows, other)));
      if (film.emitterLight) addEmitterLight(film, first, other, weight, i32x4.bitmask(isAlike) & covered);
    }
  }
  const ao = div(total, totalWeight);
  shadows = v128.and(shadows, f32x4.ge(totalWeight, splat(MIN_PROBES)));
  for (let lanes = covered; lanes; lanes &= lanes - 1) {
    const pixel = first + ctz(lanes);
    write<f32>(film.ao, pixel, xOf(splatLane(ao, ctz(lanes))));
    write<u16>(film.shadows, pixel, <u16>i32x4.extract_lane(splatLane(shadows, ctz(lanes)), 0));
    if (film.emitterLight)
      write<Vec>(
        film.emitterLight,
        pixel,
        div(read<Vec>(film.emitterLight, pixel), splatLane(totalWeight, ctz(lanes))),
      );
  }
}

function addEmitterLight(film: Film, first: i32, other: i32, weights: Four, lanes: i32): void {
  for (; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const light = mul(read<Vec>(film.rawEmitterLight, other + lane), splatLane(weights, lane));
    write<Vec>(film.emitterLight, first + lane, add(read<Vec>(film.emitterLight, first + lane), light));
  }
}
