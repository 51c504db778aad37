import { field, nth, read, write, writeLanes } from '../maths/memory';
import { onDisc } from '../maths/random';
import { FAR } from '../maths/scalar';
import {
  add,
  along,
  dot,
  Four,
  mul,
  negate,
  normalize,
  scale,
  splat,
  splatX,
  splatY,
  splatZ,
  sub,
  Vec,
  vec,
  vec4,
  withW,
  xOf,
  yOf,
} from '../maths/vector';
import { Material } from '../shading/material';
import { Spawn, setViewFilter } from '../shading/spawn';
import { Stage } from '../stage';
import { Thread } from '../thread';
import { aim, allHaveHit, directionOf, faceOf, PACKET_SIZE, QUADS, Quad, readHit, writeHit } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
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

/** Where the camera is, as `Query.eye` has it. */
export function eyeOf(camera: Camera): Vec {
  return camera.isOrthographic ? withW(negate(camera.forward), 0) : withW(camera.position, 1);
}

/** The point of the film, in pixels, that shows a point in front of the camera. */
export function filmPointOf(camera: Camera, point: Vec): Vec {
  const offset = sub(point, camera.position);
  const onFilm = camera.isOrthographic ? offset : scale(offset, <f32>1 / dot(offset, camera.forward));
  const fromCorner = sub(onFilm, camera.corner);
  const x = dot(fromCorner, camera.across) / dot(camera.across, camera.across);
  return vec(x, dot(fromCorner, camera.down) / dot(camera.down, camera.down), 0);
}

/** Takes up one ray of the batch once it has been shot: puts it in `ray`, and its first hit in `thread.query`. */
export function resumeRay(stage: Stage, index: i32, ray: Spawn, thread: Thread): void {
  const camera = stage.camera;
  ray.origin = originOf(camera, thread.batch, index);
  ray.direction = directionOf(thread.packet, index);
  ray.medium = changetype<Material>(0);
  ray.width = camera.pixelSize;
  ray.distance = 0;
  ray.face = 0;
  readHit(thread.packet, index, thread.query);
  setViewFilter(thread.query, true, camera.pixelSize, camera.pixelAngle);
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
  setViewFilter(thread.query, true, camera.pixelSize, camera.pixelAngle);
  if (!isPinhole(camera)) {
    for (let ray = 0; ray < count; ray++) shootSingly(stage, ray, thread);
  } else {
    aimPacket(camera, count, thread);
    tracePacket(stage.root, camera.position, FAR, false, thread.packet, thread.query, thread.stack);
  }
  for (let ray = 0; ray < count && !stage.film.showsSomething; ray++)
    if (faceOf(thread.packet, ray)) stage.film.showsSomething = true;
}

/** Whether a square of the film shows nothing at all, or nothing but one triangle. */
export function isPlain(stage: Stage, left: i32, top: i32, size: i32, thread: Thread): bool {
  const camera = stage.camera;
  if (!isPinhole(camera)) return false;
  aimGrid(thread.batch, <f32>left, <f32>top, <f32>size / 3);
  aimPacket(camera, PACKET_SIZE, thread);
  setViewFilter(thread.query, true, camera.pixelSize, camera.pixelAngle);
  const triangles = tracePacket(stage.root, camera.position, FAR, true, thread.packet, thread.query, thread.stack);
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

export function shootSingly(stage: Stage, ray: i32, thread: Thread): void {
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
  trace(stage.root, origin, direction, FAR, thread.query, thread.stack);
  write<Vec>(batch.origins, ray, origin);
  writeLanes(field(nth(thread.packet, ray >> 2), offsetof<Quad>('x')), ray & 3, direction);
  writeHit(thread.packet, ray, thread.query);
}
