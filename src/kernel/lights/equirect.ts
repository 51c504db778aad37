import { read, write } from '../maths/memory';
import { circle, safeSqrt, square, turnsOf } from '../maths/scalar';
import { add, along, mix, mul, scale, Vec, vec, xOf, yOf, zero, zOf } from '../maths/vector';

/** An equirectangular map of linear colours. In its own space +y is up and its middle lies toward −z. */
@unmanaged
export class EquirectMap {
  texels: usize;
  width: i32;
  height: i32;
}

/** The direction at (u, v) of a map, given the cosine of the angle from its top. */
export function directionAt(u: f32, height: f32): Vec {
  const round = scale(circle(u), safeSqrt(<f32>1 - square(height)));
  return vec(-yOf(round), height, xOf(round));
}

export function coordsOf(direction: Vec): Vec {
  const level = sqrt<f32>(square(xOf(direction)) + square(zOf(direction)));
  const turns = turnsOf(vec(xOf(direction), level, 0), vec(-zOf(direction), yOf(direction), 0));
  return add(mul(turns, f32x4(1, 2, 0, 0)), f32x4(0.5, 0, 0, 0));
}

export function texelAt(map: EquirectMap, x: i32, y: i32): Vec {
  return read<Vec>(map.texels, y * map.width + x);
}

export function nearestTexel(map: EquirectMap, uv: Vec): Vec {
  const x = min(<i32>(xOf(uv) * <f32>map.width), map.width - 1);
  return texelAt(map, x, min(<i32>(yOf(uv) * <f32>map.height), map.height - 1));
}

export function sampleEquirect(map: EquirectMap, uv: Vec): Vec {
  // Half a texel on, so that truncating gives the texel to the right and below.
  const x = xOf(uv) * <f32>map.width + 0.5;
  const y = yOf(uv) * <f32>map.height + 0.5;
  const right = <i32>x < map.width ? <i32>x : 0;
  const left = (right ? right : map.width) - 1;
  const bottom = min(<i32>y, map.height - 1);
  const top = min(max(<i32>y - 1, 0), bottom);
  const across = x - floor<f32>(x);
  const above = mix(texelAt(map, left, top), texelAt(map, right, top), across);
  const below = mix(texelAt(map, left, bottom), texelAt(map, right, bottom), across);
  return mix(above, below, y - floor<f32>(y));
}

@unmanaged
export class PrefilterJob {
  source: EquirectMap;
  target: EquirectMap;
  /** For `prefilterRow`: the lobe is cos θ to the power 2^`sharpness`. Sharpness 0 gives matte lighting. */
  sharpness: i32;
  /** For `resampleRow`: how much of the target the source replaces. */
  share: f32;
}

/** Blends a map of another size into the target. Each texel takes the mean of the source at its four corners. */
export function resampleRow(job: PrefilterJob, y: i32): void {
  const target = job.target;
  const texel = vec(<f32>1 / <f32>target.width, <f32>1 / <f32>target.height, 0);
  for (let x = 0; x < target.width; x++) {
    let mean = zero();
    for (let corner = 0; corner < 4; corner++)
      mean = along(
        mean,
        sampleEquirect(job.source, mul(vec(<f32>(x + (corner & 1)), <f32>(y + (corner >> 1)), 0), texel)),
        0.25,
      );
    write<Vec>(target.texels, y * target.width + x, job.share < 1 ? mix(texelAt(target, x, y), mean, job.share) : mean);
  }
}

const FAINTEST: f32 = 1e-5;

/** The cosine and sine of the angle from a map's top to the middle of a row. */
function tiltOfRow(map: EquirectMap, y: i32): Vec {
  return circle(((<f32>y + 0.5) * 0.5) / <f32>map.height);
}

/** Source and target are the same size, so a lobe's weights depend only on the two rows and the columns between. */
export function prefilterRow(job: PrefilterJob, y: i32): void {
  const source = job.source;
  const width = source.width;
  const sums = job.target.texels + <usize>(y * width) * sizeof<Vec>();
  const tilt = tiltOfRow(source, y);
  let totalWeight: f32 = 0;
  for (let x = 0; x < width; x++) write<Vec>(sums, x, zero());
  for (let row = 0; row < source.height; row++) {
    const rowTilt = tiltOfRow(source, row);
    for (let apart = 0; apart < width; apart++) {
      // The spherical law of cosines.
      let weight = xOf(tilt) * xOf(rowTilt) + yOf(tilt) * yOf(rowTilt) * xOf(circle(<f32>apart / <f32>width));
      for (let power = 0; power < job.sharpness && weight > FAINTEST; power++) weight = square(weight);
      if (weight <= FAINTEST) continue;
      // Texels shrink toward the poles with the sine of their tilt.
      weight *= yOf(rowTilt);
      totalWeight += weight;
      for (let x = 0; x < width; x++)
        write<Vec>(sums, x, along(read<Vec>(sums, x), texelAt(source, (x + apart) & (width - 1), row), weight));
    }
  }
  for (let x = 0; x < width; x++) write<Vec>(sums, x, scale(read<Vec>(sums, x), <f32>1 / totalWeight));
}
