import { WHITE } from '../bsdf/dispersion';
import { Camera, isPinhole } from '../camera';
import { field, none, nth, read, write, writeLanes } from '../maths/memory';
import { sampleDisc } from '../maths/random';
import { FAR } from '../maths/scalar';
import { add, along, Four, mul, normalize, splat, splatX, splatY, splatZ, sub, Vec, xOf, yOf } from '../maths/vector';
import { Material } from '../surface/material';
import { aim, allHaveHit, directionOf, faceOf, PACKET_SIZE, QUADS, Quad, readHit, writeHit } from '../trace/packet';
import { tracePacket } from '../trace/packet-traverse';
import { Spawn, setViewFilter } from '../trace/spawn';
import { trace } from '../trace/traverse';
import { Render } from './render';
import { Batch, FilmScratch } from './scratch';

/** Fills the batch with a 4×4 grid of points, `step` apart. */
export function aimGrid(batch: Batch, left: f32, top: f32, step: f32): void {
  const columns = along(splat(left), f32x4(0, 1, 2, 3), step);
  for (let row = 0; row < QUADS; row++) {
    write<Four>(batch.x, row, columns);
    write<Four>(batch.y, row, splat(top + <f32>row * step));
  }
}

/** Takes up one ray of the batch once it has been shot: puts it in `ray`, and its first hit in `scratch.query`. */
export function resumeRay(render: Render, index: i32, ray: Spawn, scratch: FilmScratch): void {
  const camera = render.camera;
  ray.origin = originOf(camera, scratch.batch, index);
  ray.direction = directionOf(scratch.packet, index);
  ray.medium = none<Material>();
  ray.width = camera.pixelSize;
  ray.hue = WHITE;
  ray.distance = 0;
  ray.face = 0;
  readHit(scratch.packet, index, scratch.query);
  setViewFilter(scratch.query, true, camera.pixelSize, camera.pixelAngle);
}

export function originOf(camera: Camera, batch: Batch, ray: i32): Vec {
  return isPinhole(camera) ? camera.position : read<Vec>(batch.origins, ray);
}

/** Traces the first `count` points of the scratch's batch, and leaves their directions and hits in its packet. */
export function shoot(render: Render, count: i32, scratch: FilmScratch): void {
  const camera = render.camera;
  setViewFilter(scratch.query, true, camera.pixelSize, camera.pixelAngle);
  if (!isPinhole(camera)) {
    for (let ray = 0; ray < count; ray++) shootSingly(render, ray, scratch);
  } else {
    aimPacket(camera, count, scratch);
    tracePacket(render.root, camera.position, FAR, false, scratch.packet, scratch.query, scratch.stack);
  }
  for (let ray = 0; ray < count && !render.film.showsSomething; ray++)
    if (faceOf(scratch.packet, ray)) render.film.showsSomething = true;
}

/** Whether a square of the film shows nothing at all, or nothing but one triangle. */
export function isPlain(render: Render, left: i32, top: i32, size: i32, scratch: FilmScratch): bool {
  const camera = render.camera;
  if (!isPinhole(camera)) return false;
  aimGrid(scratch.batch, <f32>left, <f32>top, <f32>size / 3);
  aimPacket(camera, PACKET_SIZE, scratch);
  setViewFilter(scratch.query, true, camera.pixelSize, camera.pixelAngle);
  const triangles = tracePacket(render.root, camera.position, FAR, true, scratch.packet, scratch.query, scratch.stack);
  return triangles === 0 || (triangles === 1 && allHaveHit(scratch.packet));
}

function aimPacket(camera: Camera, count: i32, scratch: FilmScratch): void {
  const batch = scratch.batch;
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
    aim(nth(scratch.packet, i), x, y, z);
  }
}

export function shootSingly(render: Render, ray: i32, scratch: FilmScratch): void {
  const camera = render.camera;
  const batch = scratch.batch;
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
    origin = along(origin, sampleDisc(camera.forward, xOf(random), yOf(random)), camera.lensRadius);
    direction = normalize(sub(inFocus, origin));
  }
  trace(render.root, origin, direction, FAR, scratch.query, scratch.stack);
  write<Vec>(batch.origins, ray, origin);
  writeLanes(field(nth(scratch.packet, ray >> 2), offsetof<Quad>('x')), ray & 3, direction);
  writeHit(scratch.packet, ray, scratch.query);
}
