import { Instance } from '../bvh/instance';
import { Child } from '../bvh/node';
import { field, indexIn, nth, write } from '../maths/memory';
import { FAR } from '../maths/scalar';
import {
  absolute,
  add,
  choose,
  dot4,
  highHalf,
  length,
  splat,
  Vec,
  withW,
  xLanes,
  yLanes,
  zero,
  zLanes,
} from '../maths/vector';
import { Face, triangleOf } from '../surface/hit';
import { Trait } from '../surface/material';
import { aim, faceOf, instanceOf, QUADS, Quad } from './packet';
import { tracePacket } from './packet-traverse';
import { setFilter } from './query';
import { TraceScratch } from './scratch';
import { join, queryOf, STREAM_SIZE, Stream, walkerAt, walkStream } from './stream';

/** Rays from `RayCaster`, in the scene's own units. The kernel's world is (point − center) × scale. */
@unmanaged
export class CastJob {
  centerX: f64;
  centerY: f64;
  centerZ: f64;
  scale: f64;
  root: Child;
  instances: Instance;
  /** Six numbers a ray: doubles, or else floats. */
  rays: usize;
  raysAreDoubles: bool;
  count: i32;
  /** Rays are taken in 4×4 blocks, as if they were an image this wide. */
  rowLength: i32;
  distances: usize;
  triangles: usize;
  objects: usize;
}

/** The world is about 1 across. From farther than this, a ray is first moved closer, in doubles, to keep its aim. */
const DISTANT: f64 = 64;

function demote(xy: v128, zw: v128): Vec {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(xy), f32x4.demote_f64x2_zero(zw), 0, 2);
}

/** Two of the rays' numbers, as doubles. */
function pairAt(job: CastJob, index: i32): v128 {
  if (job.raysAreDoubles) return v128.load(job.rays + <usize>index * sizeof<f64>());
  return f64x2.promote_low_f32x4(v128.load64_zero(job.rays + <usize>index * sizeof<f32>()));
}

/** Three of them as floats, and a fourth that means nothing. */
function vectorAt(job: CastJob, index: i32): Vec {
  if (job.raysAreDoubles) return demote(pairAt(job, index), pairAt(job, index + 2));
  return v128.load(job.rays + <usize>index * sizeof<f32>());
}

function toKernel(job: CastJob, pair: v128, center: usize): v128 {
  return f64x2.mul(f64x2.sub(pair, v128.load(field(job, center))), f64x2.splat(job.scale));
}

function originXY(job: CastJob, ray: i32): v128 {
  return toKernel(job, pairAt(job, ray * 6), offsetof<CastJob>('centerX'));
}

/** In the first lane. */
function originZ(job: CastJob, ray: i32): v128 {
  return toKernel(job, pairAt(job, ray * 6 + 2), offsetof<CastJob>('centerZ'));
}

function dotOfPairs(aXY: v128, aZ: v128, bXY: v128, bZ: v128): f64 {
  const xy = f64x2.mul(aXY, bXY);
  return f64x2.extract_lane(xy, 0) + f64x2.extract_lane(xy, 1) + f64x2.extract_lane(f64x2.mul(aZ, bZ), 0);
}

function reportObject(job: CastJob, ray: i32, face: Face, instance: Instance): void {
  write<i32>(job.triangles, ray, face ? triangleOf(face) : -1);
  write<i32>(job.objects, ray, face ? indexIn(job.instances, instance) : -1);
}

/** A ray with no direction, or with a number that isn't finite, hits nothing. */
function castInStream(job: CastJob, ray: i32, scratch: TraceScratch): void {
  let fromXY = originXY(job, ray);
  let fromZ = originZ(job, ray);
  let towardXY = pairAt(job, ray * 6 + 3);
  let towardZ = pairAt(job, ray * 6 + 5);
  const toUnit = f64x2.splat(1 / sqrt(dotOfPairs(towardXY, towardZ, towardXY, towardZ)));
  towardXY = f64x2.mul(towardXY, toUnit);
  towardZ = f64x2.mul(towardZ, toUnit);
  let headStart: f64 = 0;
  if (dotOfPairs(fromXY, fromZ, fromXY, fromZ) > DISTANT * DISTANT) {
    headStart = max(0, -dotOfPairs(fromXY, fromZ, towardXY, towardZ) - 4);
    fromXY = f64x2.add(fromXY, f64x2.mul(towardXY, f64x2.splat(headStart)));
    fromZ = f64x2.add(fromZ, f64x2.mul(towardZ, f64x2.splat(headStart)));
  }
  const origin = withW(demote(fromXY, fromZ), 0);
  const direction = withW(demote(towardXY, towardZ), 0);
  const isSound = i32x4.all_true(f32x4.lt(add(absolute(origin), absolute(direction)), splat(1e6)));
  const walker = join(scratch.stream, isSound ? job.root : 0, origin, direction);
  walker.index = ray;
  walker.headStart = headStart;
  if (scratch.stream.count === STREAM_SIZE) finishStream(job, scratch.stream);
}

function finishStream(job: CastJob, stream: Stream): void {
  walkStream(stream);
  for (let i = 0; i < stream.count; i++) {
    const walker = walkerAt(stream, i);
    const hit = queryOf(walker);
    write<f64>(job.distances, walker.index, hit.face ? (walker.headStart + hit.distance) / job.scale : Infinity);
    reportObject(job, walker.index, hit.face, hit.instance);
  }
  stream.count = 0;
}

/** Whether four rays in a row all start where ray `model` does. */
function shareOrigin(job: CastJob, model: i32, first: i32): bool {
  const xy = pairAt(job, model * 6);
  const yz = pairAt(job, model * 6 + 1);
  let same = i32x4.splat(-1);
  for (let ray = first; ray < first + 4; ray++) {
    same = v128.and(same, v128.and(f64x2.eq(xy, pairAt(job, ray * 6)), f64x2.eq(yz, pairAt(job, ray * 6 + 1))));
  }
  return i32x4.all_true(same);
}

/** Gives a quad the unit directions of four rays in a row, unless float32 can't hold their lengths. */
function aimQuad(job: CastJob, first: i32, quad: Quad): bool {
  const a = vectorAt(job, first * 6 + 3);
  const b = vectorAt(job, first * 6 + 9);
  const c = vectorAt(job, first * 6 + 15);
  const d = vectorAt(job, first * 6 + 21);
  const x = xLanes(a, b, c, d);
  const y = yLanes(a, b, c, d);
  const z = zLanes(a, b, c, d);
  const lengthSquared = dot4(x, y, z, x, y, z);
  aim(quad, x, y, z);
  return i32x4.all_true(v128.and(f32x4.gt(lengthSquared, splat(1e-30)), f32x4.lt(lengthSquared, splat(1e30))));
}

function castAsPacket(job: CastJob, corner: i32, scratch: TraceScratch): bool {
  const packet = scratch.packet;
  for (let row = 0; row < QUADS; row++) {
    const first = corner + row * job.rowLength;
    if (!shareOrigin(job, corner, first) || !aimQuad(job, first, nth(packet, row))) return false;
  }
  const origin = withW(demote(originXY(job, corner), originZ(job, corner)), 0);
  if (!(length(origin) < <f32>DISTANT)) return false;
  setFilter(scratch.query, Trait.Masked, Trait.Masked, false);
  tracePacket(job.root, origin, FAR, false, packet, scratch.query, scratch.stack);

  const unitLength = f64x2.splat(1 / job.scale);
  for (let row = 0; row < QUADS; row++) {
    const first = corner + row * job.rowLength;
    const quad = nth(packet, row);
    const distance = choose(i32x4.eq(quad.face, zero()), splat(Infinity), quad.distance);
    const distances = job.distances + <usize>first * sizeof<f64>();
    write<v128>(distances, 0, f64x2.mul(f64x2.promote_low_f32x4(distance), unitLength));
    write<v128>(distances, 1, f64x2.mul(f64x2.promote_low_f32x4(highHalf(distance)), unitLength));
    for (let lane = 0; lane < 4; lane++) reportObject(job, first + lane, faceOf(quad, lane), instanceOf(quad, lane));
  }
  return true;
}

/** Casts four rows of rays. */
export function castRows(job: CastJob, band: i32, scratch: TraceScratch): void {
  const rowLength = job.rowLength;
  for (let column = 0; column < rowLength; column += 4) {
    const corner = band * 4 * rowLength + column;
    const columns = min(4, rowLength - column);
    if (columns === 4 && corner + 3 * rowLength + 3 < job.count && castAsPacket(job, corner, scratch)) continue;
    for (let first = corner; first < corner + 4 * rowLength; first += rowLength) {
      for (let ray = first; ray < min(first + columns, job.count); ray++) castInStream(job, ray, scratch);
    }
  }
  finishStream(job, scratch.stream);
}
