import { vec3 } from 'gl-matrix';
import type { Mesh } from '../support/meshray.js';
import { seededRandom } from '../support/random.js';
import { axesOf, type View } from '../support/view.js';

/** The outcome of casting a set of rays. A miss has distance `Infinity`. */
export interface Cast {
  seconds: number;
  distances: Float32Array | Float64Array;
}

export const WIDTH = 1024;
const HEIGHT = 768;
const RANDOM_RAYS = 300_000;

/** One unit ray through each pixel's centre, row by row. */
export function cameraRays(view: View): Float32Array {
  const { forward, right, up, halfHeight } = axesOf(view);
  const pixel = (2 * halfHeight) / HEIGHT;
  const rays = new Float32Array(WIDTH * HEIGHT * 6);
  const direction = [0, 0, 0];
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++, at += 6) {
      vec3.scaleAndAdd(direction, forward, right, (x + 0.5 - WIDTH / 2) * pixel);
      vec3.scaleAndAdd(direction, direction, up, (HEIGHT / 2 - y - 0.5) * pixel);
      rays.set(view.position, at);
      rays.set(vec3.normalize(direction, direction), at + 3);
    }
  }
  return rays;
}

/** Unit rays, each from one random point in the mesh's box towards another. */
export function randomRays({ bounds: { min, max } }: Mesh): Float32Array {
  const random = seededRandom();
  const point = (): number[] => min.map((low, axis) => low + random() * (max[axis] - low));
  const rays = new Float32Array(RANDOM_RAYS * 6);
  for (let at = 0; at < rays.length; at += 6) {
    const [origin, toward] = [point(), point()];
    rays.set(origin, at);
    rays.set(vec3.normalize(toward, vec3.subtract(toward, toward, origin)), at + 3);
  }
  return rays;
}

/** The share of rays that miss in both, or hit at the same distance to within `tolerance`. */
export function shareAlike(first: Cast, second: Cast, tolerance: number): number {
  let alike = 0;
  first.distances.forEach((distance, ray) => {
    if (distance === second.distances[ray] || Math.abs(distance - second.distances[ray]) <= tolerance) alike++;
  });
  return alike / first.distances.length;
}
