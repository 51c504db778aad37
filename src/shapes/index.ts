import { bananaShape } from './banana.js';
import { beveledCubeShape } from './beveled-cube.js';
import { boxShape } from './box.js';
import { cylinderShape } from './cylinder.js';
import { meshShape } from './mesh.js';
import { planeShape } from './plane.js';
import { roomShape } from './room.js';
import type { Shape } from './shape.js';
import { sphereShape } from './sphere.js';
import { torusShape } from './torus.js';

/** The shapes that every scene file loads. The rest are in all-shapes.ts. */
export const shapes: Record<string, Shape> = {
  torus: torusShape,
  banana: bananaShape,
  beveledCube: beveledCubeShape,
  room: roomShape,
  box: boxShape,
  plane: planeShape,
  sphere: sphereShape,
  cylinder: cylinderShape,
  mesh: meshShape,
};
