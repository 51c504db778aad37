import { expect } from 'vitest';
import { isClosed, surfaceArea } from '../../src/mesh/measure.js';
import { at, cross, dot, signedVolume } from '../mesh/helpers.js';

export const areaOfTriangle = (mesh, triangle) =>
  Math.hypot(...cross(at(mesh.abVectors, triangle), at(mesh.acVectors, triangle))) / 2;

export function areaOfPart(mesh, part) {
  let area = 0;
  for (const { start, count } of mesh.parts.filter(({ name }) => name === part)) {
    for (let triangle = start; triangle < start + count; triangle++) area += areaOfTriangle(mesh, triangle);
  }
  return area;
}

/** Checks that a mesh is closed and faces outward, and that its volume and area are right to `digits` figures. */
export function expectSolid(mesh, { volume, area }, digits = 5) {
  expect(isClosed(mesh)).toBe(true);
  expect(signedVolume(mesh) / volume).toBeCloseTo(1, digits);
  if (area !== undefined) expect(surfaceArea(mesh) / area).toBeCloseTo(1, digits);
}

/** The share of the area whose shading normals stray from its faces, or whose texture is mirrored or collapsed. */
export function badlyShadedShare(mesh) {
  let bad = 0;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const face = at(mesh.triangleNormals, triangle);
    const strays = at(mesh.normalIndices, triangle).some((index) => dot(at(mesh.vertexNormals, index), face) < 0.93);
    const [a, b, c] = at(mesh.textureIndices, triangle).map((index) => mesh.textureCoords.subarray(2 * index));
    // v runs down, so an anticlockwise triangle has a negative area.
    const isMirrored = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) >= 0;
    if (strays || isMirrored) bad += areaOfTriangle(mesh, triangle);
  }
  return bad / surfaceArea(mesh);
}

/** The area that a mesh shows from the front, which counts twice any that is folded over. */
export function frontalArea(mesh) {
  let area = 0;
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    area += areaOfTriangle(mesh, triangle) * Math.max(0, mesh.triangleNormals[3 * triangle + 2]);
  }
  return area;
}
