import { along, max4, splat, Vec, withW, xOf, yOf } from '../maths/vector';
import { Surface, texelOf, visibleNormal } from '../surface/surface';
import { mappedNormal } from '../surface/tangent';
import { setUpGgx } from './ggx';
import { Specular, setUpSpecular, splitSum } from './specular';

// KHR_materials_clearcoat: a specular lobe of its own, over all the others.

const COAT_F0: f32 = 0.04;

/** Gives the share of light that goes on to the layers below. */
export function setUpCoat(coat: Specular, surface: Surface): f32 {
  const material = surface.material;
  const weight = material.clearcoat * xOf(texelOf(surface, material.clearcoatTexture));
  const normal = mappedNormal(surface, material.clearcoatNormalTexture, material.clearcoatNormalScale);
  const roughness = material.clearcoatRoughness * yOf(texelOf(surface, material.clearcoatRoughnessTexture));
  setUpGgx(coat, visibleNormal(surface, normal), roughness);
  setUpSpecular(coat, surface, withW(splat(COAT_F0 * weight), 0), weight);
  return xOf(throughCoat(coat, surface, surface.toEye));
}

/** The share of light from a direction that the coat lets in, and in z its mean over all directions. */
export function throughCoat(coat: Specular, surface: Surface, direction: Vec): Vec {
  const terms = splitSum(coat, surface, direction);
  const reflected = along(v128.shuffle<f32>(terms, terms, 1, 1, 3, 3), terms, COAT_F0);
  return max4(splat(0.001), along(splat(1), reflected, -coat.f90));
}
