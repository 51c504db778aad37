import { describe, expect, test } from 'vitest';
import { isClosed, surfaceArea } from '../../src/mesh/measure.js';
import { banana } from '../../src/shapes/banana.js';
import { beveledCube } from '../../src/shapes/beveled-cube.js';
import { shapes } from '../../src/shapes/index.js';
import { parametricSurface } from '../../src/shapes/parametric-surface.js';
import { plane } from '../../src/shapes/plane.js';
import { torus } from '../../src/shapes/torus.js';
import { at, corners, dot, expectClose, signedVolume, unit } from '../mesh/helpers.js';

const { PI, sin, cos, hypot } = Math;

describe.each([
  ['torus', { radius: 2, tube: 1 }, 4 * PI ** 2, 'surface'],
  ['sphere', { radius: 2 }, (32 * PI) / 3, 'surface'],
  ['cylinder', { height: 3 }, 3 * PI, 'side top bottom'],
  ['box', { size: [1, 2, 3] }, 6, 'right left top bottom front back'],
  ['room', { size: [1, 2, 3] }, -6, 'floor ceiling walls'],
  // An inner cube, six slabs, and twelve prisms and eight corners that add up to whole solids.
  ['beveledCube', { size: 3, bevel: 1 }, 1 + 6 + 6 + 8 / 6, 'faces edges corners'],
  ['beveledCube', { size: 3, bevel: 1, segments: 24 }, 1 + 6 + 3 * PI + (4 * PI) / 3, 'faces edges corners'],
  ['banana', {}, bananaVolume(), 'stem peel tip'],
])('%s %j', (name, options, volume, parts) => {
  const mesh = shapes[name].build(options);

  test('is closed, with the volume, parts and triangle count that it should have', () => {
    expect(isClosed(mesh)).toBe(true);
    expect(signedVolume(mesh) / volume).toBeCloseTo(1, 2);
    expect(mesh.parts.map((part) => part.name).join(' ')).toBe(parts);
    expect(mesh.triangleCount).toBe(shapes[name].recipe.countTriangles(shapes[name].options.parse(options)));
  });

  test('has textures that are neither mirrored nor collapsed', () => {
    for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
      const [a, b, c] = at(mesh.textureIndices, triangle).map((i) => mesh.textureCoords.subarray(2 * i));
      // v runs down, so an anticlockwise triangle has a negative area.
      expect((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).toBeLessThan(0);
    }
  });

  if (!mesh.isSmooth) return;
  test('has normals close to its faces', () => {
    expect(Math.min(...corners(mesh).map(({ normal, face }) => dot(normal, face)))).toBeGreaterThan(0.8);
  });
});

function bananaRadius(x) {
  const knots = [
    [2, 0.15],
    [1.6, 0.15],
    [1.5, 0.42],
    [-1.4, 0.5],
    [-Math.sqrt(3), 0.1],
  ];
  const end = knots.findIndex(([knot], i) => i > 0 && x >= knot - 1e-12);
  const [[x0, r0], [x1, r1]] = knots.slice(end - 1);
  return r0 + ((r1 - r0) * (x - x0)) / (x1 - x0);
}

/** By Pappus's theorem. */
function bananaVolume() {
  const step = (5 * PI) / 6 / 1000;
  let sum = 0;
  for (let i = 0.5; i < 1000; i++) sum += PI * bananaRadius(2 * cos(i * step)) ** 2 * 2 * step;
  return sum;
}

test('a coarse torus has exact normals', () => {
  for (const { position, normal } of corners(torus({ radius: 2, tube: 1, segments: 12, sides: 8 }))) {
    const core = unit([position[0], 0, position[2]]);
    expectClose(
      normal,
      position.map((value, axis) => value - 2 * core[axis]),
    );
  }
});

test("a banana's vertices follow its table, with a ring at each knot", () => {
  const rings = new Set();
  for (const {
    position: [x, y, z],
  } of corners(banana({ segments: 10, sides: 5 }))) {
    const [along, radius] = [(2 * x) / hypot(x, z), hypot(hypot(x, z) - 2, y)];
    if (radius > 1e-9) expect(radius).toBeCloseTo(bananaRadius(along), 9);
    rings.add(along.toFixed(6));
  }
  expect([...rings]).toEqual(expect.arrayContaining([2, 1.6, 1.5, -1.4, -Math.sqrt(3)].map((x) => x.toFixed(6))));
});

test("a fine banana's normals follow its taper and ridges", () => {
  const mesh = banana({ ridges: 5, segments: 100, sides: 150 });
  const agreeing = corners(mesh).filter(({ normal, face }) => dot(normal, face) > 0.995);
  // Only the rings at the three inner knots are rounded off.
  expect(agreeing.length).toBeGreaterThanOrEqual(3 * mesh.triangleCount - 3 * 6 * 150);
  expect(isClosed(mesh)).toBe(true);
  expect(signedVolume(mesh)).toBeLessThan(0.95 * bananaVolume());
});

test('a beveled cube has 44 triangles on the 24 signed permutations of (h, h − bevel, h − bevel)', () => {
  const cube = beveledCube({ size: 2, bevel: 0.25 });
  const points = Array.from({ length: cube.vertexCount }, (_, vertex) => at(cube.vertices, vertex));
  expect([cube.triangleCount, points.length, new Set(points.map(String)).size]).toEqual([44, 24, 24]);
  for (const point of points) expect(point.map(Math.abs).sort()).toEqual([0.75, 0.75, 1]);
  expect(cube.parts.map(({ count }) => count)).toEqual([12, 24, 8]);
  expect([cube.isSmooth, beveledCube({ smooth: true }).isSmooth]).toEqual([false, true]);
});

test('a plane faces up', () => {
  const floor = plane({ size: [2, 3], segments: 4 });
  expect(surfaceArea(floor)).toBeCloseTo(6);
  for (const { face } of corners(floor)) expectClose(face, [0, 1, 0]);
});

test('a parametric sphere is closed and smooth across its seam and poles', () => {
  const ball = parametricSurface(
    (u, v) => [sin(PI * v) * sin(2 * PI * u), -cos(PI * v), sin(PI * v) * cos(2 * PI * u)],
    { uSegments: 32, vSegments: 32 },
  );
  expect(isClosed(ball)).toBe(true);
  for (const { position, normal } of corners(ball)) expect(dot(position, normal)).toBeGreaterThan(0.999);
});

test.each([
  [() => torus({ segments: 1e9 }), /too many triangles in a torus/],
  [() => torus({ raduis: 1 }), 'torus.raduis: unknown key. Did you mean "radius"?'],
  [() => torus({ tube: -1 }), 'torus.tube: must be more than 0, not -1.'],
  [() => beveledCube({ bevel: 1.5 }), /bevel: must be at most half of size/],
  [() => parametricSurface((u) => [1 / u, 0, 0]), /at u = 0, v = 1 the function gave Infinity/],
  [() => shapes.mesh.build({ vertices: [[0, 0, 0]], triangles: [[0, 0, 1]] }), /triangles\[0\] holds the index 1/],
])('refuses bad options (%#)', (build, message) => {
  expect(build).toThrow(message);
});
