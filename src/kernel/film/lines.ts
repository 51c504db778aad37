import { directionToLocal, directionToWorld, Instance } from '../bvh/instance';
import { Camera, eyeOf, filmPointOf } from '../camera';
import { nth, readTriple } from '../maths/memory';
import { lerp } from '../maths/scalar';
import {
  add,
  along,
  choose,
  cross,
  div,
  dot,
  Four,
  length,
  maxLane,
  minLane,
  mix,
  scale,
  splat,
  sub,
  Vec,
  vec,
  vec4,
  wOf,
  xOf,
  yOf,
  zero,
} from '../maths/vector';
import { strokeLine } from './ink';
import { EdgeKind, Pen, penFor } from './line-visibility';
import { Render } from './render';
import { FilmScratch } from './scratch';

// Hidden-line drawing. Lines come from the meshes' own edges, so they are exactly placed and of one width, and rays
// settle which pixel-long pieces of them can be seen.

/** Four vertices: its ends, and the far corner of the triangle on each side. */
@unmanaged
export class Edge {
  from: i32;
  to: i32;
  left: i32;
  right: i32;
}

/** Some of one instance's edges, all of one kind. */
@unmanaged
export class EdgeRun {
  render: Render;
  instance: Instance;
  edges: Edge;
  count: i32;
  kind: EdgeKind;
  /** In pixels. */
  width: f32;
}

/** A face counts as edge-on within this angle, in radians. */
const EDGE_ON: f32 = 1e-4;
/** In pixels. A shorter line is seen end-on, and has no direction. */
const MIN_LENGTH: f32 = 1e-3;

export function drawEdges(run: EdgeRun, scratch: FilmScratch): void {
  const instance = run.instance;
  const positions = instance.geometry.positions;
  const eye = eyeOf(run.render.camera);
  const localEye = directionToLocal(instance, along(eye, instance.position, -wOf(eye)));
  for (let index = 0; index < run.count; index++) {
    const edge = nth(run.edges, index);
    const from = readTriple(positions, edge.from);
    const span = sub(readTriple(positions, edge.to), from);
    if (run.kind === EdgeKind.Smooth) {
      const left = sub(readTriple(positions, edge.left), from);
      const right = sub(readTriple(positions, edge.right), from);
      if (!isSilhouette(cross(span, along(localEye, from, -wOf(eye))), left, right)) continue;
    }
    const start = add(instance.position, directionToWorld(instance, from));
    drawClipped(run, start, add(start, directionToWorld(instance, span)), scratch);
  }
}

/** Whether the surface folds back: both far corners lie on one side of the plane through the edge and the eye. */
function isSilhouette(planeNormal: Vec, left: Vec, right: Vec): bool {
  const heights = dot(planeNormal, left) * dot(planeNormal, right);
  return heights >= -EDGE_ON * dot(planeNormal, planeNormal) * sqrt<f32>(dot(left, left) * dot(right, right));
}

function depthOf(camera: Camera, point: Vec): f32 {
  return dot(sub(point, camera.position), camera.forward);
}

/** What perspective divides by. */
function divisorOf(camera: Camera, point: Vec): f32 {
  return camera.isOrthographic ? 1 : depthOf(camera, point);
}

/** How far a point lies inside each of the four sides of the view, widened by `margin` pixels. It is linear in the point. */
function insetsOf(camera: Camera, point: Vec, margin: f32): Four {
  const divisor = divisorOf(camera, point);
  const offset = along(sub(point, camera.position), camera.corner, -divisor);
  const x = dot(offset, camera.across) / dot(camera.across, camera.across);
  const y = dot(offset, camera.down) / dot(camera.down, camera.down);
  const sides = add(vec4(0, 0, xOf(camera.size), yOf(camera.size)), splat(margin));
  return along(vec4(x, y, -x, -y), sides, divisor);
}

/** Clips a line to the view (Liang and Barsky, 1984), so that no more pieces are tested than could show. */
function drawClipped(run: EdgeRun, from: Vec, to: Vec, scratch: FilmScratch): void {
  const first = insetsOf(run.render.camera, from, run.width);
  const last = insetsOf(run.render.camera, to, run.width);
  const startsOutside = f32x4.lt(first, zero());
  const endsOutside = f32x4.lt(last, zero());
  if (v128.any_true(v128.and(startsOutside, endsOutside))) return;
  const crossings = div(first, sub(first, last));
  const entry = xOf(maxLane(choose(startsOutside, crossings, zero())));
  const exit = xOf(minLane(choose(endsOutside, crossings, splat(1))));
  if (entry < exit) drawVisible(run, mix(from, to, entry), mix(from, to, exit), scratch);
}

function drawVisible(run: EdgeRun, from: Vec, to: Vec, scratch: FilmScratch): void {
  const film = run.render.film;
  const camera = run.render.camera;
  const start = filmPointOf(camera, from);
  const span = sub(filmPointOf(camera, to), start);
  const pixels = length(span);
  // A line through the eye itself comes out at any length.
  if (!(pixels > MIN_LENGTH && pixels < length(camera.size) + run.width * 4)) return;
  const sideways = scale(vec(-yOf(span), xOf(span), 0), <f32>1 / pixels);
  const near = divisorOf(camera, from);
  const far = divisorOf(camera, to);
  const pieces = ceil<f32>(pixels);
  for (let piece: f32 = 0; piece < pieces; piece++) {
    const share = (piece + 0.5) / pieces;
    // Perspective-correct interpolation.
    const point = mix(from, to, (share * near) / lerp(far, near, share));
    if (depthOf(camera, point) <= 0) continue;
    const pen = penFor(run.render, run.instance, run.kind, point, along(start, span, share), sideways, scratch);
    if (pen === Pen.None) continue;
    const pieceStart = along(start, span, piece / pieces);
    strokeLine(film, pieceStart, along(pieceStart, span, <f32>1 / pieces), run.width, pen === Pen.Pale);
    if (!film.showsSomething) film.showsSomething = true;
  }
}
