import { vec3 } from 'gl-matrix';
import type { Rgb } from '../../maths/color.js';
import * as space from '../../maths/vector.js';
import { diagonalOf, middleOf } from '../../mesh/bounds.js';
import type { Dimensions, DrawingPlan } from '../../scene/drawing-plan.js';
import type { ResolvedCamera, Vector } from '../../scene/snapshot.js';
import { distance, dot, leftNormal, minus, type Point, plus, unit } from '../../shapes/outline/polygon.js';
import type { Lettering, Mark } from '../marks.js';
import type { Rectangle } from './layout.js';

/** A view on the sheet. It maps the scene's own axes, which a turntable spins. */
export class Projection {
  constructor(
    private readonly camera: ResolvedCamera,
    readonly area: Rectangle,
    private readonly spin: DrawingPlan['spin'],
  ) {}

  /** NaN for a point behind the camera. */
  pointOf(point: Vector): Point {
    const { position, right, up, forward, orthographic, halfHeight } = this.camera;
    const { x, y, width, height } = this.area;
    const offset = space.minus(vec3.transformMat4([0, 0, 0], point, this.spin) as unknown as Vector, position);
    const depth = orthographic ? 1 : space.dot(offset, forward);
    const scale = depth > 0 ? height / (2 * halfHeight * depth) : Number.NaN;
    return { x: x + width / 2 + scale * space.dot(offset, right), y: y + height / 2 - scale * space.dot(offset, up) };
  }

  /** An axis as the camera sees it. It has length 1 if it lies in the picture's plane. */
  directionOf(axis: number): Point {
    const direction: Vector = [this.spin[4 * axis], this.spin[4 * axis + 1], this.spin[4 * axis + 2]];
    return { x: space.dot(direction, this.camera.right), y: -space.dot(direction, this.camera.up) };
  }

  /** Whether an axis shows, and isn't seen end-on. */
  shows(axis: number): boolean {
    const direction = this.directionOf(axis);
    return dot(direction, direction) > 0.04;
  }

  contains({ x, y }: Point): boolean {
    const { area } = this;
    return x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height;
  }
}

/** From the objects to a dimension line, in lines of text. */
export const DIMENSION_GAP = 1.1;
const AXES = [0, 1, 2];
const axisColors: Rgb[] = [
  [0.62, 0.04, 0.04],
  [0.02, 0.3, 0.04],
  [0.04, 0.14, 0.75],
];

const withPart = (point: Vector, axis: number, value: number) => point.with(axis, value) as unknown as Vector;

/** Text whose box lies just beyond `point`, in a unit direction. */
function textBeyond(text: string, point: Point, direction: Point, lettering: Lettering): Mark {
  const reach = Math.abs(direction.x) * lettering.widthOf(text) + Math.abs(direction.y) * lettering.lineHeight;
  return { kind: 'text', text, center: plus(point, direction, reach / 2 + 0.2 * lettering.lineHeight) };
}

/** An arrow for each axis that shows. */
export function axisMarks(view: Projection, origin: Point, lettering: Lettering): Mark[] {
  return AXES.filter((axis) => view.shows(axis)).flatMap((axis): Mark[] => {
    const [color, direction] = [axisColors[axis], unit(view.directionOf(axis))];
    const tip = plus(origin, view.directionOf(axis), 1.3 * lettering.lineHeight);
    return [
      { kind: 'line', from: origin, to: tip, color },
      { kind: 'arrow', tip, direction, color },
      { ...textBeyond('XYZ'[axis], tip, direction, lettering), color },
    ];
  });
}

/** The overall size along each axis that shows, beside the edge of the box that lies lowest or farthest left. */
export function dimensionMarks(
  view: Projection,
  dimensions: Dimensions,
  texts: string[],
  lettering: Lettering,
): Mark[] {
  return AXES.flatMap((axis) => {
    const { min, max } = dimensions.bounds;
    if (!view.shows(axis) || max[axis] === min[axis]) return [];
    const marks = dimensionAlong(axis, view, dimensions, texts[axis], lettering);
    const fits = marks.every((mark) => mark.kind !== 'arrow' || view.contains(mark.tip));
    return fits ? marks : [];
  });
}

function dimensionAlong(
  axis: number,
  view: Projection,
  dimensions: Dimensions,
  text: string,
  lettering: Lettering,
): Mark[] {
  const { min, max } = dimensions.bounds;
  const others = AXES.filter((other) => other !== axis);
  const across = leftNormal({ x: 0, y: 0 }, view.directionOf(axis));
  const side = across.y - 0.1 * across.x > 0 ? across : { x: -across.x, y: -across.y };
  const middle = middleOf(dimensions.bounds);
  const midpoints = [min, max].flatMap((first) =>
    [min, max].map((second) => withPart(withPart(middle, others[0], first[others[0]]), others[1], second[others[1]])),
  );
  const midpoint = bestOf(midpoints, (point) => dot(view.pointOf(point), side));
  const corners = [min, max].map((end) => withPart(midpoint, axis, end[axis]));
  const [start, end] = corners.map((corner) => view.pointOf(corner));

  // Extension lines run along whichever other axis leads most squarely away from the objects.
  const sideways = bestOf(others, (other) => Math.abs(dot(view.directionOf(other), side)));
  const step = view.directionOf(sideways);
  const outward = plus({ x: 0, y: 0 }, step, 1 / dot(step, side));
  const { lineHeight } = lettering;
  const [from, to] = [start, end].map((corner) => plus(corner, outward, DIMENSION_GAP * lineHeight));
  const isSquareOn = others.some((other) => !view.shows(other));
  const extensions = corners.map((corner, index): Mark => {
    const foot = isSquareOn ? withPart(corner, sideways, nearestContact(dimensions, corner, axis, sideways)) : corner;
    const [first, last] = [view.pointOf(foot), [from, to][index]];
    return {
      kind: 'extension',
      from: plus(first, outward, 0.2 * lineHeight),
      to: plus(last, outward, 0.3 * lineHeight),
    };
  });

  // Arrows that have no room between the extension lines point in from outside.
  const along = unit(minus(to, from));
  const overhang = distance(from, to) < 1.6 * lineHeight ? 0.9 * lineHeight : 0;
  const pointing = (sign: number) => plus({ x: 0, y: 0 }, along, overhang ? -sign : sign);
  return [
    ...extensions,
    { kind: 'line', from: plus(from, along, -overhang), to: plus(to, along, overhang) },
    { kind: 'arrow', tip: from, direction: pointing(-1) },
    { kind: 'arrow', tip: to, direction: pointing(1) },
    textBeyond(text, plus(from, minus(to, from), 0.5), side, lettering),
  ];
}

/** Where along `sideways`, nearest to a corner of their box, the objects touch the side of it that faces along `axis`. */
function nearestContact({ bounds, outline }: Dimensions, corner: Vector, axis: number, sideways: number): number {
  const tolerance = 5e-4 * diagonalOf(bounds);
  const contacts: number[] = [];
  for (let at = 0; at < outline.length; at += 3)
    if (Math.abs(outline[at + axis] - corner[axis]) < tolerance) contacts.push(outline[at + sideways]);
  return bestOf(contacts, (contact) => -Math.abs(contact - corner[sideways])) ?? corner[sideways];
}

function bestOf<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  return items.reduce((best, item) => (score(item) > score(best) ? item : best), items[0]);
}
