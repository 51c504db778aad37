import { expect } from 'vitest';
import { Scene } from '../../src/scene/scene.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { box } from '../../src/shapes/box.js';

export function expectNear(actual, expected, digits = 9) {
  expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

export function transformPoint(matrix, [x, y, z]) {
  return [0, 1, 2].map((row) => matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row]);
}

/** Where `transform` takes `point`, at a frame of an animation. */
export function moved(transform, point, frame = 0, animation = {}) {
  return transformPoint(placeInstances(new Scene({ animation }).add(box(), { transform }), { frame })[0].matrix, point);
}

/** The rectangle that every vertex of these snapshots covers, rooms left out. The picture runs from −1 to 1. */
export function coverage(...snapshots) {
  const seen = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity, near: Infinity };
  for (const { instances, camera, settings } of snapshots) {
    const aspect = settings.width / (settings.height * settings.pixelAspect);
    for (const { mesh, matrix } of instances.filter(({ mesh }) => !mesh.isRoom)) {
      for (const vertex of new Set(mesh.triangleIndices)) {
        const point = transformPoint(matrix, mesh.vertices.subarray(3 * vertex, 3 * vertex + 3));
        const along = (axis) => point.reduce((sum, value, i) => sum + (value - camera.position[i]) * axis[i], 0);
        const depth = along(camera.forward);
        const halfHeight = camera.halfHeight * (camera.orthographic ? 1 : depth);
        const [x, y] = [along(camera.right) / (halfHeight * aspect), along(camera.up) / halfHeight];
        [seen.left, seen.right] = [Math.min(seen.left, x), Math.max(seen.right, x)];
        [seen.bottom, seen.top] = [Math.min(seen.bottom, y), Math.max(seen.top, y)];
        seen.near = Math.min(seen.near, depth);
      }
    }
  }
  return seen;
}
