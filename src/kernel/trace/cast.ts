import { addressOf, field, nth, read, strideOf, write, writeLanes } from '../maths/memory';
import { FAR } from '../maths/scalar';
import { absolute, div, largest, normalize, splat, Vec } from '../maths/vector';
import { Thread } from '../thread';
import { Child } from '../tree/node';
import { Instance } from '../world';
import { Hit, triangleOf } from './hit';
import { PACKET_SIZE, Quad, readHit } from './packet';
import { tracePacket } from './packet-traverse';
import { trace } from './traverse';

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

function numberAt(job: CastJob, index: i32): f64 {
  return job.raysAreDoubles ? read<f64>(job.rays, index) : <f64>read<f32>(job.rays, index);
}

function demote(x: f64, y: f64, z: f64): Vec {
  const xy = f32x4.demote_f64x2_zero(f64x2.replace_lane(f64x2.splat(x), 1, y));
  return f32x4.replace_lane(xy, 2, <f32>z);
}

function sameOrigin(job: CastJob, a: i32, b: i32): bool {
  const size: usize = job.raysAreDoubles ? 8 : 4;
  const first = job.rays + <usize>a * size * 6;
  const second = job.rays + <usize>b * size * 6;
  return (
    load<u64>(first) === load<u64>(second) &&
    load<u64>(first + size) === load<u64>(second + size) &&
    load<u64>(first + size * 3 - 8) === load<u64>(second + size * 3 - 8)
  );
}

function report(job: CastJob, ray: i32, hit: Hit, headStart: f64): void {
  const object = <i32>((addressOf(hit.instance) - addressOf(job.instances)) / strideOf<Instance>());
  write<f64>(job.distances, ray, hit.face ? (headStart + hit.distance) / job.scale : Infinity);
  write<i32>(job.triangles, ray, hit.face ? triangleOf(hit.face) : -1);
  write<i32>(job.objects, ray, hit.face ? object : -1);
}

function directionAt(job: CastJob, ray: i32): Vec {
  const direction = demote(numberAt(job, ray * 6 + 3), numberAt(job, ray * 6 + 4), numberAt(job, ray * 6 + 5));
  return normalize(div(direction, splat(largest(absolute(direction)))));
}

/** A ray with no direction, or with a number that isn't finite, hits nothing. */
export function castOne(job: CastJob, ray: i32, thread: Thread): void {
  let x = (numberAt(job, ray * 6) - job.centerX) * job.scale;
  let y = (numberAt(job, ray * 6 + 1) - job.centerY) * job.scale;
  let z = (numberAt(job, ray * 6 + 2) - job.centerZ) * job.scale;
  let headStart: f64 = 0;
  if (abs(x) + abs(y) + abs(z) > DISTANT) {
    const towardX = numberAt(job, ray * 6 + 3);
    const towardY = numberAt(job, ray * 6 + 4);
    const towardZ = numberAt(job, ray * 6 + 5);
    const size = sqrt(towardX * towardX + towardY * towardY + towardZ * towardZ);
    headStart = max(0, -(x * towardX + y * towardY + z * towardZ) / size - 4);
    x += (towardX * headStart) / size;
    y += (towardY * headStart) / size;
    z += (towardZ * headStart) / size;
  }
  const origin = demote(x, y, z);
  const direction = directionAt(job, ray);
  trace(isSound(origin, direction) ? job.root : 0, origin, direction, FAR, false, thread.hit, thread.stack);
  report(job, ray, thread.hit, headStart);
}

function isSound(origin: Vec, direction: Vec): bool {
  return i32x4.all_true(f32x4.lt(f32x4.add(absolute(origin), absolute(direction)), splat(1e6)));
}

function rayInBlock(job: CastJob, corner: i32, index: i32): i32 {
  return corner + (index >> 2) * job.rowLength + (index & 3);
}

function castAsPacket(job: CastJob, corner: i32, thread: Thread): bool {
  const origin = demote(
    (numberAt(job, corner * 6) - job.centerX) * job.scale,
    (numberAt(job, corner * 6 + 1) - job.centerY) * job.scale,
    (numberAt(job, corner * 6 + 2) - job.centerZ) * job.scale,
  );
  if (!(largest(absolute(origin)) < <f32>DISTANT)) return false;
  for (let i = 0; i < PACKET_SIZE; i++) {
    const ray = rayInBlock(job, corner, i);
    if (!sameOrigin(job, corner, ray)) return false;
    const direction = directionAt(job, ray);
    if (!isSound(origin, direction)) return false;
    writeLanes(field(nth(thread.packet, i >> 2), offsetof<Quad>('x')), i & 3, direction);
  }
  tracePacket(job.root, origin, thread);
  for (let i = 0; i < PACKET_SIZE; i++) {
    readHit(thread.packet, i, thread.hit);
    report(job, rayInBlock(job, corner, i), thread.hit, 0);
  }
  return true;
}

/** Casts four rows of rays. */
export function castRows(job: CastJob, band: i32, thread: Thread): void {
  const rowLength = job.rowLength;
  for (let column = 0; column < rowLength; column += 4) {
    const corner = band * 4 * rowLength + column;
    const isWhole = column + 4 <= rowLength && rayInBlock(job, corner, PACKET_SIZE - 1) < job.count;
    if (isWhole && castAsPacket(job, corner, thread)) continue;
    for (let i = 0; i < PACKET_SIZE; i++) {
      const ray = rayInBlock(job, corner, i);
      if (column + (i & 3) < rowLength && ray < job.count) castOne(job, ray, thread);
    }
  }
}
