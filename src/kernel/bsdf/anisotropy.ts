import { exists } from '../maths/memory';
import { circle, lerp, maxf, square, tangentOf, turnsOf } from '../maths/scalar';
import { along, dot, normalize, splat, splatY, sub, xOf, zOf } from '../maths/vector';
import { Surface, texelOf } from '../surface/surface';
import { fromTangentSpace, tangentAt } from '../surface/tangent';
import { Ggx, MIN_ROUGHNESS, setUpGgx } from './ggx';

/** KHR_materials_anisotropy: makes microfacets rougher along one direction, as brushing does. */
export function setUpAnisotropy(ggx: Ggx, surface: Surface): void {
  const material = surface.material;
  let strength = material.anisotropy;
  let turns = material.anisotropyRotation / 360;
  if (exists(material.anisotropyTexture)) {
    const texel = texelOf(surface, material.anisotropyTexture);
    const centered = sub(texel, splat(0.5));
    turns += xOf(turnsOf(splatY(centered), centered));
    strength *= zOf(texel);
  }
  if (strength === 0) return;
  const direction = fromTangentSpace(
    tangentAt(surface, material.anisotropyTexture),
    surface.vertexNormal,
    circle(turns),
  );
  setUpGgx(ggx, ggx.normal, maxf(ggx.roughness, MIN_ROUGHNESS));
  const flattened = along(direction, ggx.normal, -dot(direction, ggx.normal));
  ggx.tangent = dot(flattened, flattened) > 1e-6 ? normalize(flattened) : tangentOf(ggx.normal);
  ggx.stretch = square(lerp(ggx.alpha, 1, square(strength))) - square(ggx.alpha);
}
