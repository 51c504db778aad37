import { read, write } from '../maths/memory';
import { least, saturate, square } from '../maths/scalar';
import { largest, lower, mix, scale, smallest, splat, sub, upper, Vec, withW, wOf, zero } from '../maths/vector';
import { encode } from '../shading/image';
import { Backdrop, Stage } from '../stage';

/** Turns light into a picture. `linear` is 0 if only the bytes are wanted. */
@unmanaged
export class DevelopJob {
  stage: Stage;
  light: usize;
  bytes: usize;
  linear: usize;
}

/** Khronos PBR Neutral: colours stay as they are up to about 0.8, and brighter ones ease toward white. */
function neutralTone(light: Vec): Vec {
  const knee: f32 = 0.76;
  const headroom = <f32>1 - knee;
  // Takes off the 4% that gloss adds to everything, so that a surface shows its own colour.
  const dimmest = least(smallest(light), 0.08);
  const color = sub(light, splat(dimmest - square(dimmest) * 6.25));
  const peak = largest(color);
  if (peak < knee) return color;
  const newPeak = <f32>1 - square(headroom) / (peak + headroom - knee);
  const paling = <f32>1 - <f32>1 / ((peak - newPeak) * 0.15 + 1);
  return mix(scale(color, newPeak / peak), splat(newPeak), paling);
}

export function developRow(job: DevelopJob, y: i32): void {
  const stage = job.stage;
  const film = stage.film;
  const isTransparent = stage.backdrop === Backdrop.Transparent;
  const end = (y + 1) * film.width;
  const background = encode(isTransparent ? zero() : withW(stage.background, 1), film.encoding);
  for (let pixel = y * film.width; pixel < end; pixel++) {
    const light = read<Vec>(job.light, pixel);
    if (wOf(light) === 0 && !job.linear) {
      write<u32>(job.bytes, pixel, background);
      continue;
    }
    const coverage = saturate(wOf(light));
    let color = coverage > 0 ? lower(splat(1e12), upper(zero(), scale(light, film.exposure / coverage))) : zero();
    if (film.toneMaps) {
      const mapped = upper(zero(), neutralTone(color));
      color = film.unlit
        ? mix(mapped, lower(splat(1), color), saturate(read<f32>(film.unlit, pixel) / coverage))
        : mapped;
    }
    if (job.linear) write<Vec>(job.linear, pixel, withW(scale(color, coverage), coverage));
    color = lower(splat(1), color);
    color = isTransparent ? withW(color, coverage) : withW(mix(stage.background, color, coverage), 1);
    write<u32>(job.bytes, pixel, encode(lower(splat(1), color), film.encoding));
  }
}
