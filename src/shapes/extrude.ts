import * as z from 'zod/mini';
import { nonNegative, positive } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import { Drawing, type Fill, visiblePieces } from './outline/drawing.js';
import { Flattener, yUp } from './outline/flatten.js';
import { boxOf, centerOf, longerSide } from './outline/polygon.js';
import { solidFrom } from './outline/solid.js';
import { decoded, defineShape, fileOption, option, smoothOption } from './shape.js';

export const bevelOption = option(
  z._default(nonNegative, 0),
  'How far the front and back are inset, by a 45° cut. At most half of depth.',
);

/** The depth that was given, or else `fallback` or as much as the bevel needs. */
export function depthFor({ depth, bevel }: { depth?: number; bevel: number }, fallback: number): number {
  if (depth === undefined) return Math.max(fallback, 2 * bevel);
  if (bevel <= depth / 2) return depth;
  throw new MeshrayError(`bevel is ${bevel}, but must be at most half of depth, which is ${depth}`);
}

export const extrudeShape = defineShape({
  name: 'extrude',
  options: z
    .strictObject({
      path: option(z.optional(z.string()), 'SVG path data, such as "M0 0 H2 V1 Z". As in SVG, its y runs down.'),
      fillRule: option(
        z.optional(z.enum(['nonzero', 'evenodd'])),
        'Which parts of "path" are inside. Default "nonzero".',
      ),
      svg: fileOption(Drawing, 'decodeSvg', 'An SVG file, in place of "path".'),
      size: option(
        z.optional(positive),
        "Scales the outline so that its longer side is this. Default: the path's units.",
      ),
      depth: option(z.optional(positive), "The length along z. Default: a tenth of the outline's longer side."),
      bevel: bevelOption,
      center: option(z._default(z.boolean(), true), "false keeps the path's own origin, so that several line up."),
      smooth: smoothOption,
    })
    .check(
      z.refine(({ path, svg }) => (path === undefined) !== (svg === undefined), 'needs either "path" or "svg".'),
      z.refine(({ fillRule, svg }) => !(fillRule && svg), {
        path: ['fillRule'],
        error: 'is for "path". An SVG file gives its own.',
      }),
    ),
  build({ path = '', fillRule = 'nonzero', svg, size, center, ...options }) {
    const pieces = visiblePieces(decoded(svg, 'svg', 'decodeSvg')?.fills ?? [fillOf(path, fillRule)]);
    if (pieces.length === 0) throw new MeshrayError('there is nothing to extrude: the outline encloses no area');
    const box = boxOf(pieces.flatMap(({ loops }) => loops));
    const side = size ?? longerSide(box);
    const [origin, scale] = [center ? centerOf(box) : { x: 0, y: 0 }, side / longerSide(box)];
    for (const piece of pieces) {
      piece.loops = piece.loops.map((loop) =>
        loop.map(({ x, y }) => ({ x: scale * (x - origin.x), y: scale * (y - origin.y) })),
      );
    }
    return solidFrom(pieces, { ...options, depth: depthFor(options, side / 10), textureSize: side });
  },
});

function fillOf(path: string, rule: Fill['rule']): Fill {
  return { rule, loops: new Flattener().flatten(path, yUp).map(({ points }) => points) };
}

export type ExtrudeOptions = Omit<z.input<typeof extrudeShape.options>, 'svg'> & { svg?: Drawing };

/**
 * An outline made solid, facing +z and centred on the origin, with the parts `front`, `back`, `sides` and `bevel`.
 *
 * @example
 * const frame = extrude({ path: 'M0 0H4V3H0Z M1 1V2H3V1Z', depth: 0.5, bevel: 0.1 });
 * const logo = extrude({ svg: await decodeSvg(await readFile('logo.svg')), size: 2 });
 */
export const extrude: (options: ExtrudeOptions) => Mesh = extrudeShape.build;
