import { Mesh, render, Scene } from '../../../src/node/index.js';
import '../tallies.js';

export const sceneOf = (...meshes) =>
  meshes.reduce((scene, mesh) => scene.add(mesh), new Scene({ background: 'white' }));

/** 100 pixels square, looking along −z at the square from −2 to 2: x is at column 50 + 25 x, and y at row 50 − 25 y. */
export function fromFront(scene, options = {}) {
  scene.camera = { position: [0, 0, 10], target: [0, 0, 0], orthographic: 4 };
  return render(scene, { width: 100, height: 100, samples: 1, ink: true, ...options });
}

export const inkAt = ({ ink, width }, x, y) => ink[4 * (y * width + x)];
export const totalInk = ({ ink }) => ink.reduce((sum, value) => sum + value, 0) / 4;

/** The middle and the width of each line that a row of pixels crosses. */
export function linesInRow(frame, y) {
  const lines = [];
  let [width, moment] = [0, 0];
  for (let x = 0; x <= frame.width; x++) {
    const ink = x < frame.width ? inkAt(frame, x, y) : 0;
    [width, moment] = [width + ink, moment + ink * (x + 0.5)];
    if (ink > 0 || width === 0) continue;
    lines.push({ x: moment / width, width });
    [width, moment] = [0, 0];
  }
  return lines;
}

/** Where a frame's camera, or a view's, puts a point. */
export function project({ view, projection }, { width, height }, point) {
  const apply = (m, v) =>
    [0, 1, 2, 3].map((row) => v.reduce((sum, part, column) => sum + m[4 * column + row] * part, 0));
  const [x, y, , w] = apply(projection, apply(view, [...point, 1]));
  return [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2];
}

/** The same triangles with no shared vertices, each changed by `edit`, which may also give none or several. */
export function remade({ vertices, triangleIndices, triangleCount }, edit = (corners) => [corners]) {
  const triangles = Array.from({ length: triangleCount }, (_, triangle) =>
    [0, 1, 2].map((corner) => [...vertices.subarray(3 * triangleIndices[3 * triangle + corner]).subarray(0, 3)]),
  );
  return new Mesh({ vertices: triangles.flatMap(edit).flat() });
}
