import { addressOf, nth, strideOf } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  add,
  choose,
  div,
  gather,
  lower,
  mul,
  smallest,
  splat,
  sub,
  sum,
  upper,
  Vec,
  yzx,
  zero,
} from '../maths/vector';

/** The box round one triangle or instance. The spare lane of `min` says which. */
@unmanaged
export class Box {
  min: Vec;
  max: Vec;
}

/** A run of boxes, with its bounds and the bounds of its centres. Centres are kept doubled, as min + max. */
@unmanaged
export class Run {
  min: Vec;
  max: Vec;
  centerMin: Vec;
  centerMax: Vec;
  first: Box;
  count: i32;
}

@unmanaged
export class Bin {
  min: Vec;
  max: Vec;
  /** In the bins of the x axis: for each axis, the cost of everything from this bin on. */
  costOnward: Vec;
  count: i32;
}

const MOST_BINS = 16;
/** A row of bins for each axis, and three more for running totals. */
export const BIN_COUNT = MOST_BINS * 3 + 3;
/** Adding 2²³ to a small float leaves its nearest whole number in the low bits. */
const TO_INTEGER: f32 = 8388608;

export function halfArea(min: Vec, max: Vec): f32 {
  const size = sub(max, min);
  return sum(mul(size, yzx(size)));
}

export function measure(run: Run): void {
  let min = splat(FAR);
  let max = splat(-FAR);
  let centerMin = min;
  let centerMax = max;
  for (let i = 0; i < run.count; i++) {
    const box = nth(run.first, i);
    min = lower(min, box.min);
    max = upper(max, box.max);
    centerMin = lower(centerMin, add(box.min, box.max));
    centerMax = upper(centerMax, add(box.min, box.max));
  }
  run.min = min;
  run.max = max;
  run.centerMin = centerMin;
  run.centerMax = centerMax;
}

/** Cuts a run in the middle, wherever its boxes lie. This always makes progress, and so bounds a tree's depth. */
export function splitInHalf(run: Run, rest: Run): void {
  rest.count = run.count >> 1;
  run.count -= rest.count;
  rest.first = nth(run.first, run.count);
  measure(run);
  measure(rest);
}

/**
 * Cuts a run where the surface area heuristic expects rays to do least work, and moves one side to `rest` (Wald, "On
 * fast Construction of SAH-based Bounding Volume Hierarchies", 2007). A leaf costs the same full or not, so boxes are
 * counted in leaves of 2^`leafShift`.
 */
export function split(run: Run, rest: Run, leafShift: i32, bins: Bin): void {
  const binCount = min(MOST_BINS, (run.count >> 2) + 3);
  const spread = sub(run.centerMax, run.centerMin);
  const binsPerUnit = v128.and(div(splat(<f32>binCount - 0.52), spread), f32x4.gt(spread, splat(1e-30)));
  fillBins(run, binsPerUnit, bins, binCount);

  // Each lane follows one axis. Sweep down the bins for the cost above each cut, then up for the cost below it.
  const sides = nth(bins, MOST_BINS * 3);
  emptyBins(sides, 3);
  for (let i = binCount - 1; i > 0; i--) nth(bins, i).costOnward = absorb(sides, nth(bins, i), leafShift);
  emptyBins(sides, 3);
  let bestCost = splat(FAR);
  let bestCut = zero();
  for (let i = 1; i < binCount; i++) {
    const cost = add(absorb(sides, nth(bins, i - 1), leafShift), nth(bins, i).costOnward);
    // A cut with an empty side costs NaN, which is never less.
    bestCut = choose(f32x4.lt(cost, bestCost), splat(<f32>i), bestCut);
    bestCost = lower(bestCost, cost);
  }

  const cheapest = smallest(bestCost);
  if (cheapest < FAR)
    partition(run, rest, binsPerUnit, ctz(i32x4.bitmask(f32x4.eq(bestCost, splat(cheapest)))), bestCut);
  else splitInHalf(run, rest);
}

function emptyBins(bins: Bin, count: i32): void {
  for (let i = 0; i < count; i++) {
    const bin = nth(bins, i);
    bin.min = splat(Infinity);
    bin.max = splat(-Infinity);
    bin.count = 0;
  }
}

function grow(bin: Bin, min: Vec, max: Vec, count: i32): void {
  bin.min = lower(min, bin.min);
  bin.max = upper(max, bin.max);
  bin.count += count;
}

/** A centre's bin on each axis, plus TO_INTEGER. */
function binOf(center: Vec, centerMin: Vec, binsPerUnit: Vec): Vec {
  return add(mul(sub(center, centerMin), binsPerUnit), splat(TO_INTEGER));
}

function fillBins(run: Run, binsPerUnit: Vec, bins: Bin, binCount: i32): void {
  const yBins = nth(bins, MOST_BINS);
  const zBins = nth(yBins, MOST_BINS);
  emptyBins(bins, binCount);
  emptyBins(yBins, binCount);
  emptyBins(zBins, binCount);
  const centerMin = run.centerMin;
  const end = nth(run.first, run.count);
  for (let box = run.first; box !== end; box = nth(box, 1)) {
    const min = box.min;
    const max = box.max;
    const index = binOf(add(min, max), centerMin, binsPerUnit);
    grow(nth(bins, i16x8.extract_lane_u(index, 0)), min, max, 1);
    grow(nth(yBins, i16x8.extract_lane_u(index, 2)), min, max, 1);
    grow(nth(zBins, i16x8.extract_lane_u(index, 4)), min, max, 1);
  }
}

function absorbAxis(side: Bin, bin: Bin, leafShift: i32): Vec {
  grow(side, bin.min, bin.max, bin.count);
  return splat(halfArea(side.min, side.max) * <f32>(((side.count - 1) >> leafShift) + 1));
}

/** Adds one bin of each axis to that axis's side, and gives the three sides' costs. */
function absorb(sides: Bin, bin: Bin, leafShift: i32): Vec {
  return gather(
    absorbAxis(sides, bin, leafShift),
    absorbAxis(nth(sides, 1), nth(bin, MOST_BINS), leafShift),
    absorbAxis(nth(sides, 2), nth(bin, MOST_BINS * 2), leafShift),
  );
}

/** Moves the boxes below the cut to the front. It has no branch, since which side a box is on can't be predicted. */
function partition(run: Run, rest: Run, binsPerUnit: Vec, axis: i32, cut: Vec): void {
  const centerMin = run.centerMin;
  const firstAbove = add(cut, splat(TO_INTEGER));
  const end = nth(run.first, run.count);
  let boundary = run.first;
  for (let box = run.first; box !== end; box = nth(box, 1)) {
    const min = box.min;
    const max = box.max;
    const below = i32x4.bitmask(f32x4.lt(binOf(add(min, max), centerMin, binsPerUnit), firstAbove));
    box.min = boundary.min;
    box.max = boundary.max;
    boundary.min = min;
    boundary.max = max;
    boundary = nth(boundary, (below >> axis) & 1);
  }
  rest.first = boundary;
  rest.count = <i32>((addressOf(end) - addressOf(boundary)) / strideOf<Box>());
  run.count -= rest.count;
  measure(run);
  measure(rest);
}
