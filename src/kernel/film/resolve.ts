import { Backdrop } from '../integrators/scene';
import { read, write } from '../maths/memory';
import { lerp, minf, saturate, square } from '../maths/scalar';
import { max4, maxComponent, min4, minComponent, mix, scale, splat, sub, Vec, withW, wOf, zero } from '../maths/vector';
import { encode } from '../surface/mipmap';
import { wantsAov, writeAov } from './film';
import { Aov } from './generated/aov';
import { inkAt, inkCoverage } from './ink';
import { Render } from './render';

/** Turns light into a picture: exposure, tone mapping, the background and sRGB. */
@unmanaged
export class ResolveJob {
  render: Render;
  light: usize;
  bytes: usize;
}

/** Khronos PBR Neutral: colours stay as they are up to about 0.8, and brighter ones ease toward white. */
function toneMapNeutral(light: Vec): Vec {
  const knee: f32 = 0.76;
  const headroom = <f32>1 - knee;
  // Takes off the 4% that specular reflection adds to everything, so that a surface shows its own colour.
  const dimmest = minf(minComponent(light), 0.08);
  const color = sub(light, splat(dimmest - square(dimmest) * 6.25));
  const peak = maxComponent(color);
  if (peak < knee) return color;
  const newPeak = <f32>1 - square(headroom) / (peak + headroom - knee);
  const paling = <f32>1 - <f32>1 / ((peak - newPeak) * 0.15 + 1);
  return mix(scale(color, newPeak / peak), splat(newPeak), paling);
}

export function resolveRow(job: ResolveJob, y: i32): void {
  const render = job.render;
  const film = render.film;
  const isTransparent = render.backdrop === Backdrop.Transparent;
  const end = (y + 1) * film.width;
  const background = encode(isTransparent ? zero() : withW(render.background, 1), film.encoding);
  for (let pixel = y * film.width; pixel < end; pixel++) {
    const light = read<Vec>(job.light, pixel);
    const isInked = film.ink !== 0 && inkCoverage(film, pixel) > 0;
    if (wOf(light) === 0 && !isInked && !wantsAov(film, Aov.Linear)) {
      write<u32>(job.bytes, pixel, background);
      continue;
    }
    let coverage = saturate(wOf(light));
    let color = coverage > 0 ? min4(splat(1e12), max4(zero(), scale(light, render.exposure / coverage))) : zero();
    if (film.toneMaps) {
      const mapped = max4(zero(), toneMapNeutral(color));
      color = film.unlit
        ? mix(mapped, min4(splat(1), color), saturate(read<f32>(film.unlit, pixel) / coverage))
        : mapped;
    }
    if (isInked) {
      const ink = inkAt(film, pixel);
      coverage = lerp(coverage, 1, wOf(ink));
      color = mix(min4(splat(1), color), ink, wOf(ink) / coverage);
    }
    writeAov(film, Aov.Linear, pixel, withW(scale(color, coverage), coverage));
    color = min4(splat(1), color);
    color = isTransparent ? withW(color, coverage) : withW(mix(render.background, color, coverage), 1);
    write<u32>(job.bytes, pixel, encode(min4(splat(1), color), film.encoding));
  }
}
