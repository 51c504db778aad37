/** Clipping ears takes time that grows with the square of a ring's length, so longer rings are split first. */
const maxRingLength = 400;
const attempts = 24;

/** Twice the area of three of `points` (x and y each): positive if they run anticlockwise. */
export function turn(points: Float64Array, a: number, b: number, c: number): number {
  const [x, y] = [points[2 * a], points[2 * a + 1]];
  return (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x);
}

/** Splits an anticlockwise outline along diagonals inside it, into short rings of point indices. */
export function splitOutline(points: Float64Array): number[][] {
  const pending = [Array.from({ length: points.length / 2 }, (_, i) => i)];
  const rings: number[][] = [];
  for (let ring = pending.pop(); ring; ring = pending.pop()) {
    const diagonal = ring.length > maxRingLength && findEvenDiagonal(points, ring);
    if (diagonal) {
      const [from, to] = diagonal;
      pending.push(ring.slice(from, to + 1), ring.slice(to).concat(ring.slice(0, from + 1)));
    } else {
      rings.push(ring);
    }
  }
  return rings;
}

/** Tries corners spread round the ring by the golden ratio, for a diagonal with a fair share of it on each side. */
function findEvenDiagonal(points: Float64Array, ring: number[]): [number, number] | undefined {
  let best: [number, number] | undefined;
  let bestShare = 1 / maxRingLength;
  for (let attempt = 1; attempt <= attempts && bestShare < 0.2; attempt++) {
    const from = Math.floor(((attempt * 0.618034) % 1) * ring.length);
    const to = findVisibleCorner(points, ring, from);
    const span = Math.abs(to - from) / ring.length;
    const share = Math.min(span, 1 - span);
    if (share > bestShare) [best, bestShare] = [[Math.min(from, to), Math.max(from, to)], share];
  }
  return best;
}

/**
 * Sends a ray inward from a corner to the edge that it meets. That edge's end is in view unless other corners hide
 * it, and then the one nearest to the ray in angle is (Eberly, "Triangulation by Ear Clipping"). `from` means none.
 */
function findVisibleCorner(points: Float64Array, ring: number[], from: number): number {
  const at = (position: number) => ring[(position + ring.length) % ring.length];
  const origin = ring[from];
  const x = (point: number) => points[2 * point] - points[2 * origin];
  const y = (point: number) => points[2 * point + 1] - points[2 * origin + 1];
  const [back, ahead] = [at(from - 1), at(from + 1)].map((point) => Math.atan2(y(point), x(point)));
  const bisector = (back + ahead) / 2 + (back > ahead ? 0 : Math.PI);
  const [rayX, rayY] = [Math.cos(bisector), Math.sin(bisector)];
  const along = (point: number) => rayX * x(point) + rayY * y(point);
  const leftOf = (point: number) => rayX * y(point) - rayY * x(point);

  let [edge, nearest] = [-1, Infinity];
  for (let i = 0; i < ring.length; i++) {
    const [start, end] = [ring[i], at(i + 1)];
    if (leftOf(start) > 0 || leftOf(end) <= 0) continue;
    const distance = turn(points, origin, start, end) / (leftOf(end) - leftOf(start));
    if (distance > 0 && distance < nearest) [edge, nearest] = [i, distance];
  }
  if (edge < 0) return from;

  let [visible, bound] = [(edge + 1) % ring.length, at(edge + 1)];
  for (let i = 0; i < ring.length; i++) {
    const point = ring[i];
    if (x(point) === 0 && y(point) === 0) continue;
    if (leftOf(point) < 0 || turn(points, ring[edge], at(edge + 1), point) < 0) continue;
    const swing = turn(points, origin, bound, point);
    if (swing > 0 || (swing === 0 && Math.abs(along(point)) > Math.abs(along(bound)))) continue;
    // A keyhole passes through one place twice, and only one of those corners opens toward the origin.
    if (opensToward(points, at(i - 1), point, at(i + 1), origin)) [visible, bound] = [i, point];
  }
  return visible;
}

function opensToward(points: Float64Array, before: number, corner: number, after: number, target: number): boolean {
  const [leftOfIn, leftOfOut] = [turn(points, before, corner, target) >= 0, turn(points, corner, after, target) >= 0];
  return turn(points, before, corner, after) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
}
