export interface Point {
  x: number;
  y: number;
}

/** A closed polygon, whose last point joins its first. With y up, a region lies to the left of each of its loops. */
export type Loop = Point[];

export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const dot = (a: Point, b: Point) => a.x * b.x + a.y * b.y;
export const cross = (a: Point, b: Point) => a.x * b.y - a.y * b.x;
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

/** a + factor × b */
export const plus = (a: Point, b: Point, factor = 1): Point => ({ x: a.x + factor * b.x, y: a.y + factor * b.y });

export function unit({ x, y }: Point): Point {
  const length = Math.sqrt(x * x + y * y) || 1;
  return { x: x / length, y: y / length };
}

/** The unit normal on the left of the edge from a to b. */
export const leftNormal = (a: Point, b: Point) => unit({ x: a.y - b.y, y: b.x - a.x });

/** The item at `index`, counting on round the ends. */
export const around = <Item>(loop: readonly Item[], index: number) => loop[(index + loop.length) % loop.length];

/** Positive if anticlockwise. */
export const triangleArea = (a: Point, b: Point, c: Point) =>
  ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;

export function signedArea(loop: Loop): number {
  let area = 0;
  for (let i = 2; i < loop.length; i++) area += triangleArea(loop[0], loop[i - 1], loop[i]);
  return area;
}

export const perimeter = (loop: Loop) => loop.reduce((sum, point, i) => sum + distance(point, around(loop, i + 1)), 0);

export function boxOf(loops: readonly Loop[]): Box {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const loop of loops) {
    for (const { x, y } of loop) {
      box.left = Math.min(box.left, x);
      box.bottom = Math.min(box.bottom, y);
      box.right = Math.max(box.right, x);
      box.top = Math.max(box.top, y);
    }
  }
  return box;
}

export const longerSide = ({ left, bottom, right, top }: Box) => Math.max(right - left, top - bottom);
export const centerOf = (box: Box): Point => ({ x: (box.left + box.right) / 2, y: (box.bottom + box.top) / 2 });
export const overlaps = (a: Box, b: Box) =>
  a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;

export function contains(loop: Loop, point: Point): boolean {
  let isInside = false;
  for (let i = 0, a = loop[loop.length - 1]; i < loop.length; a = loop[i++]) {
    const b = loop[i];
    if (a.y > point.y !== b.y > point.y && triangleArea(a, b, point) > 0 === b.y > a.y) isInside = !isInside;
  }
  return isInside;
}

/**
 * The left normals to shade each edge of a polyline with, at its start and its end. Two edges share one where they turn
 * by less than `creaseAngle` radians. The longer counts for more, so a straight stretch stays flat beside a curve.
 */
export function shadingNormals(points: readonly Point[], isClosed: boolean, creaseAngle: number): [Point, Point][] {
  const edges = (isClosed ? points : points.slice(0, -1)).map((point, i) => minus(around(points, i + 1), point));
  const origin = { x: 0, y: 0 };
  const minCosine = Math.cos(creaseAngle);
  function blend(edge: Point, neighbour?: Point): Point {
    const isSmooth = neighbour && dot(unit(edge), unit(neighbour)) > minCosine;
    return leftNormal(origin, isSmooth ? plus(edge, neighbour) : edge);
  }
  const edgeAt = (index: number) => (isClosed ? around(edges, index) : edges[index]);
  return edges.map((edge, i) => [blend(edge, edgeAt(i - 1)), blend(edge, edgeAt(i + 1))]);
}
