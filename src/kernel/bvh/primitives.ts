import { exists, nth } from '../maths/memory';
import { maxf, minf, ROUNDING, saturate } from '../maths/scalar';
import {
  absolute,
  add,
  along,
  cross,
  exactCross4,
  max4,
  maxComponent,
  min4,
  mix,
  splat,
  splatLane,
  sub,
  sum,
  Vec,
  xOf,
  yzx,
} from '../maths/vector';
import { Bvh } from './bvh';
import { cornerOf } from './instance';
import { Box, halfArea } from './sah';

// A BVH is built over boxes, and knows nothing else of what they hold.

/** Makes an index read as an ordinary float in a box's spare lane: arithmetic on denormal floats is slow. */
const INDEX_TAG = 0x40000000;

export function indexOf(box: Box): i32 {
  return i32x4.extract_lane(box.min, 3) ^ INDEX_TAG;
}

export function setBox(box: Box, index: i32, min: Vec, max: Vec): void {
  // A ray that runs exactly along a face of the box must count as inside.
  const margin = along(splat(1e-12), max4(absolute(min), absolute(max)), ROUNDING * 2);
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
export function makeBoxes(bvh: Bvh): void {
  const geometry = bvh.geometry;
  let extra: f32 = 0;
  for (let i = 0; i < bvh.count; i++) {
    if (exists(geometry)) {
      const a = cornerOf(geometry, i, 0);
      const b = cornerOf(geometry, i, 1);
      const c = cornerOf(geometry, i, 2);
      if (hasArea(a, b, c)) setBox(nth(bvh.boxes, i), i, min4(min4(a, b), c), max4(max4(a, b), c));
      else setBox(nth(bvh.boxes, i), i, a, a);
      extra += slicesWanted(a, b, c) - 1;
    } else {
      const instance = nth(bvh.instances, i);
      const halfExtent = along(
        instance.halfExtent,
        add(instance.halfExtent, absolute(instance.position)),
        ROUNDING * 4,
      );
      setBox(nth(bvh.boxes, i), i, sub(instance.position, halfExtent), add(instance.position, halfExtent));
    }
  }
  bvh.extraBoxes = extra;
}

/** No slice is shorter than this, in a mesh that is about 2 across. */
const SHORTEST_SLICE: f32 = 0.02;

/**
 * A long thin triangle that lies aslant fills little of its box, and every ray through the box must test it. Several
 * small boxes along it serve better (Ernst and Greiner, "Early Split Clipping for Bounding Volume Hierarchies", 2007).
 */
function slicesWanted(a: Vec, b: Vec, c: Vec): f32 {
  const min = min4(min4(a, b), c);
  const max = max4(max4(a, b), c);
  const maxSlices = maxComponent(sub(max, min)) / SHORTEST_SLICE;
  const area = sum(absolute(cross(sub(b, a), sub(c, a))));
  if (maxSlices < 2 || area === 0) return 1;
  return maxf(1, floor<f32>(minf(maxSlices, halfArea(min, max) / (area * 2))));
}

/** Makes the boxes again, with `bvh.sliceShare` of the extra ones wanted, up to `bvh.extraBoxes` of them. */
export function sliceBoxes(bvh: Bvh): void {
  let count = 0;
  let spare = <i32>bvh.extraBoxes;
  for (let i = 0; i < bvh.count; i++) {
    const a = cornerOf(bvh.geometry, i, 0);
    const b = cornerOf(bvh.geometry, i, 1);
    const c = cornerOf(bvh.geometry, i, 2);
    const slices = min(<i32>((slicesWanted(a, b, c) - 1) * bvh.sliceShare), spare) + 1;
    if (hasArea(a, b, c)) sliceTriangle(nth(bvh.boxes, count), i, a, b, c, slices);
    else setBox(nth(bvh.boxes, count), i, a, a);
    spare -= slices - 1;
    count += slices;
  }
  bvh.count = count;
}

/** The point of an edge that is nearest to a plane across one axis. */
function edgeAt(from: Vec, to: Vec, axis: i32, plane: f32): Vec {
  const start = xOf(splatLane(from, axis));
  return mix(from, to, saturate((plane - start) / (xOf(splatLane(to, axis)) - start)));
}

/** Grows a box by the part of an edge that lies between two planes. */
function addEdge(box: Box, from: Vec, to: Vec, axis: i32, low: f32, high: f32): void {
  if (xOf(splatLane(max4(from, to), axis)) < low || xOf(splatLane(min4(from, to), axis)) > high) return;
  const first = edgeAt(from, to, axis, low);
  const last = edgeAt(to, from, axis, high);
  box.min = min4(box.min, min4(first, last));
  box.max = max4(box.max, max4(first, last));
}

function sliceTriangle(boxes: Box, index: i32, a: Vec, b: Vec, c: Vec, slices: i32): void {
  const min = min4(min4(a, b), c);
  const max = max4(max4(a, b), c);
  const size = sub(max, min);
  const axis = ctz(i32x4.bitmask(f32x4.eq(size, splat(maxComponent(size)))));
  const step = maxComponent(size) / <f32>slices;
  // The slices overlap by more than the rounding in cutting them.
  const overlap = maxComponent(max4(absolute(min), absolute(max))) * ROUNDING * 8;
  for (let i = 0; i < slices; i++) {
    const box = nth(boxes, i);
    const low = xOf(splatLane(min, axis)) + step * <f32>i - overlap;
    const high = low + step + overlap * 2;
    box.min = max;
    box.max = min;
    addEdge(box, a, b, axis, low, high);
    addEdge(box, b, c, axis, low, high);
    addEdge(box, c, a, axis, low, high);
    setBox(box, index, max4(min, sub(box.min, splat(overlap))), min4(max, add(box.max, splat(overlap))));
  }
}
