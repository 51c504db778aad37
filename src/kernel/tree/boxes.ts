import { exists, nth } from '../maths/memory';
import { least, most, ROUNDING, saturate } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  cross,
  exactCross4,
  largest,
  lower,
  mix,
  splat,
  splatLane,
  sub,
  sum,
  upper,
  Vec,
  xOf,
  yzx,
} from '../maths/vector';
import { cornerOf } from '../world';
import { Tree } from './build';
import { Box, halfArea } from './split';

// A tree is built over boxes, and knows nothing else of what they hold.

/** Makes an index read as an ordinary float in a box's spare lane: arithmetic on denormal floats is slow. */
const INDEX_TAG = 0x40000000;

export function indexOf(box: Box): i32 {
  return i32x4.extract_lane(box.min, 3) ^ INDEX_TAG;
}

function setBox(box: Box, index: i32, min: Vec, max: Vec): void {
  // A ray that runs exactly along a face of the box must count as inside.
  const margin = along(splat(1e-12), upper(absolute(min), absolute(max)), ROUNDING * 2);
  box.min = i32x4.replace_lane(sub(min, margin), 3, index | INDEX_TAG);
  box.max = add(max, margin);
}

/** No ray can hit a triangle with no area, so its box is made a point, which keeps it out of their way. */
function hasArea(a: Vec, b: Vec, c: Vec): bool {
  const ab = sub(b, a);
  const ac = sub(c, a);
  return sum(absolute(exactCross4(ab, yzx(ab), ac, yzx(ac)))) > 0;
}

/** Makes a box for each instance or triangle, and counts the boxes that slicing would give. */
export function makeBoxes(tree: Tree): void {
  const geometry = tree.geometry;
  let extra: f32 = 0;
  for (let i = 0; i < tree.count; i++) {
    if (exists(geometry)) {
      const a = cornerOf(geometry, i, 0);
      const b = cornerOf(geometry, i, 1);
      const c = cornerOf(geometry, i, 2);
      if (hasArea(a, b, c)) setBox(nth(tree.boxes, i), i, lower(lower(a, b), c), upper(upper(a, b), c));
      else setBox(nth(tree.boxes, i), i, a, a);
      extra += slicesWanted(a, b, c) - 1;
    } else {
      const instance = nth(tree.instances, i);
      const reach = along(instance.reach, add(instance.reach, absolute(instance.position)), ROUNDING * 4);
      setBox(nth(tree.boxes, i), i, sub(instance.position, reach), add(instance.position, reach));
    }
  }
  tree.extraBoxes = extra;
}

/** No slice is shorter than this, in a mesh that is about 2 across. */
const SHORTEST_SLICE: f32 = 0.02;

/**
 * A long thin triangle that lies aslant fills little of its box, and every ray through the box must test it. Several
 * small boxes along it serve better (Ernst and Greiner, "Early Split Clipping for Bounding Volume Hierarchies", 2007).
 */
function slicesWanted(a: Vec, b: Vec, c: Vec): f32 {
  const min = lower(lower(a, b), c);
  const max = upper(upper(a, b), c);
  const mostSlices = largest(sub(max, min)) / SHORTEST_SLICE;
  const area = sum(absolute(cross(sub(b, a), sub(c, a))));
  if (mostSlices < 2 || area === 0) return 1;
  return most(1, floor<f32>(least(mostSlices, halfArea(min, max) / (area * 2))));
}

/** Makes the boxes again, with `tree.sliceShare` of the extra ones wanted, up to `tree.extraBoxes` of them. */
export function sliceBoxes(tree: Tree): void {
  let count = 0;
  let spare = <i32>tree.extraBoxes;
  for (let i = 0; i < tree.count; i++) {
    const a = cornerOf(tree.geometry, i, 0);
    const b = cornerOf(tree.geometry, i, 1);
    const c = cornerOf(tree.geometry, i, 2);
    const slices = min(<i32>((slicesWanted(a, b, c) - 1) * tree.sliceShare), spare) + 1;
    if (hasArea(a, b, c)) sliceTriangle(nth(tree.boxes, count), i, a, b, c, slices);
    else setBox(nth(tree.boxes, count), i, a, a);
    spare -= slices - 1;
    count += slices;
  }
  tree.count = count;
}

/** The point of an edge that is nearest to a plane across one axis. */
function edgeAt(from: Vec, to: Vec, axis: i32, plane: f32): Vec {
  const start = xOf(splatLane(from, axis));
  return mix(from, to, saturate((plane - start) / (xOf(splatLane(to, axis)) - start)));
}

/** Grows a box by the part of an edge that lies between two planes. */
function addEdge(box: Box, from: Vec, to: Vec, axis: i32, low: f32, high: f32): void {
  if (xOf(splatLane(upper(from, to), axis)) < low || xOf(splatLane(lower(from, to), axis)) > high) return;
  const first = edgeAt(from, to, axis, low);
  const last = edgeAt(to, from, axis, high);
  box.min = lower(box.min, lower(first, last));
  box.max = upper(box.max, upper(first, last));
}

function sliceTriangle(boxes: Box, index: i32, a: Vec, b: Vec, c: Vec, slices: i32): void {
  const min = lower(lower(a, b), c);
  const max = upper(upper(a, b), c);
  const size = sub(max, min);
  const axis = ctz(i32x4.bitmask(f32x4.eq(size, splat(largest(size)))));
  const step = largest(size) / <f32>slices;
  // The slices overlap by more than the rounding in cutting them.
  const overlap = largest(upper(absolute(min), absolute(max))) * ROUNDING * 8;
  for (let i = 0; i < slices; i++) {
    const box = nth(boxes, i);
    const low = xOf(splatLane(min, axis)) + step * <f32>i - overlap;
    const high = low + step + overlap * 2;
    box.min = max;
    box.max = min;
    addEdge(box, a, b, axis, low, high);
    addEdge(box, b, c, axis, low, high);
    addEdge(box, c, a, axis, low, high);
    setBox(box, index, upper(min, sub(box.min, splat(overlap))), lower(max, add(box.max, splat(overlap))));
  }
}
