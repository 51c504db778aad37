import { cosines, exp2, lerp, safeSqrt, square } from '../maths/scalar';
import {
  add,
  along,
  combine,
  div,
  max4,
  maxComponent,
  min4,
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
} from '../maths/vector';
import { Surface, texelOf } from '../surface/surface';
import { f0Of, fifthPower, fresnelSchlick } from './fresnel';

// KHR_materials_iridescence: light off the two faces of a thin film interferes (Belcour and Barla, "A Practical Extension
// to Microfacet Theory for the Modeling of Varying Iridescence", 2017).

@unmanaged
export class ThinFilm {
  /** The f0 of the metal and of the dielectric under it. The fourth lane is the weight of each in the specular lobe. */
  metal: Vec;
  dielectric: Vec;
  strength: f32;
  ior: f32;
  /** In nanometres. */
  thickness: f32;
}

/** Gives whether there is a film here. */
export function setUpThinFilm(film: ThinFilm, surface: Surface, metal: Vec, dielectric: Vec): bool {
  const material = surface.material;
  const depth = yOf(texelOf(surface, material.iridescenceThicknessTexture));
  film.metal = metal;
  film.dielectric = dielectric;
  film.strength = material.iridescence * xOf(texelOf(surface, material.iridescenceTexture));
  film.ior = material.iridescenceIor;
  film.thickness = lerp(material.iridescenceThicknessMinimum, material.iridescenceThickness, depth);
  return film.strength > 0 && film.thickness > 0;
}

/**
 * The colour of the fringes at a path difference in nanometres: the Fourier transform of the CIE's colour matching
 * functions, as four Gaussians (X, Y, Z, and X's second peak), in Rec. 709. `shift` is in turns.
 */
function fringes(difference: f32, shift: Vec): Vec {
  const frequencies = f32x4(1.681e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
  const fading = exp2(scale(f32x4(-2.46491e-7, -5.29946e-7, -3.76594e-7, -2.57906e-7), square(difference)));
  const waves = cosines(along(withW(shift, xOf(shift)), frequencies, difference));
  const peaks = mul(mul(waves, fading), f32x4(0.84659, 1.00022, 1.00112, 0.15387));
  return combine(
    f32x4(3.2404542, -0.969266, 0.0556434, 0),
    f32x4(-1.5371385, 1.8760108, -0.2040259, 0),
    f32x4(-0.4985314, 0.041556, 1.0572252, 0),
    add(peaks, vec(wOf(peaks), 0, 0)),
  );
}

/** The film's reflectance over a base that would reflect `f0`: Airy's sum, to its second harmonic. */
export function filmReflectance(film: ThinFilm, f0: Vec, cosine: f32): Vec {
  const one = splat(1);
  const ior = splat(film.ior);
  const inside = safeSqrt(<f32>1 - (<f32>1 - square(cosine)) / square(film.ior));
  const top = lerp(f0Of(film.ior), 1, fifthPower(<f32>1 - cosine));
  const root = f32x4.sqrt(min4(splat(0.9999), f0));
  const baseIor = div(add(one, root), sub(one, root));
  const amplitude = div(sub(baseIor, ior), add(baseIor, ior));
  const bottom = fresnelSchlick(mul(amplitude, amplitude), 1, inside);
  // Reflection off a lower index turns the wave over.
  const shift = v128.and(f32x4.ge(baseIor, ior), splat(0.5));
  const roundTrip = min4(splat(0.9999), scale(bottom, top));
  const echo = div(scale(bottom, square(<f32>1 - top)), sub(one, roundTrip));
  const difference = film.ior * film.thickness * inside * 2;
  const harmonics = add(
    mul(f32x4.sqrt(roundTrip), fringes(difference, shift)),
    mul(roundTrip, fringes(difference * 2, zero())),
  );
  const total = along(add(splat(top), echo), mul(harmonics, sub(echo, splat(<f32>1 - top))), 2);
  return withW(min4(one, max4(zero(), total)), 0);
}

export function filmOverSpecular(film: ThinFilm, cosine: f32): Vec {
  const ofMetal = wOf(film.metal) > 0 ? scale(filmReflectance(film, film.metal, cosine), wOf(film.metal)) : zero();
  if (wOf(film.dielectric) === 0) return ofMetal;
  return along(ofMetal, filmReflectance(film, film.dielectric, cosine), wOf(film.dielectric));
}

/** About the most that the film reflects over the dielectric, short of grazing angles. */
export function filmPeak(film: ThinFilm): f32 {
  return maxComponent(max4(filmReflectance(film, film.dielectric, 1), filmReflectance(film, film.dielectric, 0.7)));
}
