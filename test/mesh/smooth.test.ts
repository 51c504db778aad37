import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mesh } from '../../src/mesh/mesh.js';
import { weld } from '../../src/mesh/weld.js';
import { box } from '../../src/shapes/box.js';
import { cylinder } from '../../src/shapes/cylinder.js';
import { at, corners, dot, expectClose, unit } from './helpers.js';

/** The mesh as an STL file holds it: each triangle with three vertices of its own, and no normals. */
function soup(mesh, smooth) {
  const vertices = Array.from(mesh.triangleIndices).flatMap((vertex) => at(mesh.vertices, vertex));
  return new Mesh({ vertices, triangles: mesh.triangleIndices.map((_, corner) => corner), smooth });
}

test('welding joins exactly the vertices that coincide', async () => {
  const coordinate = fc.constantFrom(0, -0, 1, -1, 2, 0.1, 1e-6, 4096);
  const property = fc.property(fc.array(fc.tuple(coordinate, coordinate, coordinate), { maxLength: 300 }), (points) => {
    const places = [...new Set(points.map(String))];
    const welded = weld(Float64Array.from(points.flat()), Uint32Array.from(points.keys()));
    expect([...welded.corners]).toEqual(points.map((point) => places.indexOf(String(point))));
    expect(welded.pointCount).toBe(places.length);
  });
  await fc.assert(property, { seed: 3 });
});

test("a smooth cube's normals point along its diagonals", () => {
  const cube = soup(box(), true);
  expect(cube.vertexNormals.length).toBe(3 * 8);
  for (const { position, normal } of corners(cube)) expectClose(normal, unit(position), 1e-6);
});

test('a crease angle keeps a rod round and its ends flat, however long and thin its triangles', () => {
  for (const { position, normal, face } of corners(soup(cylinder({ height: 500, segments: 16 }), 30))) {
    expectClose(normal, Math.abs(face[1]) > 0.5 ? face : [position[0], 0, position[2]], 1e-6);
  }
});

test('a crease of exactly the angle is smoothed at every turn', () => {
  for (const degrees of [0, 13, 77]) {
    expect(soup(cylinder({ segments: 12, caps: false }).rotate(degrees, [1, 2, 3]), 30).vertexNormals.length).toBe(72);
  }
});

test('a broad face stays flat beside a narrow chamfer', () => {
  const vertices = [0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0, 101, 0, -0.3, 101, 100, -0.3];
  const mesh = new Mesh({ vertices, triangles: [0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2], smooth: 30 });
  for (const { normal } of corners(mesh).slice(0, 6)) expectClose(normal, [0, 0, 1], 0.005);
});

test("a cone's tip does not take the axis as its normal", () => {
  for (const { normal, face } of corners(soup(cylinder({ topRadius: 0, segments: 32 }), 30))) {
    expect(dot(normal, face)).toBeGreaterThan(0.99);
  }
});

test('triangles that face opposite ways keep their own normals', () => {
  const sheet = new Mesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], triangles: [0, 1, 2, 0, 2, 1], smooth: true });
  for (const { normal, face } of corners(sheet)) expectClose(normal, face);
});

test('a fan of 100,000 triangles is smoothed', () => {
  const cone = cylinder({ topRadius: 0, height: 1, segments: 100_000, caps: false });
  const mesh = new Mesh({ vertices: cone.vertices, triangles: cone.triangleIndices, smooth: 30 });
  const heights = Array.from(mesh.normalIndices, (normal) => mesh.vertexNormals[3 * normal + 1]);
  expectClose(heights, new Array(300_000).fill(Math.SQRT1_2), 1e-6);
});

test('gives finite normals where a sliver is so small that its weight underflows', () => {
  const vertices = [
    0, 0, 0, 1.5, 0, 0, 0, 2.5, 0, 0, 0, -3.5, 0, 9e-44, 0, 0, 3.7e19, 2.7e-43, -3.5, 0, 0, 0, 0, 2.3e-41,
  ];
  const mesh = new Mesh({ vertices, triangles: [0, 1, 2, 0, 3, 1, 0, 4, 5, 0, 6, 7], smooth: 40 });
  expect(mesh.vertexNormals.every(Number.isFinite)).toBe(true);
});
