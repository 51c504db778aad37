import * as z from 'zod/mini';
import { toVector } from '../maths/vector.js';
import type { Mesh } from '../mesh/mesh.js';
import { meshFromPatches } from './patches.js';
import { rectangle, sides } from './rectangle.js';
import { defineShape, sizeOption } from './shape.js';

const parts = { bottom: 'floor', top: 'ceiling', left: 'walls', back: 'walls', right: 'walls', front: 'walls' };

export const roomShape = defineShape({
  name: 'room',
  options: z.strictObject({ size: sizeOption(3, 8, 'The length of every edge, or [x, y, z].') }),
  countTriangles: () => 12,
  build({ size }) {
    const patches = Object.entries(parts).map(([side, part]) =>
      rectangle({ part, normal: sides[side as keyof typeof parts], size: toVector(size), isWall: true }),
    );
    return meshFromPatches(patches, { isRoom: true });
  },
});

export type RoomOptions = z.input<typeof roomShape.options>;

/**
 * A box that faces inward, centred on the origin, with the parts `floor`, `ceiling` and `walls`. The automatic camera
 * and lights go inside it. Textures repeat once for each unit of length.
 *
 * @example
 * scene.add(room({ size: [10, 6, 10] }), { parts: { floor: 'checker', walls: 'mirror' } });
 */
export const room: (options?: RoomOptions) => Mesh = roomShape.build;
