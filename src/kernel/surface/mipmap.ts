import { nth, read, write } from '../maths/memory';
import { minf, roughLog2, saturate } from '../maths/scalar';
import {
  add,
  along,
  dot,
  min4,
  mix,
  mul,
  scale,
  splat,
  sub,
  Vec,
  vec,
  withW,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../maths/vector';

export enum Wrap {
  Repeat,
  Clamp,
  Mirror,
}

/** Converts between bytes and linear values, for sRGB or for plain numbers. */
@unmanaged
export class Encoding {
  /** 256 floats. */
  toLinear: usize;
  /** ENCODING_STEPS + 1 bytes. */
  toByte: usize;
  isLinear: bool;
}

export const ENCODING_STEPS = 65535;

/** One level of a mipmap. The next, at half the size, follows it in memory, and so on down to one texel. */
@unmanaged
export class MipLevel {
  texels: usize;
  width: i32;
  height: i32;
  encoding: Encoding;
  /** Whether texels count by their alpha in any mean, so that the colours of hidden ones don't show. */
  weighsByAlpha: bool;
}

/** How a material reads an image. */
@unmanaged
export class Sampler {
  levels: MipLevel;
  /** 0 if it has no mipmaps. */
  lastLevel: i32;
  wrapU: Wrap;
  wrapV: Wrap;
  /** Whether it takes the nearest texel when magnifying and when minifying, and the nearest mip level. */
  magNearest: bool;
  minNearest: bool;
  mipNearest: bool;
}

/** Within this of a whole level of detail, that level is read alone ("brilinear" filtering). */
const LEVEL_MARGIN: f32 = 0.35;
const MAX_TAPS: f32 = 4;
/** Leaves a colour even where every texel is clear. */
const MIN_WEIGHT: f32 = 1.0 / 65536.0;

function texelAt(level: MipLevel, x: i32, y: i32): Vec {
  const texel = decode(read<u32>(level.texels, y * level.width + x), level.encoding);
  return level.weighsByAlpha ? scale(withW(texel, 1), wOf(texel) + MIN_WEIGHT) : texel;
}

function decode(bytes: u32, encoding: Encoding): Vec {
  const numbers = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(bytes)));
  const linear = scale(f32x4.convert_i32x4_s(numbers), 1.0 / 255.0);
  if (encoding.isLinear) return linear;
  const withRed = v128.load32_lane(encoding.toLinear + <usize>(bytes & 255) * sizeof<f32>(), linear, 0);
  const withGreen = v128.load32_lane(encoding.toLinear + <usize>((bytes >> 8) & 255) * sizeof<f32>(), withRed, 1);
  return v128.load32_lane(encoding.toLinear + <usize>((bytes >> 16) & 255) * sizeof<f32>(), withGreen, 2);
}

/** Turns a mean of texels back into straight colour and alpha. */
function unweighted(level: MipLevel, mean: Vec): Vec {
  if (!level.weighsByAlpha) return mean;
  return withW(scale(mean, <f32>1 / wOf(mean)), saturate(wOf(mean) - MIN_WEIGHT));
}

/** Packs a colour whose lanes lie in 0..1 as four bytes. Alpha is always linear. */
export function encode(color: Vec, encoding: Encoding): u32 {
  // Adding 2²³ leaves the nearest whole number in a float's low bits.
  const steps = add(mul(color, f32x4(65535, 65535, 65535, 255)), splat(8388608));
  const red = <u32>read<u8>(encoding.toByte, i16x8.extract_lane_u(steps, 0));
  const green = <u32>read<u8>(encoding.toByte, i16x8.extract_lane_u(steps, 2));
  const blue = <u32>read<u8>(encoding.toByte, i16x8.extract_lane_u(steps, 4));
  return red | (green << 8) | (blue << 16) | ((<u32>i16x8.extract_lane_u(steps, 6)) << 24);
}

/** Fills one row of the mip level after `source`, with a box filter. */
export function downsampleRow(source: MipLevel, y: i32): void {
  const half = nth(source, 1);
  const top = (y * source.height) / half.height;
  const bottom = ((y + 1) * source.height) / half.height;
  for (let x = 0; x < half.width; x++) {
    // An odd side gives its last texel three sources, not two.
    const right = x + 1 === half.width ? source.width : x * 2 + 2;
    if (bottom - top === 2 && right - x * 2 === 2) {
      write<u32>(half.texels, y * half.width + x, meanOfFour(source, x * 2, top));
      continue;
    }
    let total = zero();
    for (let row = top; row < bottom; row++) {
      for (let column = x * 2; column < right; column++) total = add(total, texelAt(source, column, row));
    }
    const mean = scale(total, <f32>1 / <f32>((bottom - top) * (right - x * 2)));
    write<u32>(half.texels, y * half.width + x, encode(min4(splat(1), unweighted(source, mean)), half.encoding));
  }
}

function meanOfFour(level: MipLevel, x: i32, y: i32): u32 {
  const at = level.texels + <usize>(y * level.width + x) * sizeof<u32>();
  const above = load<u64>(at);
  // Most textures have wide stretches of one colour.
  if (above === load<u64>(at + <usize>level.width * sizeof<u32>()) && above === rotl<u64>(above, 32)) return <u32>above;
  const total = add(
    add(texelAt(level, x, y), texelAt(level, x + 1, y)),
    add(texelAt(level, x, y + 1), texelAt(level, x + 1, y + 1)),
  );
  return encode(min4(splat(1), unweighted(level, scale(total, 0.25))), level.encoding);
}

function wrap(index: i32, size: i32, mode: Wrap): i32 {
  if (<u32>index < <u32>size) return index;
  if (mode === Wrap.Clamp) return index < 0 ? 0 : size - 1;
  if (mode === Wrap.Repeat && !(size & (size - 1))) return index & (size - 1);
  const period = mode === Wrap.Mirror ? size * 2 : size;
  const phase = ((index % period) + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

function bilinear(sampler: Sampler, index: i32, uv: Vec, isNearest: bool): Vec {
  const level = nth(sampler.levels, index);
  const point = sub(mul(uv, vec(<f32>level.width, <f32>level.height, 0)), splat(0.5));
  const corner = f32x4.floor(point);
  let share = sub(point, corner);
  if (isNearest) share = f32x4.floor(add(share, splat(0.5)));
  const x = <i32>xOf(corner);
  const y = <i32>yOf(corner);
  const isInside = <u32>x < <u32>(level.width - 1) && <u32>y < <u32>(level.height - 1);
  const left = isInside ? x : wrap(x, level.width, sampler.wrapU);
  const right = isInside ? x + 1 : wrap(x + 1, level.width, sampler.wrapU);
  const top = isInside ? y : wrap(y, level.height, sampler.wrapV);
  const bottom = isInside ? y + 1 : wrap(y + 1, level.height, sampler.wrapV);
  const above = mix(texelAt(level, left, top), texelAt(level, right, top), xOf(share));
  const below = mix(texelAt(level, left, bottom), texelAt(level, right, bottom), xOf(share));
  return mix(above, below, yOf(share));
}

function trilinear(sampler: Sampler, lod: f32, uv: Vec): Vec {
  const index = lod > 0 ? min(<i32>minf(lod + (sampler.mipNearest ? 0.5 : LEVEL_MARGIN), 31), sampler.lastLevel) : 0;
  const finer = bilinear(sampler, index, uv, sampler.minNearest || (sampler.magNearest && index === 0));
  if (!(lod > 0) || sampler.mipNearest || index === sampler.lastLevel) return finer;
  const share = (lod - <f32>index - LEVEL_MARGIN) / (<f32>1 - LEVEL_MARGIN * 2);
  return share > 0 ? mix(finer, bilinear(sampler, index + 1, uv, sampler.minNearest), share) : finer;
}

/** The image's mean over an ellipse round `uv`, whose axes are `footprint`'s (x, y) and (z, w). */
export function sampleImage(sampler: Sampler, uv: Vec, footprint: Vec): Vec {
  const size = vec(<f32>sampler.levels.width, <f32>sampler.levels.height, 0);
  const first = vec(xOf(footprint), yOf(footprint), 0);
  const second = vec(zOf(footprint), wOf(footprint), 0);
  const firstLength = sqrt<f32>(dot(mul(first, size), mul(first, size)));
  const secondLength = sqrt<f32>(dot(mul(second, size), mul(second, size)));
  const isFirstLonger = firstLength > secondLength;
  const long = isFirstLonger ? firstLength : secondLength;
  const short = isFirstLonger ? secondLength : firstLength;
  if (!(long > 1)) return unweighted(sampler.levels, bilinear(sampler, 0, uv, sampler.magNearest));
  if (sampler.lastLevel === 0) return unweighted(sampler.levels, bilinear(sampler, 0, uv, sampler.minNearest));

  // Anisotropic filtering: a few taps along a slanted footprint keep the detail across it.
  const taps = min<f32>(nearest<f32>(long / max<f32>(short, 1)), MAX_TAPS);
  const lod = roughLog2(max<f32>(short, long / taps));
  const step = scale(isFirstLonger ? first : second, <f32>1 / taps);
  let total = zero();
  for (let tap: f32 = 0.5; tap < taps; tap++)
    total = add(total, trilinear(sampler, lod, along(uv, step, tap - taps * 0.5)));
  return unweighted(sampler.levels, scale(total, <f32>1 / taps));
}
