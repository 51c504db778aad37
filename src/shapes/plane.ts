import * as z from 'zod/mini';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { rectangle, sides } from './rectangle.js';
import { countOption, defineShape, sizeOption } from './shape.js';

export const planeShape = defineShape({
  name: 'plane',
  options: z.strictObject({
    size: sizeOption(2, 2, 'The length of both edges, or [x, z].'),
    segments: countOption(1, 1, 'Steps along each edge, for a script that moves the vertices.'),
  }),
  countTriangles: ({ segments }) => 2 * segments ** 2,
  build({ size, segments }) {
    const [x, z] = typeof size === 'number' ? [size, size] : size;
    return meshFromPatches([rectangle({ part: 'surface', normal: sides.top, size: [x, 0, z], segments })]);
  },
});

export type PlaneOptions = z.input<typeof planeShape.options>;

/**
 * A level rectangle that faces +y, centred on the origin, with one part, `surface`.
 *
 * @example
 * const floor = plane({ size: 20 }).translate([0, -1, 0]);
 */
export const plane: (options?: PlaneOptions) => Mesh = planeShape.build;
