import svgpath from 'svgpath';
import { largest } from '../../check/numbers.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { toRadians } from '../../maths/vector.js';
import { boxOf, cross, distance, dot, longerSide, minus, type Point } from './polygon.js';

/** The most that a curve turns within one chord. A circle gets 64. */
export const maxTurn = toRadians(8);

/** The most that a chord strays from its curve, as a share of the path's size. This is what divides a long, gentle one. */
const maxSag = 7e-4;

/** Ends the halving at a cusp, where the turn never shrinks. */
const maxHalvings = 7;

/** The matrix from SVG's axes to ours. */
export const yUp = [1, 0, 0, -1, 0, 0];

export interface Subpath {
  points: Point[];
  isClosed: boolean;
  /** Whether it is a move and nothing more, which not even a round pen marks. */
  isBare: boolean;
}

export function checkedPoint(x: number, y: number): Point {
  if (Math.abs(x) <= largest && Math.abs(y) <= largest) return { x, y };
  throw new MeshrayError(`bad path data: it has a coordinate past ${largest.toExponential()}`);
}

/** Turns paths into polylines, and holds all those of one drawing to the limit on points. */
export class Flattener {
  private pointCount = 0;
  private tolerance = 0;

  /** Counts points that were made from the paths in some other way. */
  count(points: number): void {
    this.pointCount += points;
    checkLimit('outlinePoints', this.pointCount, 'points in an outline by here');
  }

  /** Reads SVG path data, and applies an SVG matrix. No point repeats the one before it. */
  flatten(data: string, matrix = [1, 0, 0, 1, 0, 0]): Subpath[] {
    const path = svgpath(data);
    if (path.err) throw new MeshrayError(`bad path data: ${path.err.replace(/^SvgPath: /, '')}`);
    const subpaths: Subpath[] = [];
    const outline = path.abs().unarc().unshort().matrix(matrix);
    const joints: Point[] = [];
    outline.iterate((_, index, x, y) => void (index > 0 && joints.push({ x, y })));
    this.tolerance = maxSag * longerSide(boxOf([joints]));
    outline.iterate((segment, _, x, y) => {
      const [command, ...values] = segment as [string, ...number[]];
      const pointAt = (index: number) => checkedPoint(values[index], values[index + 1]);
      const last = subpaths.at(-1);
      if (last && command !== 'M') last.isBare = false;
      if (command === 'Z') {
        if (last) last.isClosed = true;
        return;
      }
      const from = command === 'M' ? pointAt(0) : { x, y };
      if (command === 'M' || last?.isClosed) {
        this.count(1);
        subpaths.push({ points: [from], isClosed: false, isBare: command === 'M' });
      }
      const { points } = subpaths[subpaths.length - 1];
      if (command === 'L') this.addPoint(points, pointAt(0));
      else if (command === 'H') this.addPoint(points, checkedPoint(values[0], y));
      else if (command === 'V') this.addPoint(points, checkedPoint(x, values[0]));
      else if (command === 'Q') this.addCurve(points, [from, pointAt(0), pointAt(2)]);
      else if (command === 'C') this.addCurve(points, [from, pointAt(0), pointAt(2), pointAt(4)]);
    });
    return subpaths;
  }

  private addPoint(points: Point[], point: Point): void {
    if (distance(point, points[points.length - 1]) === 0) return;
    this.count(1);
    points.push(point);
  }

  /** Halves a Bézier curve, by de Casteljau's algorithm, until its control polygon is nearly straight. */
  private addCurve(points: Point[], controls: Point[], halvings = 0): void {
    const [turn, end] = [totalTurn(controls), controls[controls.length - 1]];
    // An arc sags by an eighth of its chord times its angle.
    const isFlat =
      turn <= maxTurn && (this.tolerance === 0 || (turn * distance(controls[0], end)) / 8 <= this.tolerance);
    if (isFlat || halvings === maxHalvings) {
      this.addPoint(points, end);
      return;
    }
    const [first, second]: Point[][] = [[], []];
    for (let row = controls; row.length > 0; row = midpoints(row)) {
      first.push(row[0]);
      second.unshift(row[row.length - 1]);
    }
    this.addCurve(points, first, halvings + 1);
    this.addCurve(points, second, halvings + 1);
  }
}

const midpoints = (row: Point[]) =>
  row.slice(1).map(({ x, y }, i) => ({ x: (row[i].x + x) / 2, y: (row[i].y + y) / 2 }));

/** A leg too short to shape the curve is left out, since rounding decides where it points. */
function totalTurn(controls: Point[]): number {
  const minLength = 1e-3 * distance(controls[0], controls[controls.length - 1]);
  let [turn, before]: [number, Point?] = [0];
  for (let i = 1; i < controls.length; i++) {
    if (distance(controls[i], controls[i - 1]) <= minLength) continue;
    const leg = minus(controls[i], controls[i - 1]);
    if (before) turn += Math.abs(Math.atan2(cross(before, leg), dot(before, leg)));
    before = leg;
  }
  return turn;
}
