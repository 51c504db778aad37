const LEAF_SIZE = 12;

/** A k-d tree with no nodes: each run of points is sorted so that its middle one splits the rest along an axis. */
export class KdTree {
  /** x, y and z for each point, in the tree's order, in which near points lie close together. */
  readonly points: Float64Array;
  /** The latest search's points, nearest first, and their squared distances. */
  readonly nearest: Uint32Array;
  readonly squaredDistances: Float64Array;
  private readonly axes: Uint8Array;

  /** `order` lists the points of `positions` to use, and is sorted along with them. A search finds `k`. */
  constructor(
    positions: Float64Array,
    readonly order: Uint32Array,
    k: number,
  ) {
    this.points = new Float64Array(3 * order.length);
    for (let i = 0; i < this.points.length; i++) this.points[i] = positions[3 * order[Math.floor(i / 3)] + (i % 3)];
    this.axes = new Uint8Array(order.length);
    this.nearest = new Uint32Array(Math.min(k, order.length));
    this.squaredDistances = new Float64Array(this.nearest.length);
    this.split(0, order.length);
  }

  /** Finds the points nearest to one of the tree's own, which is the first of them. */
  search(point: number): void {
    this.squaredDistances.fill(Infinity);
    this.visit(0, this.order.length, 3 * point);
  }

  private visit(start: number, end: number, from: number): void {
    if (end - start <= LEAF_SIZE) {
      for (let point = start; point < end; point++) this.offer(point, from);
      return;
    }
    const middle = (start + end) >>> 1;
    const axis = this.axes[middle];
    const gap = this.points[from + axis] - this.points[3 * middle + axis];
    this.visit(gap < 0 ? start : middle + 1, gap < 0 ? middle : end, from);
    if (gap * gap >= this.squaredDistances[this.nearest.length - 1]) return;
    this.offer(middle, from);
    this.visit(gap < 0 ? middle + 1 : start, gap < 0 ? end : middle, from);
  }

  private offer(point: number, from: number): void {
    const { points, nearest, squaredDistances } = this;
    const x = points[3 * point] - points[from];
    const y = points[3 * point + 1] - points[from + 1];
    const z = points[3 * point + 2] - points[from + 2];
    const squared = x * x + y * y + z * z;
    let slot = nearest.length - 1;
    if (squared >= squaredDistances[slot]) return;
    for (; slot > 0 && squaredDistances[slot - 1] > squared; slot--) {
      squaredDistances[slot] = squaredDistances[slot - 1];
      nearest[slot] = nearest[slot - 1];
    }
    squaredDistances[slot] = squared;
    nearest[slot] = point;
  }

  private split(start: number, end: number): void {
    if (end - start <= LEAF_SIZE) return;
    const middle = (start + end) >>> 1;
    this.axes[middle] = this.widestAxis(start, end);
    this.select(start, end - 1, middle, this.axes[middle]);
    this.split(start, middle);
    this.split(middle + 1, end);
  }

  /** Judged by a few dozen of the points. */
  private widestAxis(start: number, end: number): number {
    const step = 1 + ((end - start) >>> 5);
    let widest = 0;
    let maxWidth = 0;
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let point = start; point < end; point += step) {
        const value = this.points[3 * point + axis];
        if (value < min) min = value;
        if (value > max) max = value;
      }
      if (max - min <= maxWidth) continue;
      maxWidth = max - min;
      widest = axis;
    }
    return widest;
  }

  /** Hoare's quickselect. Pivots are scattered, since scanners write their points in sweeps. */
  private select(left: number, right: number, wanted: number, axis: number): void {
    const { points } = this;
    for (let round = 1; left < right; round++) {
      const pivot = points[3 * (left + Math.floor(((round * 0.618034) % 1) * (right - left))) + axis];
      let low = left;
      let high = right;
      while (low <= high) {
        while (points[3 * low + axis] < pivot) low++;
        while (points[3 * high + axis] > pivot) high--;
        if (low <= high) this.swap(low++, high--);
      }
      if (wanted <= high) right = high;
      else if (wanted >= low) left = low;
      else return;
    }
  }

  private swap(a: number, b: number): void {
    const { points, order } = this;
    const index = order[a];
    order[a] = order[b];
    order[b] = index;
    for (let axis = 0; axis < 3; axis++) {
      const value = points[3 * a + axis];
      points[3 * a + axis] = points[3 * b + axis];
      points[3 * b + axis] = value;
    }
  }
}
