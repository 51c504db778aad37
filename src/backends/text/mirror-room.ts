import { mat4, vec3 } from 'gl-matrix';
import { dot, unit } from '../../maths/vector.js';
import { diagonalOf } from '../../mesh/bounds.js';
import type { Frame } from '../../render/frame.js';
import { type RenderOptions, renderRestaged } from '../../render/render.js';
import { measureScene } from '../../scene/framing/measure-scene.js';
import { findRoom, gradient, isInside } from '../../scene/framing/room.js';
import type { Scene } from '../../scene/scene.js';
import type { Instance, ResolvedCamera, ResolvedMaterial, Snapshot, Vector } from '../../scene/snapshot.js';
import type { Framing, Room } from '../../scene/view-options.js';

/** The matrices that reflect the cube from −1 to 1 into the eight round it: through one wall, or through two at a corner. */
const IMAGES = [-1, 0, 1].flatMap((x, _, sides) =>
  sides
    .filter((z) => x !== 0 || z !== 0)
    .map((z) => {
      const matrix = mat4.fromTranslation(new Float64Array(16), [2 * x, 0, 2 * z]);
      return mat4.scale(matrix, matrix, [x ? -1 : 1, 1, z ? -1 : 1]);
    }),
);

/** The outlines of more objects than this would be a tangle in the mirrors. */
const MAX_INSTANCES = 100;
/** An object may be sunk a little way into the floor or a wall. Any more would show once the room is gone. */
const MAX_REACH = 1.1;
/** In columns. */
const MARGIN = 2;

/** Whether the camera and every object are in one room with mirrors for walls. */
export function isMirrorRoom(scene: Scene, { instances, camera }: Snapshot, framing?: Framing): boolean {
  const rooms = instances.filter(({ mesh }) => mesh.isRoom);
  if (rooms.length !== 1 || instances.length > MAX_INSTANCES) return false;
  const [{ mesh, materials }] = rooms;
  const room = findRoom(rooms);
  const walls = materials[mesh.parts.findIndex(({ name }) => name === 'walls')];
  if (!room || !walls || !isMirror(walls) || !isInside(room, camera.position)) return false;
  const { points } = framing ?? measureScene(scene);
  for (let at = 0; at < points.length; at += 3) {
    const inCube = vec3.transformMat4([0, 0, 0], points.subarray(at, at + 3), room.toCube);
    if (Math.max(...Array.from(inCube, Math.abs)) > MAX_REACH) return false;
  }
  return true;
}

function isMirror({ reflectivity, metallic, roughness }: ResolvedMaterial): boolean {
  return reflectivity >= 0.5 || (metallic >= 0.5 && roughness < 0.1);
}

/**
 * Renders a mirror room by the method of images: the room is taken away, and reflected copies of the objects stand behind
 * its walls. The geometry then has the edges that the eye sees: round the reflections, and none between the mirrors.
 * `floorNormal` is in the axes of that geometry.
 */
export async function renderUnfolded(scene: Scene, options: RenderOptions) {
  let room: Room | undefined;
  let camera: ResolvedCamera | undefined;
  const frame = (await renderRestaged(scene, options, (snapshot) => {
    [room, camera] = [findRoom(snapshot.instances), snapshot.camera];
    return room ? unfold(snapshot.instances, room) : snapshot.instances;
  })) as Required<Frame>;
  if (!room || !camera) return { frame };
  flattenImages(frame, options.pixelAspect ?? 1, camera, room);
  const up = unit(gradient(room.toCube, 1));
  return { frame, floorNormal: [dot(up, camera.right), dot(up, camera.up), -dot(up, camera.forward)] as Vector };
}

function unfold(instances: readonly Instance[], { toCube, fromCube }: Room): Instance[] {
  const objects = instances.filter(({ mesh }) => !mesh.isRoom);
  const images = IMAGES.flatMap((reflection) =>
    objects.map((object) => {
      const matrix = object.matrix.slice();
      for (const step of [toCube, reflection, fromCube]) mat4.multiply(matrix, step, matrix);
      return { ...object, matrix };
    }),
  );
  return [...objects, ...images];
}

/** Lays what is beyond the walls on one far plane. A reflection is too small for creases, and keeps only its silhouette. */
function flattenImages(frame: Required<Frame>, pixelAspect: number, camera: ResolvedCamera, room: Room): void {
  const { geometry, width, height } = frame;
  const far = 4 * diagonalOf(room);
  const pixelHeight = (2 * camera.halfHeight) / height;
  for (const axis of [0, 2]) {
    const slope = gradient(room.toCube, axis);
    const start = dot(slope, camera.position) + room.toCube[12 + axis];
    const right = (dot(slope, camera.right) * pixelHeight) / pixelAspect;
    const down = -dot(slope, camera.up) * pixelHeight;
    const forward = dot(slope, camera.forward);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at += 4) {
        const depth = geometry[at + 3];
        if (depth === 0) continue;
        const aside = right * (x + 0.5 - width / 2) + down * (y + 0.5 - height / 2);
        if (Math.abs(start + forward * depth + aside * (camera.orthographic ? 1 : depth)) <= 1) continue;
        geometry[at] = geometry[at + 1] = 0;
        geometry[at + 2] = 1;
        geometry[at + 3] = far;
      }
    }
  }
}

/** For each cell, 1 if it shows the floor, and so do those beside and above it: that leaves a clear margin round an outline. */
export function findFloor(light: Required<Frame>, [x, y, z]: Vector, columns: number, rows: number): Uint8Array {
  const { geometry, width, height } = light;
  const floor = new Uint8Array(columns * rows).fill(1);
  for (let row = 0; row < rows; row++) {
    const start = width * Math.floor(((row + 0.5) * height) / rows);
    for (let column = 0; column < columns; column++) {
      const at = 4 * (start + Math.floor(((column + 0.5) * width) / columns));
      if (geometry[at] * x + geometry[at + 1] * y + geometry[at + 2] * z > 0.99) continue;
      const [left, right] = [Math.max(0, column - MARGIN), Math.min(columns, column + MARGIN + 1)];
      floor.fill(0, row * columns + left, row * columns + right);
      if (row + 1 < rows) floor[(row + 1) * columns + column] = 0;
    }
  }
  return floor;
}
