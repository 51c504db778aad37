import * as z from 'zod/mini';
import { between, number as coordinate, nonNegative } from '../check/numbers.js';
import { Mesh } from '../mesh/mesh.js';
import { defineShape, option } from './shape.js';

const index = z.int().check(z.gte(0));

/** Groups of `size` numbers, nested or in one flat list. */
function groups(number: z.ZodMiniNumber, size: number, maxSize = size) {
  const group = z.array(number).check(z.minLength(size), z.maxLength(maxSize));
  return z.array(z.union([number, group], { error: `expected a list of ${size} numbers.` }));
}

const countTriples = (list: unknown[]) => (typeof list[0] === 'number' ? list.length / 3 : list.length);

const creaseAngle = between(0, 180);
const smooth = z.union([z.boolean(), creaseAngle], { error: 'expected true, false or an angle in degrees.' });

/** Triangles written out in a scene file. A script calls `new Mesh` instead. */
export const meshShape = defineShape({
  name: 'mesh',
  options: z.strictObject({
    vertices: option(groups(coordinate, 3), '[x, y, z] for each vertex.'),
    triangles: option(
      z.optional(groups(index, 3).check(z.minLength(1))),
      'Three vertex indices, counted from 0, for each triangle. Default: each three vertices.',
    ),
    smooth: option(z.optional(smooth), 'true blends normals between triangles; an angle keeps sharper creases.'),
    normals: option(z.optional(groups(coordinate, 3)), '[x, y, z] for each vertex.'),
    textureCoords: option(z.optional(groups(coordinate, 2)), "[u, v] for each vertex; v = 0 is an image's top."),
    colors: option(z.optional(groups(nonNegative, 3, 4)), 'Linear [r, g, b] or [r, g, b, a] for each vertex.'),
  }),
  countTriangles: ({ vertices, triangles }) => (triangles ? countTriples(triangles) : countTriples(vertices) / 3),
  // Mesh refuses a list that mixes numbers with groups.
  build: (options) => new Mesh(options as ConstructorParameters<typeof Mesh>[0]),
});
