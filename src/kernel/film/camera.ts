import { field, nth, read, write, writeLanes } from '../maths/memory';
import { onDisc } from '../maths/random';
import { FAR } from '../maths/scalar';
import {
  add,
  along,
  dot,
  Four,
  mul,
  normalize,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  vec4,
  xOf,
  yOf,
} from '../maths/vector';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { aim, allHaveHit, PACKET_SIZE, QUADS, Quad, writeHit } from '../trace/packet';
import { Query, tracePacket } from '../trace/packet-traverse';
import { trace } from '../trace/traverse';

/** The point (x, y) of the film, in pixels, lies at corner + across x + down y from the camera. */
@unmanaged
export class Camera {
  position: Vec;
  right: Vec;
  up: Vec;
  forward: Vec;
  corner: Vec;
  across: Vec;
  down: Vec;
  /** A pixel's ray is pixelSize + pixelAngle × distance wide. */
  pixelSize: f32;
  pixelAngle: f32;
  lensRadius: f32;
  focusDistance: f32;
  /** The kernel's unit of length, in the scene's units. */
  unitLength: f32;
  isOrthographic: bool;
}

/** Up to 16 points of the film, to be traced together. Each field is an array. */
@unmanaged
export class Batch {
  x: usize;
  y: usize;
  /** Two random numbers each, for the point on the lens. */
  lens: usize;
  /** Filled in by `shoot`, if the rays don't all start at the camera. */
  origins: usize;
  /** For the caller's use: which pixel and which of its samples each point is. */
  pixels: usize;
  samples: usize;
}

export function isPinhole(camera: Camera): bool {
  return !camera.isOrthographic && camera.lensRadius === 0;
}

/** Fills the batch with a 4×4 grid of points, `step` apart. */
export function aimGrid(batch: Batch, left: f32, top: f32, step: f32): void {
  const columns = along(splat(left), f32x4(0, 1, 2, 3), step);
  for (let row = 0; row < QUADS; row++) {
    write<Four>(batch.x, row, columns);
    write<Four>(batch.y, row, splat(top + <f32>row * step));
  }
}

/** A normal in the camera's axes, with a depth in the scene's units. */
export function geometryInView(camera: Camera, normal: Vec, depth: f32): Vec {
  return vec4(
    dot(normal, camera.right),
    dot(normal, camera.up),
    -dot(normal, camera.forward),
    depth * camera.unitLength,
  );
}

export function widthAt(camera: Camera, distance: f32): f32 {
  return camera.pixelSize + distance * camera.pixelAngle;
}

export function originOf(camera: Camera, batch: Batch, ray: i32): Vec {
  return isPinhole(camera) ? camera.position : read<Vec>(batch.origins, ray);
}

/** Traces the first `count` points of the thread's batch, and leaves their directions and hits in its packet. */
export function shoot(stage: Stage, count: i32, thread: Thread): void {
  const camera = stage.camera;
  if (!isPinhole(camera)) {
    for (let ray = 0; ray < count; ray++) shootSingly(stage, ray, thread);
    return;
  }
  aimPacket(camera, count, thread);
  tracePacket(stage.root, camera.position, FAR, Query.Nearest, thread.packet, thread.hit, thread.stack);
}

/** Whether a square of the film shows nothing at all, or nothing but one triangle. */
export function isPlain(stage: Stage, left: i32, top: i32, size: i32, thread: Thread): bool {
  const camera = stage.camera;
  if (!isPinhole(camera)) return false;
  aimGrid(thread.batch, <f32>left, <f32>top, <f32>size / 3);
  aimPacket(camera, PACKET_SIZE, thread);
  const triangles = tracePacket(
    stage.root,
    camera.position,
    FAR,
    Query.SoleTriangle,
    thread.packet,
    thread.hit,
    thread.stack,
  );
  return triangles === 0 || (triangles === 1 && allHaveHit(thread.packet));
}

function aimPacket(camera: Camera, count: i32, thread: Thread): void {
  const batch = thread.batch;
  for (let ray = count; ray < PACKET_SIZE; ray++) {
    write<f32>(batch.x, ray, read<f32>(batch.x, 0));
    write<f32>(batch.y, ray, read<f32>(batch.y, 0));
  }
  for (let i = 0; i < QUADS; i++) {
    const filmX = read<Four>(batch.x, i);
    const filmY = read<Four>(batch.y, i);
    const x = add(splatX(camera.corner), add(mul(splatX(camera.across), filmX), mul(splatX(camera.down), filmY)));
    const y = add(splatY(camera.corner), add(mul(splatY(camera.across), filmX), mul(splatY(camera.down), filmY)));
    const z = add(splatZ(camera.corner), add(mul(splatZ(camera.across), filmX), mul(splatZ(camera.down), filmY)));
    aim(nth(thread.packet, i), x, y, z);
  }
}

function shootSingly(stage: Stage, ray: i32, thread: Thread): void {
  const camera = stage.camera;
  const batch = thread.batch;
  const onFilm = along(
    along(camera.corner, camera.across, read<f32>(batch.x, ray)),
    camera.down,
    read<f32>(batch.y, ray),
  );
  let origin = camera.isOrthographic ? add(camera.position, onFilm) : camera.position;
  let direction = camera.isOrthographic ? camera.forward : onFilm;
  if (camera.lensRadius > 0) {
    const inFocus = along(origin, direction, camera.focusDistance);
    const random = read<Vec>(batch.lens, ray);
    origin = along(origin, onDisc(camera.forward, xOf(random), yOf(random)), camera.lensRadius);
    direction = normalize(sub(inFocus, origin));
  }
  trace(stage.root, origin, direction, FAR, false, thread.hit, thread.stack);
  write<Vec>(batch.origins, ray, origin);
  writeLanes(field(nth(thread.packet, ray >> 2), offsetof<Quad>('x')), ray & 3, direction);
  writeHit(thread.packet, ray, thread.hit);
}
