import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MeshrayError } from '../../src/error.js';
import { isClosed, surfaceArea } from '../../src/mesh/measure.js';
import { Mesh } from '../../src/mesh/mesh.js';
import { beveledCube } from '../../src/shapes/beveled-cube.js';
import { box } from '../../src/shapes/box.js';
import { cylinder } from '../../src/shapes/cylinder.js';
import { sphere } from '../../src/shapes/sphere.js';
import { at, corners, expectClose, signedVolume, unit } from './helpers.js';

const triangle = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], triangles: [0, 1, 2] };
const rebuild = (mesh, smooth) =>
  new Mesh({ vertices: mesh.vertices.slice(), triangles: mesh.triangleIndices, smooth });

const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((value) => value / 10);
const factor = fc.oneof(tenths(0.5, 2), tenths(-2, -0.5));
const vector = fc.tuple(factor, factor, factor);
const step = fc.oneof(
  fc.tuple(fc.constant('rotate'), tenths(-360, 360), fc.oneof(fc.constantFrom('x', 'y', 'z'), vector), vector),
  fc.tuple(fc.constant('translate'), vector),
  fc.tuple(fc.constant('scale'), fc.oneof(factor, vector)),
  fc.tuple(
    fc.constant('transform'),
    factor.map((shear) => [1, 0, 0, 0, shear, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
  ),
);

describe('transforms', () => {
  test('after any sequence, the stored arrays equal those rebuilt from the vertices', async () => {
    const property = fc.property(fc.array(step, { maxLength: 6 }), fc.constantFrom(true, 40), (steps, smooth) => {
      const mesh = rebuild(cylinder({ segments: 11, topRadius: 0.7 }), smooth);
      const stored = ({ abVectors, acVectors, triangleNormals, bounds }) => [
        ...abVectors,
        ...acVectors,
        ...triangleNormals,
        ...bounds.min,
        ...bounds.max,
      ];
      const shading = (subject) => corners(subject).flatMap(({ normal }) => normal);
      for (const [method, ...values] of steps) {
        stored(mesh);
        shading(mesh);
        mesh[method](...values);
      }
      expectClose(stored(mesh), stored(rebuild(mesh, smooth)));
      expectClose(shading(mesh), shading(rebuild(mesh, smooth)), 1e-6);
      expect(signedVolume(mesh)).toBeGreaterThan(0);
      expect(mesh.version).toBe(steps.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('rotation follows the right-hand rule, about any point', () => {
    expectClose(at(new Mesh(triangle).rotate(90, 'z').vertices, 1), [0, 1, 0]);
    expectClose(at(new Mesh(triangle).rotate(120, [1, 1, 1]).vertices, 2), [0, 0, 1]);
    expectClose(at(new Mesh(triangle).rotate(180, 'y', [1, 0, 0]).vertices, 0), [2, 0, 0]);
  });

  test("a sphere's given normals become an ellipsoid's, mirrored or not", async () => {
    const property = fc.property(vector, (factors) => {
      for (const { position, normal } of corners(sphere({ segments: 6 }).scale(factors))) {
        expectClose(normal, unit(position.map((value, axis) => value / factors[axis] ** 2)));
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 30 });
  });

  test('mirroring replaces the index arrays, and each corner keeps its texture point', () => {
    const mesh = beveledCube();
    const pairs = () => Array.from(mesh.triangleIndices, (vertex, i) => `${vertex} ${mesh.textureIndices[i]}`).sort();
    const [held, copy, before] = [mesh.triangleIndices, mesh.triangleIndices.slice(), pairs()];
    mesh.scale([-1, 1, 1]);
    expect(held).toEqual(copy);
    expect(mesh.triangleIndices).not.toEqual(copy);
    expect(pairs()).toEqual(before);
  });

  test('a zero scale leaves no NaN', () => {
    for (const factors of [0, [1, 0, 1]]) {
      expect(
        corners(sphere({ segments: 6 }).scale(factors))
          .flatMap(Object.values)
          .flat(),
      ).not.toContain(Number.NaN);
    }
  });

  test('a bad transform is refused before anything changes', () => {
    const mesh = new Mesh(triangle);
    expect(() => mesh.rotate(10, [0, 0, 0])).toThrow(/cannot rotate about \[0,0,0\]/);
    expect(() => mesh.translate([1, 2])).toThrow(/finite/);
    expect(() => mesh.transform([1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])).toThrow(/column-major/);
    expect([...mesh.vertices]).toEqual(triangle.vertices);
  });
});

test('a clone is independent, and update follows direct writes', () => {
  const original = new Mesh({ ...triangle, normals: [0, 0, 2, 0, 0, 2, 0, 0, 0] });
  const copy = original.clone();
  copy.vertices.set([0, 0, -1], 6);
  copy.update();
  expectClose(copy.vertexNormals, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
  expectClose(original.vertexNormals, [0, 0, 1, 0, 0, 1, 0, 0, 1]);
  expect([copy.bounds.min, original.bounds.min]).toEqual([
    [0, 0, -1],
    [0, 0, 0],
  ]);
});

test('bounds leave out vertices that no triangle uses', () => {
  expect(new Mesh({ ...triangle, vertices: [...triangle.vertices, 9, 9, 9] }).bounds.max).toEqual([1, 1, 0]);
});

test.each([
  [{ triangles: [0, 1, 3] }, /triangles\[0\] holds the index 3.*0 to 2/],
  [{ triangles: [[0, 1, -1]] }, /index -1/],
  [{ triangles: [0, 1, 1.5] }, /index 1.5/],
  [{ triangles: [[0, 1, 2, 0]] }, /triangles\[0\] must be a list of 3/],
  [{ vertices: [0, 0, 0, 1, 0, 0, 0, Number.NaN, 0] }, /vertices\[2\] holds NaN/],
  [{ vertices: [0, 0] }, /not a multiple of 3/],
  [{ normals: [0, 0, 1] }, /normalIndices/],
  [{ textureCoords: [0, 0], textureIndices: [0, 0, 0, 0, 0, 0] }, /2 entries for 1 triangles/],
  [{ colors: [1, 1, 1, 1] }, /1 entries for 3 vertices/],
  [{ parts: [{ name: 'a', start: 0, count: 2 }] }, /cover 2 triangles/],
  [{ smooth: 200 }, /crease angle/],
])('refuses %j', (change, message) => {
  expect(() => new Mesh({ ...triangle, ...change })).toThrow(message);
  expect(() => new Mesh({ ...triangle, ...change })).toThrow(MeshrayError);
});

test('area follows a matrix, and a mesh with a hole is not closed', () => {
  const cube = box({ size: 1 });
  expect(surfaceArea(cube, [-2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 5, 5, 5, 1])).toBeCloseTo(2 * (6 + 8 + 12));
  expect(isClosed(cube)).toBe(true);
  expect(isClosed(new Mesh({ vertices: cube.vertices, triangles: cube.triangleIndices.slice(3) }))).toBe(false);
});
