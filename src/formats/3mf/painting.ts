// A slicer's multi-material painting. Each painted triangle has a tree, written as hex digits from the last to the first.
// A digit's low two bits say how many sides are halved. Its high two then say which corner the split is arranged round,
// and its children follow. In a leaf they give the filament.
import { getOrMake } from '../../cached.js';
import { activeLimits, checkLimit, limits } from '../../limits.js';
import type { Geometry } from '../geometry.js';
import { GrowingArray } from '../growing-array.js';
import type { Painting } from './slicer-settings.js';

export interface Painted {
  /** The mesh's own, and then the midpoints. */
  vertices: Float64Array;
  triangles: Uint32Array;
  /** For each triangle, the one that it was cut from. */
  origins: Uint32Array;
  /** For each triangle, counted from 1, or 0 where it has no paint. */
  filaments: Uint32Array;
  isDamaged: boolean;
}

/** For one, two and three halved sides, in the order written. 0 to 2 are corners, and 3 + n is between n and n + 1. */
const childCorners = [
  [4, 2, 0, 0, 1, 4],
  [1, 2, 5, 3, 1, 5, 0, 3, 5],
  [3, 4, 5, 4, 2, 5, 3, 1, 4, 0, 3, 5],
];
/** Sides are halved down to the size of a brush's edge, which takes far fewer steps. */
const MAX_DEPTH = 128;

/** Cuts each triangle where its paint changes. */
export function applyPainting({ vertices, triangles: corners }: Geometry, painting: Painting, name: string): Painted {
  const cutter = new Cutter(vertices, painting.isPrusa, name);
  let isDamaged = false;
  for (let origin = 0, at = 0; at < corners.length; origin++, at += 3) {
    const paint = painting.codes.get(origin) ?? '0';
    if (cutter.cut(corners[at], corners[at + 1], corners[at + 2], origin, paint)) continue;
    cutter.cut(corners[at], corners[at + 1], corners[at + 2], origin, '0');
    isDamaged = true;
  }
  return { ...cutter.finish(), isDamaged };
}

class Cutter {
  private readonly vertices = new GrowingArray(Float64Array);
  private readonly midpoints = new Map<number, number>();
  /** Three corners, an origin and a filament each. */
  private readonly leaves = new GrowingArray(Uint32Array);
  private paint = '';
  private digitsLeft = 0;

  constructor(
    vertices: Float64Array,
    private readonly isPrusa: boolean,
    private readonly name: string,
  ) {
    this.vertices.reserve(vertices.length);
    this.vertices.data.set(vertices);
    this.vertices.length = vertices.length;
  }

  /** False, with nothing added, if `paint` is not a whole tree. */
  cut(a: number, b: number, c: number, origin: number, paint: string): boolean {
    const { length } = this.leaves;
    this.paint = paint;
    this.digitsLeft = paint.length;
    if (this.readNode(a, b, c, origin, 0)) return true;
    this.leaves.length = length;
    return false;
  }

  /** Also cuts each leaf wherever a neighbour has halved its side, so that a closed mesh stays closed. */
  finish(): Omit<Painted, 'isDamaged'> {
    const leaves = this.leaves.finish();
    const [triangles, origins, filaments] = [3, 1, 1].map(
      (size) => new GrowingArray(Uint32Array, (size * leaves.length) / 5),
    );
    const pending: number[] = [];
    for (let at = 0; at < leaves.length; at += 5) {
      pending.push(leaves[at], leaves[at + 1], leaves[at + 2]);
      while (pending.length > 0) {
        const c = pending.pop() as number;
        const b = pending.pop() as number;
        const a = pending.pop() as number;
        if (this.halve(a, b, c, pending) || this.halve(b, c, a, pending) || this.halve(c, a, b, pending)) continue;
        triangles.push3(a, b, c);
        origins.push(leaves[at + 3]);
        filaments.push(leaves[at + 4]);
        this.checkCount(origins.length);
      }
    }
    const vertices = this.vertices.finish();
    return { vertices, triangles: triangles.finish(), origins: origins.finish(), filaments: filaments.finish() };
  }

  private halve(a: number, b: number, opposite: number, pending: number[]): boolean {
    const middle = this.midpoints.get(edgeKey(a, b));
    if (middle !== undefined) pending.push(a, middle, opposite, middle, b, opposite);
    return middle !== undefined;
  }

  private readNode(a: number, b: number, c: number, origin: number, depth: number): boolean {
    const digit = this.nextDigit();
    if (Number.isNaN(digit) || depth > MAX_DEPTH) return false;
    const [halvedSides, high] = [digit & 3, digit >> 2];
    if (halvedSides === 0) {
      const filament = high < 3 ? high : this.readLargeFilament();
      this.leaves.push3(a, b, c);
      this.leaves.push(origin);
      this.leaves.push(filament);
      this.checkCount(Math.max(this.leaves.length / 5, this.midpoints.size));
      return !Number.isNaN(filament);
    }
    const corners = [a, b, c];
    const corner = (n: number) => corners[(n + high) % 3];
    const point = (n: number) => (n < 3 ? corner(n) : this.midpoint(corner(n), corner(n + 1)));
    const children = childCorners[halvedSides - 1].map(point);
    for (let at = 0; at < children.length; at += 3) {
      if (!this.readNode(children[at], children[at + 1], children[at + 2], origin, depth + 1)) return false;
    }
    return true;
  }

  /** One more digit reaches filament 16. Past that, each family of slicers has an escape of its own. */
  private readLargeFilament(): number {
    let digit = this.nextDigit();
    if (this.isPrusa) return digit === 14 ? 17 + this.nextDigit() + 16 * this.nextDigit() : 3 + digit;
    let filament = 3;
    for (; digit === 15; digit = this.nextDigit()) filament += 15;
    return filament + digit;
  }

  /** NaN if there is none. */
  private nextDigit(): number {
    return Number.parseInt(this.paint.charAt(--this.digitsLeft), 16);
  }

  private midpoint(a: number, b: number): number {
    if (a === b) return a;
    return getOrMake(this.midpoints, edgeKey(a, b), () => {
      const { data, length } = this.vertices;
      const mean = (axis: number) => (data[3 * a + axis] + data[3 * b + axis]) / 2;
      this.vertices.push3(mean(0), mean(1), mean(2));
      return length / 3;
    });
  }

  private checkCount(count: number): void {
    if (count > activeLimits.triangles) checkLimit('triangles', count, `triangles in the painting of ${this.name}`);
  }
}

const edgeKey = (a: number, b: number) => Math.min(a, b) * (limits.vertices + limits.triangles) + Math.max(a, b);
