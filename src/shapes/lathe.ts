import * as z from 'zod/mini';
import { between, number } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import { toRadians } from '../maths/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import { distance, type Point, shadingNormals, signedArea } from './outline/polygon.js';
import { meshFromPatches, type Patch, type Row } from './patches.js';
import { countOption, defineShape, option, pointsOption } from './shape.js';
import { cap, downward, type Ring } from './sweep.js';

const defaultCreaseAngle = 40;

export const latheShape = defineShape({
  name: 'lathe',
  options: z.strictObject({
    points: pointsOption(z.tuple([number, number]), '[radius, y] pairs along the profile, from either end.'),
    segments: countOption(3, 64, 'Steps round the axis.'),
    caps: option(z._default(z.boolean(), true), 'false leaves open an end that is off the axis.'),
    smooth: option(
      z._default(z.union([z.boolean(), between(0, 180)], { error: 'expected true, false or an angle.' }), true),
      `Corners of the profile past this angle stay sharp: true is ${defaultCreaseAngle}. false shows flat facets.`,
    ),
  }),
  countTriangles: ({ points, segments }) => 2 * segments * points.length,
  build({ points, segments, caps, smooth }) {
    const profile = profileOf(points);
    const [first, last] = [profile[0], profile[profile.length - 1]];
    const isLoop = distance(first, last) === 0;
    const creaseAngle = toRadians(smooth === true ? defaultCreaseAngle : Number(smooth));
    const normals = shadingNormals(isLoop ? profile.slice(0, -1) : profile, isLoop, creaseAngle);
    // At a pole the profile meets its own mirror image.
    for (const [pole, ends, end] of [
      [first, normals[0], 0] as const,
      [last, normals[normals.length - 1], 1] as const,
    ]) {
      if (pole.x === 0 && Math.abs(ends[end].y) > Math.cos(creaseAngle / 2)) ends[end] = { x: 0, y: ends[end].y };
    }

    const patches = sidePatches(profile, normals, segments);
    const section = { sides: segments };
    if (caps && !isLoop && first.x > 0) patches.push(cap('top', 'first', ringAt(first), section));
    if (caps && !isLoop && last.x > 0) patches.push(cap('bottom', 'last', ringAt(last), section));
    return meshFromPatches(patches, { smooth: Boolean(smooth) });
  },
});

/** The distinct points, in the order that runs down the outside. */
function profileOf(points: readonly (readonly [number, number])[]): Point[] {
  // A profile made with sin and cos misses the axis, and its own start, by a rounding error.
  const tolerance = 1e-12 * points.reduce((max, [x, y]) => Math.max(max, Math.abs(x), Math.abs(y)), 0);
  const profile: Point[] = [];
  for (const [index, [radius, y]] of points.entries()) {
    if (radius < -tolerance) throw new MeshrayError(`points[${index}] has the radius ${radius}, which is below 0`);
    const point = { x: radius > tolerance ? radius : 0, y };
    if (index > 0 && distance(point, profile[profile.length - 1]) <= tolerance) continue;
    profile.push(index > 0 && distance(point, profile[0]) <= tolerance ? profile[0] : point);
  }
  if (profile.length < 2 || profile.every(({ x }) => x === 0)) {
    throw new MeshrayError('a lathe needs two different points, and one with a radius above 0');
  }
  const section = [{ x: 0, y: profile[0].y }, ...profile, { x: 0, y: profile[profile.length - 1].y }];
  return signedArea(section) > 0 ? profile.reverse() : profile;
}

/** One patch for each run of the profile between creases. A texture's u goes round, and v down the profile's length. */
function sidePatches(profile: Point[], normals: [Point, Point][], columns: number): Patch[] {
  const lengths = [0];
  for (let i = 1; i < profile.length; i++) lengths.push(lengths[i - 1] + distance(profile[i - 1], profile[i]));
  const starts = [...normals.keys()].filter((i) => i === 0 || distance(normals[i - 1][1], normals[i][0]) > 0);

  return starts.map((start, run) => {
    const rows = (starts[run + 1] ?? normals.length) - start;
    function fillRow(row: number, { positions, normals: rowNormals, coords }: Row): void {
      const point = profile[start + row];
      const normal = row < rows ? normals[start + row][0] : normals[start + row - 1][1];
      for (let column = 0; column <= columns; column++) {
        const angle = (2 * Math.PI * (column % columns)) / columns;
        const [x, z] = [-Math.sin(angle), -Math.cos(angle)];
        positions.set([point.x * x, point.y, point.x * z], 3 * column);
        rowNormals.set([normal.x * x, normal.y, normal.x * z], 3 * column);
        coords.set([column / columns, lengths[start + row] / lengths[lengths.length - 1]], 2 * column);
      }
    }
    return { part: 'side', columns, rows, fillRow };
  });
}

const ringAt = ({ x, y }: Point): Ring => ({ ...downward, center: [0, y, 0], radius: x, taper: 0, along: 0 });

export type LatheOptions = z.input<typeof latheShape.options>;

/**
 * A profile turned round the y axis, with the part `side`, and `top` and `bottom` where an end is off the axis.
 *
 * @example
 * const pawn = lathe({ points: [[0.6, 0], [0.6, 0.15], [0.25, 0.3], [0.15, 1], [0.35, 1.2], [0, 1.5]] });
 */
export const lathe: (options: LatheOptions) => Mesh = latheShape.build;
