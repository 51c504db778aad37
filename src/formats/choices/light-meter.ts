// glTF gives lights in lux and candela, but no exposure. Some files suit a viewer that shows 1 cd/m² as white, and others
// have real strengths, which are thousands of times greater. So the light that falls on the model is metered.
import { vec3 } from 'gl-matrix';
import { cross, dot, minus, plus, toRadians, unit, type Vector } from '../../maths/vector.js';
import type { FileLight } from '../../scene/inventory.js';
import type { Instance } from '../../scene/snapshot.js';
import type { Pose } from './placements.js';

export type PlacedLight = FileLight & Pose;

export interface SurfaceSample {
  point: Vector;
  normal: Vector;
}

const SAMPLES = 1024;
/** The lit samples are judged by this quantile, which a lamp's own shade is too small to sway. */
const QUANTILE = 0.75;
/** A file is left as it is if white would show between these there. */
const [DIM, BRIGHT] = [0.25, 1];

/** Points spread over the meshes. Each mesh counts the same, so that a wide floor doesn't outweigh what stands on it. */
export function sampleSurfaces(instances: readonly Instance[]): SurfaceSample[] {
  return Array.from({ length: instances.length && SAMPLES }, (_, index) => {
    const { mesh, matrix } = instances[Math.floor((index * instances.length) / SAMPLES)];
    // Multiples of irrational numbers spread evenly.
    const [pick, u, v] = [2, 3, 5].map((prime) => ((index + 0.5) * Math.sqrt(prime)) % 1);
    const first = 3 * Math.floor(pick * mesh.triangleCount);
    const [a, b, c] = [0, 1, 2].map((corner): Vector => {
      const at = 3 * mesh.triangleIndices[first + corner];
      const [x, y, z] = vec3.transformMat4([0, 0, 0], mesh.vertices.subarray(at, at + 3), matrix);
      return [x, y, z];
    });
    const [ab, ac] = [minus(b, a), minus(c, a)];
    const point = u + v < 1 ? plus(plus(a, ab, u), ac, v) : plus(plus(a, ab, 1 - u), ac, 1 - v);
    return { point, normal: unit(cross(ab, ac)) };
  });
}

/** What to multiply the file's intensities by, to get a scene's. */
export function gainFor(lights: PlacedLight[], samples: SurfaceSample[]): number {
  // White matte paint under E lux has a luminance of E / π.
  const whites = samples
    .map((sample) => lights.reduce((total, light) => total + illuminance(light, sample), 0) / Math.PI)
    .filter((white) => white > 0 && white < Infinity)
    .sort((a, b) => a - b);
  const typical = whites[Math.floor(QUANTILE * whites.length)] ?? BRIGHT;
  return Math.min(Math.max(typical, DIM), BRIGHT) / typical / Math.PI;
}

/** On whichever side faces the light, with no shadows. */
function illuminance(light: PlacedLight, sample: SurfaceSample): number {
  const { type, color, intensity, position, forward, range, cone } = light;
  const strength = intensity * Math.max(...color);
  if (type === 'directional') return strength * Math.abs(dot(forward, sample.normal));
  const offset = minus(sample.point, position);
  const direction = unit(offset);
  if (dot(offset, offset) > range ** 2) return 0;
  if (cone && dot(direction, forward) < Math.cos(toRadians(cone.angle))) return 0;
  return (strength * Math.abs(dot(direction, sample.normal))) / dot(offset, offset);
}
