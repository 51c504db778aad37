import * as z from 'zod/mini';
import { nonNegative } from '../check/numbers.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { countOption, defineShape, lengthOption, option, smoothOption } from './shape.js';
import { cap, downward, type Ring, sweep } from './sweep.js';

export const cylinderShape = defineShape({
  name: 'cylinder',
  options: z.strictObject({
    radius: lengthOption(1, 'The radius at the bottom.'),
    topRadius: option(z.optional(nonNegative), 'The radius at the top: 0 makes a cone. Default: radius.'),
    height: lengthOption(2, 'The length along y.'),
    segments: countOption(3, 64, 'Steps round the axis.'),
    caps: option(z._default(z.boolean(), true), 'false leaves both ends open.'),
    smooth: smoothOption,
  }),
  countTriangles: ({ segments, caps }) => (caps ? 4 : 2) * segments,
  build({ radius, topRadius = radius, height, segments, caps, smooth }) {
    const taper = (radius - topRadius) / height;
    const top: Ring = { ...downward, taper, center: [0, height / 2, 0], radius: topRadius, along: 0 };
    const bottom: Ring = { ...downward, taper, center: [0, -height / 2, 0], radius, along: 1 };
    const section = { sides: segments };
    const lids = caps ? [cap('top', 'first', top, section), cap('bottom', 'last', bottom, section)] : [];
    return meshFromPatches([sweep('side', [top, bottom], section), ...lids], { smooth });
  },
});

export type CylinderOptions = z.input<typeof cylinderShape.options>;

/**
 * A cylinder or cone along the y axis, centred on the origin, with the parts `side`, `top` and `bottom`.
 *
 * @example
 * const cone = cylinder({ radius: 1, topRadius: 0, height: 3 });
 */
export const cylinder: (options?: CylinderOptions) => Mesh = cylinderShape.build;
