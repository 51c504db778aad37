import { vec3 } from 'gl-matrix';
import * as z from 'zod/mini';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches, type Vertex } from './patches.js';
import { countOption, defineShape, lengthOption, option, smoothOption } from './shape.js';

const defaultRings = (segments: number) => Math.ceil(segments / 2);

export const sphereShape = defineShape({
  name: 'sphere',
  options: z.strictObject({
    radius: lengthOption(1, 'From the centre to the surface.'),
    segments: countOption(3, 96, 'Steps round the equator.'),
    rings: option(z.optional(z.int().check(z.gte(2))), 'Steps from pole to pole. Default: half of segments.'),
    smooth: smoothOption,
  }),
  countTriangles: ({ segments, rings = defaultRings(segments) }) => 2 * segments * (rings - 1),
  build({ radius, segments, rings = defaultRings(segments), smooth }) {
    function place(vertex: Vertex, column: number, row: number): void {
      const longitude = (2 * Math.PI * (column % segments)) / segments;
      const fromPole = (Math.PI * row) / rings;
      const girth = row === rings ? 0 : Math.sin(fromPole);
      vec3.set(vertex.normal, -girth * Math.sin(longitude), Math.cos(fromPole), -girth * Math.cos(longitude));
      vec3.scale(vertex.position, vertex.normal, radius);
      vertex.u = column / segments;
      vertex.v = row / rings;
    }
    return meshFromPatches([{ part: 'surface', columns: segments, rows: rings, place }], { smooth });
  },
});

export type SphereOptions = z.input<typeof sphereShape.options>;

/**
 * A ball with its poles on the y axis and one part, `surface`. A world map wraps round it with its middle towards +z.
 *
 * @example
 * const egg = sphere({ radius: 0.5 }).scale([1, 1.3, 1]);
 */
export function sphere(options: SphereOptions = {}): Mesh {
  return sphereShape.build(options);
}
