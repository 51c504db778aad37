import { type Path, SceneError } from '../../check/check.js';
import { minus, origin, times, unit } from '../../maths/vector.js';
import type { Instant } from '../animation/instant.js';
import { numberAt, vectorAt } from '../animation/tracks.js';
import { SphericalFrame } from '../camera/spherical-frame.js';
import type { Panorama } from '../image.js';
import { decoded } from '../materials/resolve-material.js';
import type { CheckedLight } from '../schema/light.js';
import { aimProblem } from '../schema/values.js';
import type { ResolvedLight, Vector } from '../snapshot.js';

/** The same lights, with a map in place of any environment light among them. */
export function withEnvironment(lights: ResolvedLight[], image: Panorama, t: Instant, up: Vector): ResolvedLight[] {
  if (typeof image !== 'object') {
    throw new SceneError(['environment'], 'a path works only in a scene file. Pass what loadEnvironment gives.');
  }
  const others = lights.filter(({ type }) => type !== 'environment');
  return [resolveLight({ type: 'environment', image }, t, up, ['environment']), ...others];
}

/** A light at time t, with its defaults filled in. */
export function resolveLight(light: CheckedLight, t: Instant, up: Vector, path: Path): ResolvedLight {
  const { type } = light;
  const intensity = numberAt(light.intensity ?? 1, t);
  const color = times(vectorAt(light.color ?? [1, 1, 1], t), intensity);
  switch (type) {
    case 'ambient':
      return { type, color };
    case 'hemisphere': {
      const groundColor = times(vectorAt(light.groundColor ?? [0, 0, 0], t), intensity);
      return { type, color, groundColor, from: unit(vectorAt(light.from ?? up, t)) };
    }
    case 'directional':
      return { type, color, from: unit(vectorAt(light.from ?? up, t)), size: numberAt(light.size ?? 0, t) };
    case 'point':
      return {
        type,
        color,
        position: vectorAt(light.position, t),
        size: numberAt(light.size ?? 0, t),
        range: light.range,
      };
    case 'spot': {
      const position = vectorAt(light.position, t);
      const target = vectorAt(light.target ?? origin, t);
      const problem = aimProblem(position, target);
      if (problem) throw new SceneError(path, problem);
      const [size, angle, softness] = [light.size ?? 0, light.angle ?? 30, light.softness ?? 0.2].map((value) =>
        numberAt(value, t),
      );
      return {
        type,
        color,
        position,
        direction: unit(minus(target, position)),
        size,
        range: light.range,
        angle,
        softness,
      };
    }
    case 'environment': {
      // Unturned, the map's middle is what a camera at the front looks at.
      const front = times(new SphericalFrame(up).heading(numberAt(light.rotate ?? 0, t)), -1);
      return { type, color, image: decoded(light.image, path), up, front };
    }
  }
}
