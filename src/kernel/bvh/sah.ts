import { addressOf, field, nth, strideOf } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  add,
  choose,
  div,
  max4,
  maxComponent,
  min4,
  minComponent,
  mul,
  splat,
  sub,
  sum,
  Vec,
  xLanes,
  yLanes,
  yzx,
  zero,
  zLanes,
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
  /** The size of its largest box on each axis. */
  boxSize: Vec;
  first: Box;
  count: i32;
}

@unmanaged
export class Bin {
  min: Vec;
  max: Vec;
  /** In the bins of the x axis: for each axis, the cost of all the bins up to this one, and of all from it on. */
  costUpTo: Vec;
  costOnward: Vec;
  count: i32;
}

const MAX_BINS = 16;
/** A row of bins for each axis. */
export const BIN_COUNT = MAX_BINS * 3;
/** Where all the boxes are small, this many of them show where to cut as well as all would. */
const SAMPLE_SIZE = 160;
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
  let boxSize = zero();
  const end = nth(run.first, run.count);
  for (let box = run.first; box !== end; box = nth(box, 1)) {
    const boxMin = box.min;
    const boxMax = box.max;
    min = min4(min, boxMin);
    max = max4(max, boxMax);
    centerMin = min4(centerMin, add(boxMin, boxMax));
    centerMax = max4(centerMax, add(boxMin, boxMax));
    boxSize = max4(boxSize, sub(boxMax, boxMin));
  }
  run.min = min;
  run.max = max;
  run.centerMin = centerMin;
  run.centerMax = centerMax;
  run.boxSize = boxSize;
}

/** Cuts a run in the middle, wherever its boxes lie. This always makes progress, and so bounds a BVH's depth. */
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
  const binCount = min(MAX_BINS, (run.count >> 2) + 3);
  const spread = sub(run.centerMax, run.centerMin);
  const binsPerUnit = v128.and(div(splat(<f32>binCount - 0.52), spread), f32x4.gt(spread, splat(1e-30)));
  const isFine = maxComponent(run.boxSize) * 10 < maxComponent(spread);
  fillBins(run, isFine ? max(1, run.count / SAMPLE_SIZE) : 1, binsPerUnit, bins, binCount);
  sweep(bins, 1, binCount - 1, leafShift, offsetof<Bin>('costUpTo'));
  sweep(nth(bins, binCount - 1), -1, binCount - 1, leafShift, offsetof<Bin>('costOnward'));

  // Each lane follows one axis.
  let bestCost = splat(FAR);
  let bestCut = zero();
  for (let i = 1; i < binCount; i++) {
    const cost = add(nth(bins, i - 1).costUpTo, nth(bins, i).costOnward);
    // A cut with an empty side costs NaN, which is never less.
    bestCut = choose(f32x4.lt(cost, bestCost), splat(<f32>i), bestCut);
    bestCost = min4(bestCost, cost);
  }

  const cheapest = minComponent(bestCost);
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

function grow(bin: Bin, min: Vec, max: Vec): void {
  bin.min = min4(min, bin.min);
  bin.max = max4(max, bin.max);
  bin.count++;
}

/** A centre's bin on each axis, plus TO_INTEGER. */
function binOf(center: Vec, centerMin: Vec, binsPerUnit: Vec): Vec {
  return add(mul(sub(center, centerMin), binsPerUnit), splat(TO_INTEGER));
}

/** Sorts every `step`th box into a bin on each axis. */
function fillBins(run: Run, step: i32, binsPerUnit: Vec, bins: Bin, binCount: i32): void {
  const yBins = nth(bins, MAX_BINS);
  const zBins = nth(yBins, MAX_BINS);
  emptyBins(bins, binCount);
  emptyBins(yBins, binCount);
  emptyBins(zBins, binCount);
  const centerMin = run.centerMin;
  const end = addressOf(nth(run.first, run.count));
  for (let box = run.first; addressOf(box) < end; box = nth(box, step)) {
    const min = box.min;
    const max = box.max;
    const index = binOf(add(min, max), centerMin, binsPerUnit);
    grow(nth(bins, i16x8.extract_lane_u(index, 0)), min, max);
    grow(nth(yBins, i16x8.extract_lane_u(index, 2)), min, max);
    grow(nth(zBins, i16x8.extract_lane_u(index, 4)), min, max);
  }
}

/** Gathers `count` bins one by one, on all three axes, and leaves in each the cost of all so far: area × leaves. */
function sweep(first: Bin, step: i32, count: i32, leafShift: i32, costField: usize): void {
  let minOnX = splat(Infinity);
  let minOnY = minOnX;
  let minOnZ = minOnX;
  let maxOnX = splat(-Infinity);
  let maxOnY = maxOnX;
  let maxOnZ = maxOnX;
  let boxes = i32x4.splat((1 << leafShift) - 1);
  for (let onX = first; count > 0; count--, onX = nth(onX, step)) {
    const onY = nth(onX, MAX_BINS);
    const onZ = nth(onY, MAX_BINS);
    minOnX = min4(minOnX, onX.min);
    minOnY = min4(minOnY, onY.min);
    minOnZ = min4(minOnZ, onZ.min);
    maxOnX = max4(maxOnX, onX.max);
    maxOnY = max4(maxOnY, onY.max);
    maxOnZ = max4(maxOnZ, onZ.max);
    boxes = i32x4.add(
      boxes,
      i32x4.replace_lane(i32x4.replace_lane(i32x4.splat(onX.count), 1, onY.count), 2, onZ.count),
    );
    const a = sub(maxOnX, minOnX);
    const b = sub(maxOnY, minOnY);
    const c = sub(maxOnZ, minOnZ);
    const width = xLanes(a, b, c, c);
    const height = yLanes(a, b, c, c);
    const area = add(mul(width, height), mul(add(width, height), zLanes(a, b, c, c)));
    v128.store(field(onX, costField), mul(area, f32x4.convert_i32x4_s(i32x4.shr_s(boxes, leafShift))));
  }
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
