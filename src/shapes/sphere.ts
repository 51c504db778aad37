import * as z from 'zod/mini';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches, type Row } from './patches.js';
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
    function fillRow(row: number, { positions, normals, coords }: Row): void {
      const fromPole = (Math.PI * row) / rings;
      const [girth, height] = [row === rings ? 0 : Math.sin(fromPole), Math.cos(fromPole)];
      for (let column = 0; column <= segments; column++) {
        const longitude = (2 * Math.PI * (column % segments)) / segments;
        normals[3 * column] = -girth * Math.sin(longitude);
        normals[3 * column + 1] = height;
        normals[3 * column + 2] = -girth * Math.cos(longitude);
        coords[2 * column] = column / segments;
        coords[2 * column + 1] = row / rings;
      }
      for (let i = 0; i < positions.length; i++) positions[i] = radius * normals[i];
    }
    return meshFromPatches([{ part: 'surface', columns: segments, rows: rings, fillRow }], { smooth });
  },
});

export type SphereOptions = z.input<typeof sphereShape.options>;

/**
 * A ball with its poles on the y axis and one part, `surface`. A world map wraps round it with its middle towards +z.
 *
 * @example
 * const egg = sphere({ radius: 0.5 }).scale([1, 1.3, 1]);
 */
export const sphere: (options?: SphereOptions) => Mesh = sphereShape.build;
