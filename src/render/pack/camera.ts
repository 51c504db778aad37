import { times } from '../../maths/vector.js';
import type { Snapshot } from '../../scene/snapshot.js';
import { Camera } from '../generated/layout.js';
import { type Packing, toKernelPoint } from './packing.js';

/** A pixel's width, as the kernel filters textures: in scene units if orthographic, else at distance 1. */
export function pixelSizeOf({ camera, settings }: Pick<Snapshot, 'camera' | 'settings'>): number {
  const height = (camera.halfHeight * 2) / settings.height;
  return Math.sqrt((height / settings.pixelAspect) * height);
}

export function packCamera(
  { arena, space }: Packing,
  { camera, settings }: Pick<Snapshot, 'camera' | 'settings'>,
): number {
  const { right, up, forward, orthographic } = camera;
  const halfHeight = camera.halfHeight * (orthographic ? space.scale : 1);
  const pixelHeight = (halfHeight * 2) / settings.height;
  const pixelWidth = pixelHeight / settings.pixelAspect;
  const halfWidth = (pixelWidth * settings.width) / 2;
  const pixel = pixelSizeOf({ camera, settings });
  return arena.create(Camera, {
    position: toKernelPoint(space, camera.position),
    right,
    up,
    forward,
    corner: [0, 1, 2].map(
      (axis) => (orthographic ? 0 : forward[axis]) - right[axis] * halfWidth + up[axis] * halfHeight,
    ),
    across: times(right, pixelWidth),
    down: times(up, -pixelHeight),
    size: [settings.width, settings.height, 0],
    pixelSize: orthographic ? pixel * space.scale : 0,
    pixelAngle: orthographic ? 0 : pixel,
    lensRadius: (camera.aperture / 2) * space.scale,
    focusDistance: camera.focusDistance * space.scale,
    unitLength: 1 / space.scale,
    isOrthographic: orthographic,
  }).address;
}
