import { cross, dot, plus, times, unit } from '../../maths/vector.js';
import { distanceToNearestWall, distanceToWall, drawInward, isInside } from '../framing/room.js';
import type { Panorama } from '../image.js';
import type { ResolvedCamera, ResolvedLight, Rgb, Snapshot, Vector } from '../snapshot.js';
import type { Room } from '../view-options.js';

interface StudioContext {
  camera: ResolvedCamera;
  up: Vector;
  subject: Snapshot['subject'];
  room?: Room;
  isPathTraced?: boolean;
}

// Directions here are (right, up, toward the viewer), so the set-up looks the same from any side.
const KEY: Vector = unit([-0.38, 1, 0.52]);
const SOFTBOXES = [
  { toward: KEY, radius: 0.42, light: [2.3, 2.22, 2.1] },
  { toward: unit([0.9, 0.15, 0.45]), radius: 0.36, light: [1.3, 1.4, 1.55] },
  { toward: unit([0.35, 0.65, -0.8]), radius: 0.4, light: [2, 2.05, 2.15] },
];

/** A wide fill light from behind the camera brings a surface that faces it up to its own colour. */
const FILL = 0.42;

let backdrop: Panorama | undefined;

/** A photographer's tent: a floor, walls that are brighter on the key light's side, and three soft boxes for metals to reflect. */
function paintBackdrop(): Panorama {
  const [width, height] = [96, 48];
  const data = new Float32Array(width * height * 3);
  const ramp = (value: number): number => Math.min(1, Math.max(0, value));
  for (let row = 0, at = 0; row < height; row++) {
    const y = Math.cos((Math.PI * (row + 0.5)) / height);
    const level = Math.sqrt(1 - y * y);
    // A dark skirting under a bright horizon is what makes polished metal look polished.
    const wall = y > 0 ? 0.5 - 0.32 * ramp(y * 1.6) : 0.07 + 0.24 * ramp(-y * 2);
    for (let column = 0; column < width; column++, at += 3) {
      const turn = (2 * Math.PI * (column + 0.5)) / width;
      const direction: Vector = [-Math.sin(turn) * level, y, Math.cos(turn) * level];
      // Uneven all round, so that no two flat faces mirror the same grey.
      const grey =
        wall * (1 + level * (0.5 * Math.sin(turn) + 0.25 * Math.cos(turn * 3 + 1))) + FILL * ramp(direction[2]) ** 2;
      data[at] = data[at + 1] = data[at + 2] = grey;
      for (let index = 0; index < SOFTBOXES.length; index++) {
        const { toward, radius, light } = SOFTBOXES[index];
        const cosine = dot(direction, toward);
        // Every process paints this before it is compiled, so it pays to skip what is far from a box.
        if (cosine < 0.85) continue;
        const inside = ramp((radius - Math.acos(cosine)) * 6 + 0.5);
        for (let channel = 0; channel < 3; channel++) data[at + channel] += light[channel] * inside;
      }
    }
  }
  return { width, height, data };
}

/** The lights of a scene that gives none. */
export function studioLights({ camera, up, subject, room, isPathTraced }: StudioContext): ResolvedLight[] {
  // Seen from straight above or below, the camera's own up takes the place of its forward.
  const sideways = cross(camera.forward, up);
  const right = dot(sideways, sideways) > 1e-6 ? unit(sideways) : camera.right;
  const front = cross(up, right);
  const toWorld = ([x, y, z]: Vector): Vector => plus(plus(plus([0, 0, 0], right, x), up, y), front, -z);
  backdrop ??= paintBackdrop();
  const environment: ResolvedLight = { type: 'environment', color: [1, 1, 1], image: backdrop, up, front };
  if (!room) {
    // The key light swings under the subject with a camera that does.
    const key = plus(toWorld(KEY), up, -1.4 * Math.max(0, dot(camera.forward, up)));
    return [environment, { type: 'directional', color: times([1, 0.97, 0.92], 0.42), from: unit(key), size: 16 }];
  }

  // Light from outside never enters a room, so point lights hang in it, most of the way from the subject to the walls.
  const start = drawInward(room, subject.center, 0.8);
  const pointLight = (toward: Vector, color: Rgb, intensity: number): ResolvedLight => {
    const direction = toWorld(toward);
    // Paths would turn the hot spot on a nearby wall into noise all over the room.
    const distance = distanceToWall(room, start, direction) * (isPathTraced ? 0.55 : 0.7);
    const position = plus(start, direction, distance);
    return {
      type: 'point',
      color: times(color, intensity * distance ** 2),
      position,
      size: Math.min(distance * 0.25, 2 * distanceToNearestWall(room, position)),
    };
  };
  const pointLights = [pointLight(KEY, [1, 0.96, 0.9], 0.6), pointLight(unit([0.8, 0.35, 0.6]), [0.85, 0.92, 1], 0.2)];
  // The tent stands in for light off the walls. Paths find that for themselves, and would only aim at the tent in vain.
  return isPathTraced && isInside(room, camera.position)
    ? pointLights
    : [{ ...environment, color: [0.5, 0.5, 0.5] }, ...pointLights];
}
