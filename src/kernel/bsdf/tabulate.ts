import { read, write } from '../maths/memory';
import { GOLDEN_TURN, sampleCosineHemisphere } from '../maths/random';
import { fraction, maxf, safeSqrt, square } from '../maths/scalar';
import { along, dot, mix, negate, reflect, scale, Vec, vec, zero } from '../maths/vector';
import { ALBEDO_SIZE } from './albedo-table';
import { fifthPower } from './fresnel';
import { Ggx, ggxD, ggxVisibility, MIN_ROUGHNESS, reflectionPdf, sampleVndf, setUpGgx } from './ggx';
import { charlie } from './sheen';

// Fills in the tables that `lookUpAlbedo` reads, from the lobes themselves.

@unmanaged
export class AlbedoJob {
  table: usize;
  isSheen: bool;
}

const SPECULAR_SAMPLES = 55;
const SHEEN_SAMPLES = 233;

/** A lobe is the same on both sides of the eye's plane, so the samples cover one. */
function halfTurn(index: i32): f32 {
  return fraction((<f32>index + 0.5) * GOLDEN_TURN) * 0.5;
}

/** GGX reflects f0 x + f90 y: the split sum (Karis, "Real Shading in Unreal Engine 4", 2013). */
function integrateSpecular(ggx: Ggx, toEye: Vec): Vec {
  let total = zero();
  for (let i = 0; i < SPECULAR_SAMPLES; i++) {
    // The samples crowd toward the lobe's tail, where the light is lost.
    const fromTail = (<f32>i + 0.5) / <f32>SPECULAR_SAMPLES;
    const half = sampleVndf(ggx, toEye, vec(<f32>1 - square(fromTail), halfTurn(i), 0));
    const value = ggxD(ggx, half, ggx.alpha) * ggxVisibility(ggx, toEye, reflect(negate(toEye), half), ggx.alpha);
    const grazing = fifthPower(<f32>1 - dot(half, toEye));
    total = along(total, vec(<f32>1 - grazing, grazing, 0), (value / reflectionPdf(ggx, toEye, half)) * fromTail * 2);
  }
  return scale(total, <f32>1 / <f32>SPECULAR_SAMPLES);
}

function integrateSheen(normal: Vec, roughness: f32, toEye: Vec): Vec {
  let total: f32 = 0;
  for (let i = 0; i < SHEEN_SAMPLES; i++) {
    // The samples crowd toward the horizon, where the sheen is.
    const root = (<f32>i + 0.5) / <f32>SHEEN_SAMPLES;
    const toLight = sampleCosineHemisphere(normal, <f32>1 - square(square(root)), halfTurn(i));
    total += charlie(normal, roughness, toEye, toLight) * root * 4;
  }
  return vec(total / <f32>SHEEN_SAMPLES, 0, 0);
}

/** `ggx` is scratch space. */
export function tabulateAlbedoRow(job: AlbedoJob, y: i32, ggx: Ggx): void {
  const row = job.table + <usize>(y * ALBEDO_SIZE) * sizeof<Vec>();
  const step = <f32>1 / <f32>(ALBEDO_SIZE - 1);
  setUpGgx(ggx, vec(0, 0, 1), maxf(<f32>y * step, MIN_ROUGHNESS));
  let mean = zero();
  for (let x = 0; x < ALBEDO_SIZE; x++) {
    const cosine = maxf(square(<f32>x * step), 0.002);
    const toEye = vec(safeSqrt(<f32>1 - square(cosine)), 0, cosine);
    const albedo = job.isSheen ? integrateSheen(ggx.normal, ggx.roughness, toEye) : integrateSpecular(ggx, toEye);
    write<Vec>(row, x, albedo);
    // The share of the cosine-weighted hemisphere between this column and the last.
    if (x > 0)
      mean = along(mean, mix(read<Vec>(row, x - 1), albedo, 0.5), square(cosine) - square(square(<f32>(x - 1) * step)));
  }
  for (let x = 0; x < ALBEDO_SIZE; x++) write<Vec>(row, x, v128.shuffle<f64>(read<Vec>(row, x), mean, 0, 2));
}
