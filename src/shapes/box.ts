import * as z from 'zod/mini';
import { toVector } from '../maths/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { rectangle, sides } from './rectangle.js';
import { defineShape, sizeOption } from './shape.js';

export const boxShape = defineShape({
  name: 'box',
  options: z.strictObject({ size: sizeOption(3, 2, 'The length of every edge, or [x, y, z].') }),
  countTriangles: () => 12,
  build: ({ size }) =>
    meshFromPatches(Object.entries(sides).map(([part, normal]) => rectangle({ part, normal, size: toVector(size) }))),
});

export type BoxOptions = z.input<typeof boxShape.options>;

/**
 * A box centred on the origin, with the parts `right`, `left`, `top`, `bottom`, `front` and `back`.
 *
 * @example
 * const plank = box({ size: [4, 0.2, 1] });
 */
export const box: (options?: BoxOptions) => Mesh = boxShape.build;
