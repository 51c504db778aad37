import { expect, test } from 'vitest';
import { Mesh } from '../../src/mesh/mesh.js';
import { beveledCube } from '../../src/shapes/beveled-cube.js';
import { box } from '../../src/shapes/box.js';
import { cylinder } from '../../src/shapes/cylinder.js';
import { sphere } from '../../src/shapes/sphere.js';
import { seeded } from '../kernel/brute-force.js';
import { corners, dot, unit } from './helpers.js';

const auto = ({ vertices, triangleIndices }) => new Mesh({ vertices, triangles: triangleIndices, smooth: 'auto' });
const degreesBetween = (a, b) => (Math.acos(Math.min(1, dot(a, b))) * 180) / Math.PI;
/** The most that any corner's normal strays from what `expected` gives for it. */
const worstError = (some, expected) =>
  some.reduce((worst, corner) => Math.max(worst, degreesBetween(corner.normal, expected(corner))), 0);
const flat = ({ face }) => face;

/** A grid of quads over points given by `at(column, row)`. */
function sheet(columns, rows, at) {
  const vertices = Array.from({ length: (columns + 1) * (rows + 1) }, (_, i) =>
    at(i % (columns + 1), Math.floor(i / (columns + 1))),
  );
  const triangles = Array.from({ length: columns * rows }, (_, quad) => {
    const a = quad + Math.floor(quad / columns);
    return [a, a + 1, a + columns + 2, a, a + columns + 2, a + columns + 1];
  });
  return new Mesh({ vertices, triangles: triangles.flat(), smooth: 'auto' });
}

test.each([3, 8, 19, 35])('a lone ridge of %i° stays sharp, wide or narrow', (degrees) => {
  for (const width of [0.05, 1]) {
    const roof = sheet(2, 1, (column, row) => [
      (column - 1) * width,
      row,
      column === 2 ? -width * Math.tan((degrees * Math.PI) / 180) : 0,
    ]);
    expect(worstError(corners(roof), flat)).toBeLessThan(1e-4);
  }
});

test.each([6, 10, 12])('a prism of %i sides shows them', (segments) => {
  expect(worstError(corners(auto(cylinder({ segments }))), flat)).toBeLessThan(1e-4);
});

test('a twisted ten-sided vase keeps its ridges all the way up', () => {
  const vase = sheet(10, 60, (side, ring) => {
    const [radius, turn] = [1 + 0.3 * Math.sin(ring / 10), (side * Math.PI) / 5 + ring * 0.005];
    return [radius * Math.cos(turn), radius * Math.sin(turn), ring / 20];
  });
  // Smoothed across a ridge, a normal would stray by 18°.
  expect(worstError(corners(vase), flat)).toBeLessThan(9);
});

test.each([24, 64, 5000])('a cylinder of %i sides is round, with flat ends', (segments) => {
  const radial = ({ position: [x, , z], face }) => (Math.abs(face[1]) > 0.5 ? face : unit([x, 0, z]));
  expect(worstError(corners(auto(cylinder({ segments }))), radial)).toBeLessThan(0.1);
});

test('a coarse ball is faceted all over, and a fine one smooth', () => {
  expect(worstError(corners(auto(sphere({ segments: 12, rings: 6 }))), flat)).toBeLessThan(1e-4);
  expect(worstError(corners(auto(sphere({ segments: 32, rings: 16 }))), ({ position }) => unit(position))).toBeLessThan(
    4,
  );
});

test.each([3, 8])('planes stay flat beside fillets of %i steps, which run into them smoothly', (segments) => {
  const all = corners(
    auto(beveledCube({ size: 2, bevel: 0.2, segments }).rotate(30, [1, 2, 3]).rotate(-30, [1, 2, 3])),
  );
  const isOnAxis = (vector) => Math.max(...vector.map(Math.abs)) > 1 - 1e-9;
  expect(
    worstError(
      all.filter(({ face }) => isOnAxis(face)),
      flat,
    ),
  ).toBeLessThan(1e-4);
  const fromCore = ({ position }) => unit(position.map((value) => value - Math.max(-0.8, Math.min(0.8, value))));
  expect(
    worstError(
      all.filter(({ position }) => Math.max(...position.map(Math.abs)) > 1 - 1e-9),
      fromCore,
    ),
  ).toBeLessThan(0.1);
});

test('a shallow chamfer is not rounded into a fillet', () => {
  const profile = [
    [-1, 0],
    [0, 0],
    [0.05, -0.015],
    [1, -0.65],
  ];
  expect(
    worstError(corners(sheet(3, 1, (column, row) => [profile[column][0], row, profile[column][1]])), flat),
  ).toBeLessThan(1e-4);
});

test('a noisy scan has one normal at each point', () => {
  const random = seeded(2);
  const scan = sheet(60, 60, (column, row) => [column, row, random() * 0.1]);
  expect(scan.vertexNormals.length).toBe(scan.vertices.length);
});

test('back-to-back copies of a curve are both smooth', () => {
  const { vertices, triangleIndices } = sphere({ segments: 32, rings: 16 });
  const triangles = Array.from({ length: triangleIndices.length / 3 }, (_, i) => [
    ...triangleIndices.subarray(3 * i, 3 * i + 3),
  ]).flatMap((corners) => [corners, corners.toReversed()]);
  const outward = ({ position, face }) => unit(position).map((value) => value * Math.sign(dot(position, face)));
  expect(worstError(corners(new Mesh({ vertices, triangles, smooth: 'auto' })), outward)).toBeLessThan(4);
});

test('smoothing groups join at any angle, part from each other, and are flat at 0', () => {
  const { vertices, triangleIndices: triangles, triangleNormals } = box();
  const groupsBy = (groupOf) => Array.from({ length: 12 }, (_, triangle) => groupOf(triangleNormals[3 * triangle + 1]));
  const shaded = (groupOf) => corners(new Mesh({ vertices, triangles, smoothingGroups: groupsBy(groupOf) }).clone());
  expect(
    worstError(
      shaded(() => 7),
      ({ position }) => unit(position),
    ),
  ).toBeLessThan(1e-4);
  expect(
    worstError(
      shaded(() => 0),
      flat,
    ),
  ).toBeLessThan(1e-4);
  const drum = ({ position: [x, , z], face }) => (face[1] ? face : unit([x, 0, z]));
  expect(
    worstError(
      shaded((up) => (up ? 1 : 2)),
      drum,
    ),
  ).toBeLessThan(1e-4);
});
