import { expect } from 'vitest';

export const at = (array, index) => [...array.subarray(3 * index, 3 * index + 3)];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const unit = (a) => a.map((value) => value / Math.hypot(...a));

/** Each triangle corner's position, shading normal and face normal. */
export function corners(mesh) {
  return Array.from(mesh.triangleIndices, (vertex: number, corner) => ({
    position: at(mesh.vertices, vertex),
    normal: at(mesh.vertexNormals, mesh.normalIndices[corner]),
    face: at(mesh.triangleNormals, Math.floor(corner / 3)),
  }));
}

/** Positive for a closed mesh that faces outward. */
export function signedVolume(mesh) {
  let sum = 0;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const [a, b, c] = at(mesh.triangleIndices, triangle).map((vertex) => at(mesh.vertices, vertex));
    sum += dot(a, cross(b, c)) / 6;
  }
  return sum;
}

export function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual.length).toBe(expected.length);
  const wrong = Array.from(actual).findIndex((value: number, i) => !(Math.abs(value - expected[i]) <= tolerance));
  if (wrong >= 0) expect.fail(`item ${wrong} is ${actual[wrong]}, not ${expected[wrong]}`);
}
