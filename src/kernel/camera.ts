import { dot, negate, scale, sub, Vec, vec, vec4, withW } from './maths/vector';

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
  /** The film's width and height. */
  size: Vec;
  /** A pixel's ray is pixelSize + pixelAngle × distance wide. */
  pixelSize: f32;
  pixelAngle: f32;
  lensRadius: f32;
  focusDistance: f32;
  /** The kernel's unit of length, in the scene's units. */
  unitLength: f32;
  isOrthographic: bool;
}

export function isPinhole(camera: Camera): bool {
  return !camera.isOrthographic && camera.lensRadius === 0;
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

export function widthAt(camera: Camera, distance: f32): f32 {
  return camera.pixelSize + distance * camera.pixelAngle;
}
