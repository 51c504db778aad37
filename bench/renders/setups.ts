import { type DragonSize, dragon } from '../support/dragons.js';
import { type Mesh, meshray, smoothed } from '../support/meshray.js';
import type { Vector, View } from '../support/view.js';

/** A scene in the terms that all three ray tracers share: matte colours, mirrors and point lights. */
export interface Setup {
  view: View;
  ambient: number;
  lights: { position: Vector; intensity: number }[];
  /** Colours are linear. A mirror replaces `reflectivity` of the matte surface. */
  things: { mesh: Mesh; color: Vector; reflectivity: number }[];
  isAntialiased: boolean;
}

export const BOUNCES = 8;

const matte = (mesh: Mesh, color: Vector) => ({ mesh, color, reflectivity: 0 });
const mirror = (mesh: Mesh) => ({ mesh, color: [0.6, 0.7, 0.8] as Vector, reflectivity: 0.75 });

/** 16,384 triangles, leaning back above the floor. */
function torus(): Mesh {
  return meshray.torus({ radius: 0.8, tube: 0.35, segments: 128, sides: 64 }).rotate(50, 'x').translate([0, 1, 0]);
}

function onFloor(mesh: Mesh): Setup {
  return {
    view: { position: [0.8, 2, 3.9], target: [0, 0.9, 0], fov: 36 },
    ambient: 0.1,
    lights: [
      { position: [5, 8, 6], intensity: 75 },
      { position: [-6, 6, 3], intensity: 25 },
    ],
    things: [matte(mesh, [0.8, 0.35, 0.2]), matte(meshray.plane({ size: 12 }), [0.7, 0.7, 0.7])],
    isAntialiased: true,
  };
}

const dragonOnFloor = async (size: DragonSize) => onFloor(smoothed(await dragon(size)));

/** A (3, 5) torus knot, of 122,880 triangles. */
function knot(): Mesh {
  const points = Array.from({ length: 120 }, (_, index): Vector => {
    const angle = (index * Math.PI) / 60;
    const radius = 0.6 + 0.25 * Math.cos(5 * angle);
    return [radius * Math.cos(3 * angle), 1 + radius * Math.sin(3 * angle), 0.3 * Math.sin(5 * angle)];
  });
  return smoothed(meshray.tube({ points, radius: 0.1, closed: true }));
}

/** An upright rectangle 8 wide and 5 tall, 4 from the origin. */
function wall(degrees: number): Mesh {
  return meshray
    .plane({ size: [8, 5] })
    .rotate(90, 'x')
    .translate([0, 2.5, -4])
    .rotate(degrees, 'y');
}

function mirrorRoom(mesh: Mesh): Setup {
  return {
    view: { position: [1.6, 2, 3.6], target: [0, 1.1, 0], fov: 50 },
    ambient: 0.1,
    lights: [
      { position: [2, 3.5, 2], intensity: 6 },
      { position: [-2.5, 3, 1], intensity: 3 },
    ],
    things: [
      matte(mesh, [0.8, 0.35, 0.2]),
      matte(meshray.plane({ size: 8 }), [0.7, 0.7, 0.7]),
      matte(meshray.plane({ size: 8 }).rotate(180, 'x').translate([0, 5, 0]), [0.3, 0.3, 0.3]),
      ...[0, 90, 180, 270].map((degrees) => mirror(wall(degrees))),
    ],
    isAntialiased: false,
  };
}

export const timedSetups: Record<string, () => Setup | Promise<Setup>> = {
  '16k torus on a floor': () => onFloor(torus()),
  'torus in a mirror room': () => mirrorRoom(torus()),
  '202k dragon on a floor': () => dragonOnFloor('202k'),
  '871k dragon on a floor': () => dragonOnFloor('871k'),
  'words on a floor, not tuned on': () =>
    onFloor(smoothed(meshray.text({ text: 'mesh\nray', depth: 0.4, bevel: 0.03 }).translate([0, 1, 0]))),
  'knot on a floor, not tuned on': () => onFloor(knot()),
  'knot in a mirror room, not tuned on': () => mirrorRoom(knot()),
};

/** One ray a pixel, so that two right answers are the same answer. */
export function matteAndMirror(): Setup {
  const setup = onFloor(torus());
  const cube = meshray.box({ size: 0.7 }).rotate(30, 'y').translate([1.6, 0.36, -0.4]);
  setup.things.push(matte(cube, [0.2, 0.5, 0.8]), mirror(wall(20).translate([0, 0, 2])));
  return { ...setup, isAntialiased: false };
}
