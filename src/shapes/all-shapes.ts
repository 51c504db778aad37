import { extrudeShape } from './extrude.js';
import { shapes } from './index.js';
import { latheShape } from './lathe.js';
import type { Shape } from './shape.js';
import { textShape } from './text.js';
import { tubeShape } from './tube.js';

/** Every shape that a scene can name. Those added here have more code, and are loaded only for a file that uses one. */
export const allShapes: Record<string, Shape> = {
  ...shapes,
  lathe: latheShape,
  tube: tubeShape,
  extrude: extrudeShape,
  text: textShape,
};
