// Divides each triangle of one surface into what lies on the other and what doesn't, by subtracting the other's prisms.
import { cornerOf } from '../bvh/instance';
import { newArray } from '../maths/allocate';
import { exists, none, nth, read, write } from '../maths/memory';
import {
  dot,
  exactCross4,
  length,
  maxComponent,
  mix,
  negate,
  normalize,
  sub,
  Vec,
  vec,
  yzx,
  zero,
} from '../maths/vector';
import { Found, findPrisms, PrismSearch, positionOf } from './find-prisms';
import { clip, endOf, Polygon, pointOf, wholeTriangle } from './polygon';
import { APART, cuttingPlanes, longestEdge, planeOf, Triangle } from './prism';
import { DiffSurface, readTolerances } from './surface';

/** The verdicts on a triangle's pieces are or-ed together. One too thin to have a surface gets none. */
export enum Verdict {
  None = 0,
  Unchanged = 1,
  Changed = 2,
  Mixed = 3,
}

/** A triangle that is part of a mixed one, in its barycentric weights. */
@unmanaged
export class Piece {
  a: Vec;
  b: Vec;
  c: Vec;
  verdict: Verdict;
}

/** It is run twice: to judge every triangle and count its pieces, and then, with room made, to write those of the mixed. */
@unmanaged
export class CompareJob {
  own: DiffSurface;
  other: DiffSurface;
  count: i32;
  /** A byte for each triangle. */
  verdicts: usize;
  /** How many pieces each has; the second time, where they start in `pieces`, with one more entry for the end. */
  pieceCounts: usize;
  /** 0 the first time. */
  pieces: Piece;
}

export const COMPARE_RUN = 64;
/** Rounding gives a triangle with no area about this much height, in a world of about unit size. */
const MIN_HEIGHT: f32 = 2e-7;
const POLYGON_BYTES = 1 << 17;
/** Far more than the polygons of one more step could take. */
const SPARE_BYTES = 1 << 15;

@unmanaged
export class CompareScratch {
  search: PrismSearch = new PrismSearch();
  polygons: usize = newArray<u8>(POLYGON_BYTES + SPARE_BYTES);
  other: DiffSurface = none<DiffSurface>();
  /** The triangle's pieces so far. Only the first `room` of them are written. */
  pieces: Piece = none<Piece>();
  pieceCount: i32;
  room: i32;
}

export function compareRun(job: CompareJob, run: i32, scratch: CompareScratch): void {
  const isWriting = exists(job.pieces);
  scratch.other = job.other;
  for (let triangle = run * COMPARE_RUN; triangle < min((run + 1) * COMPARE_RUN, job.count); triangle++) {
    scratch.pieceCount = scratch.room = 0;
    if (isWriting) {
      const start = read<i32>(job.pieceCounts, triangle);
      scratch.pieces = nth(job.pieces, start);
      scratch.room = read<i32>(job.pieceCounts, triangle + 1) - start;
      if (scratch.room > 0) judgeTriangle(job.own, triangle, scratch);
    } else {
      const verdict = judgeTriangle(job.own, triangle, scratch);
      write<u8>(job.verdicts, triangle, <u8>verdict);
      write<i32>(job.pieceCounts, triangle, verdict === Verdict.Mixed ? scratch.pieceCount : 0);
    }
  }
}

function judgeTriangle(surface: DiffSurface, triangle: i32, scratch: CompareScratch): Verdict {
  const own = scratch.search.own;
  own.a = cornerOf(surface.geometry, triangle, 0);
  own.b = cornerOf(surface.geometry, triangle, 1);
  own.c = cornerOf(surface.geometry, triangle, 2);
  const ab = sub(own.b, own.a);
  const ac = sub(own.c, own.a);
  const normal = yzx(exactCross4(ab, yzx(ab), ac, yzx(ac)));
  if (length(normal) <= length(longestEdge(own)) * MIN_HEIGHT) return Verdict.None;
  own.normal = normalize(normal);
  readTolerances(own, surface, triangle);
  return judge(wholeTriangle(scratch.polygons), scratch);
}

/** A polygon that meets too many prisms is halved, so that the time grows only in step with their number. */
function judge(polygon: Polygon, scratch: CompareScratch): Verdict {
  if (polygon.count < 3) return Verdict.None;
  const search = scratch.search;
  const found = findPrisms(search, scratch.other, polygon);
  if (found === Found.Cover) return emit(polygon, Verdict.Unchanged, scratch);
  if (found === Found.All) return subtract(polygon, 0, endOf(polygon), scratch);
  // Some of it is in a prism, so all of it nearly is.
  const isTiny = maxComponent(sub(search.max, search.min)) < search.own.depth / 4;
  if (isTiny) return emit(polygon, Verdict.Unchanged, scratch);

  const firstPiece = scratch.pieceCount;
  const plane = bisector(polygon, search.own);
  const front = judge(clip(polygon, plane, endOf(polygon)), scratch);
  const back = judge(clip(polygon, negate(plane), endOf(polygon)), scratch);
  return rejoin(polygon, front | back, firstPiece, scratch);
}

/** The plane halfway between the two points of a polygon that are farthest apart. */
function bisector(polygon: Polygon, own: Triangle): Vec {
  let span = zero();
  let middle = zero();
  for (let i = 1; i < polygon.count; i++) {
    const from = positionOf(own, pointOf(polygon, i));
    for (let j = 0; j < i; j++) {
      const to = positionOf(own, pointOf(polygon, j));
      if (dot(sub(to, from), sub(to, from)) <= dot(span, span)) continue;
      span = sub(to, from);
      middle = mix(from, to, 0.5);
    }
  }
  const normal = normalize(span);
  return vec(dot(sub(own.a, middle), normal), dot(sub(own.b, middle), normal), dot(sub(own.c, middle), normal));
}

/** Takes the listed prisms from `first` on out of a polygon. Whatever is left has changed. `top` is free stack. */
function subtract(polygon: Polygon, first: i32, top: usize, scratch: CompareScratch): Verdict {
  if (polygon.count < 3) return Verdict.None;
  const search = scratch.search;
  let index = first;
  let planes = APART;
  while (planes === APART && index < search.count) planes = cuttingPlanes(nth(search.prisms, index++), polygon);
  if (planes === 0) return emit(polygon, Verdict.Unchanged, scratch);
  if (planes === APART || top > scratch.polygons + POLYGON_BYTES) return emit(polygon, Verdict.Changed, scratch);

  const firstPiece = scratch.pieceCount;
  let verdict = Verdict.None;
  let inside = polygon;
  for (; planes !== 0 && inside.count >= 3; planes &= planes - 1) {
    const plane = planeOf(nth(search.prisms, index - 1), ctz(planes));
    const outside = clip(inside, plane, top);
    verdict |= subtract(outside, index, endOf(outside), scratch);
    inside = clip(inside, negate(plane), top);
    top = endOf(inside);
  }
  if (inside.count >= 3) verdict |= emit(inside, Verdict.Unchanged, scratch);
  return rejoin(polygon, verdict, firstPiece, scratch);
}

/** If a polygon's pieces all came out alike, it takes their place. */
function rejoin(polygon: Polygon, verdict: Verdict, firstPiece: i32, scratch: CompareScratch): Verdict {
  if (verdict === Verdict.Mixed || verdict === Verdict.None) return verdict;
  scratch.pieceCount = firstPiece;
  return emit(polygon, verdict, scratch);
}

/** Adds a polygon to the pieces, as a fan. Any that don't fit are going to be rejoined. */
function emit(polygon: Polygon, verdict: Verdict, scratch: CompareScratch): Verdict {
  const first = scratch.pieceCount;
  scratch.pieceCount += polygon.count - 2;
  for (let i = first; i < min(scratch.pieceCount, scratch.room); i++) {
    const piece = nth(scratch.pieces, i);
    piece.a = pointOf(polygon, 0);
    piece.b = pointOf(polygon, i - first + 1);
    piece.c = pointOf(polygon, i - first + 2);
    piece.verdict = verdict;
  }
  return verdict;
}
