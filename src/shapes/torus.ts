import * as z from 'zod/mini';
import { positive } from '../check/numbers.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { countOption, defineShape, lengthOption, option, smoothOption } from './shape.js';
import { onArc, sweep } from './sweep.js';

export const torusShape = defineShape({
  name: 'torus',
  options: z.strictObject({
    radius: lengthOption(1, 'From the centre to the middle of the tube.'),
    tube: option(z.optional(positive), "The tube's radius. Default: half of radius."),
    segments: countOption(3, 96, 'Steps round the ring.'),
    sides: countOption(3, 48, 'Steps round the tube.'),
    smooth: smoothOption,
  }),
  countTriangles: ({ segments, sides }) => 2 * segments * sides,
  build({ radius, tube = radius / 2, segments, sides, smooth }) {
    const rings = Array.from({ length: segments + 1 }, (_, step) => ({
      ...onArc(radius, (2 * Math.PI * (step % segments)) / segments),
      radius: tube,
      taper: 0,
      along: step / segments,
    }));
    return meshFromPatches([sweep('surface', rings, { sides })], { smooth });
  },
});

export type TorusOptions = z.input<typeof torusShape.options>;

/**
 * A ring round the y axis, with one part, `surface`.
 *
 * @example
 * const donut = torus({ radius: 2, tube: 1 }).rotate(60, 'x');
 */
export const torus: (options?: TorusOptions) => Mesh = torusShape.build;
