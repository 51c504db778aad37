import * as z from 'zod/mini';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { rectangle, sides } from './rectangle.js';
import { countOption, defineShape, option, sizeOption } from './shape.js';

export const planeShape = defineShape({
  name: 'plane',
  options: z.strictObject({
    size: sizeOption(2, 2, 'The length of both edges, or [x, z].'),
    segments: countOption(1, 1, 'Steps along each edge, for a script that moves the vertices.'),
    smooth: option(
      z._default(z.boolean(), false),
      'true blends normals between triangles once the vertices have moved.',
    ),
  }),
  countTriangles: ({ segments }) => 2 * segments ** 2,
  build({ size, segments, smooth }) {
    const [x, z] = typeof size === 'number' ? [size, size] : size;
    const patch = rectangle({ part: 'surface', normal: sides.top, size: [x, 0, z], segments });
    // As a crease angle, so that normals come from the vertices, wherever those go.
    return meshFromPatches([patch], { smooth: smooth && 180 });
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
