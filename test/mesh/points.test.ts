import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KdTree } from '../../src/mesh/points/kd-tree.js';
import { toSurfels } from '../../src/mesh/points/surfels.js';
import { isClosed, RayCaster } from '../../src/node/index.js';

const allOf = (vertices) => new Uint32Array(vertices.length / 3).map((_, point) => point);
const surfelsOf = (points, rest = {}) => {
  const vertices = Float64Array.from(points.flat());
  return toSurfels({ vertices, ...rest }, allOf(vertices));
};
const randomPairs = async (count, seed) =>
  Array.from(await fc.sample(fc.noBias(fc.tuple(fc.nat(1e6), fc.nat(1e6))), { numRuns: count, seed }), (pair) =>
    pair.map((value) => value / 1e6),
  );
const grid = (side) => Array.from({ length: side * side }, (_, i) => [(i % side) / side, Math.floor(i / side) / side]);

test('the k-d tree finds the nearest points that brute force does, among ties too', async () => {
  const point = fc.tuple(fc.nat(9), fc.nat(30), fc.nat(2));
  const property = fc.property(fc.array(point, { minLength: 1, maxLength: 200, size: 'max' }), (points) => {
    const vertices = Float64Array.from(points.flat());
    const tree = new KdTree(vertices, allOf(vertices), 5);
    for (const [position, index] of tree.order.entries()) {
      tree.search(position);
      const squared = points.map((other) =>
        other.reduce((sum, value, axis) => sum + (value - points[index][axis]) ** 2, 0),
      );
      expect([...tree.squaredDistances]).toEqual(squared.sort((a, b) => a - b).slice(0, 5));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each([
  ['on a grid', grid(50), 1],
  // Discs that cover an area four times over at random leave e⁻⁴ of it bare.
  ['at random', await randomPairs(2500, 1), 1 - 1.5 * Math.exp(-4)],
])('points %s in a slanted plane make a surface in that plane', async (_, pairs, covered) => {
  const caster = await RayCaster.create(surfelsOf(pairs.map(([x, y]) => [x, y, 0.5 * x])));
  const probes = (await randomPairs(2000, 2)).map((pair) => pair.map((value) => 0.1 + 0.8 * value));
  const errors = probes.flatMap(([x, y]) => {
    const hit = caster.cast([x, y, 2], [0, 0, -1]);
    return hit ? Math.abs(hit.point[2] - 0.5 * x) : [];
  });
  expect(errors.length / probes.length).toBeGreaterThanOrEqual(covered);
  expect(Math.max(...errors)).toBeLessThan(1e-4);
});

test('a stray point is no larger than those of the surface, and repeated points count once', () => {
  const points = grid(30).map(([x, y]) => [x, y, 0]);
  const mesh = surfelsOf([...points, ...points, [0, 0, 100]]);
  expect(mesh.triangleCount / surfelsOf(points).triangleCount).toBe(901 / 900);
  expect(mesh.bounds.max[2]).toBeLessThan(100 + 3 / 30);
});

test('a stored normal turns its disc', () => {
  const points = grid(30).map(([x, y]) => [x, y, 0]);
  const { triangleNormals } = surfelsOf(points, { normals: Float64Array.from(points.flatMap(() => [0, 3, 4])) });
  for (const [axis, value] of [0, 0.6, 0.8].entries()) expect(triangleNormals[axis]).toBeCloseTo(value);
});

test('a few points are beads, which show from every side', () => {
  for (const points of [[[1, 2, 3]], grid(3).map(([x, y]) => [x, y, 0])])
    expect(isClosed(surfelsOf(points))).toBe(true);
});
