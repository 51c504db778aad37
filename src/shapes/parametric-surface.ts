import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches, type Row } from './patches.js';
import { countOption, smoothOption } from './shape.js';

/** Wide enough for a coarse grid, yet it keeps apart the opposed normals at the seam of a Möbius strip. */
const creaseAngle = 80;

const optionsSchema = z.strictObject({
  uSegments: countOption(1, 96, 'Steps in u.'),
  vSegments: countOption(1, 96, 'Steps in v.'),
  smooth: smoothOption,
});

export type ParametricSurfaceOptions = z.input<typeof optionsSchema>;

/**
 * The surface that `point` traces as u and v each go from 0 to 1. Seams and poles shade smoothly. Seen from outside, u
 * runs to the right and v up, and a texture covers it once.
 *
 * @example
 * const ripple = parametricSurface((u, v) => [u, Math.sin(20 * u * v) / 10, -v], { uSegments: 200, vSegments: 200 });
 */
export function parametricSurface(
  point: (u: number, v: number) => ArrayLike<number>,
  options: ParametricSurfaceOptions = {},
): Mesh {
  const { uSegments: columns, vSegments: rows, smooth } = check(optionsSchema, options, ['parametricSurface']);
  checkLimit('triangles', 2 * columns * rows, 'triangles in a parametric surface');

  function fillRow(row: number, { positions, coords }: Row): void {
    const v = (rows - row) / rows;
    for (let column = 0; column <= columns; column++) {
      const u = column / columns;
      const position = point(u, v);
      if (position?.length !== 3 || !Number.isFinite(position[0] + position[1] + position[2])) {
        const found = `at u = ${u}, v = ${v} the function gave ${position}`;
        throw new MeshrayError(`parametricSurface: ${found}, but it must give three finite numbers`);
      }
      positions.set(position, 3 * column);
      coords[2 * column] = u;
      coords[2 * column + 1] = 1 - v;
    }
  }
  return meshFromPatches([{ part: 'surface', columns, rows, fillRow }], { smooth: smooth && creaseAngle });
}
