import { expect, test } from 'vitest';
import { box, describeScene, Mesh, merge, Scene } from '../../src/node/index.js';
import { cornersOf } from '../formats/samples.js';

const describeMesh = (mesh) => describeScene(new Scene().add(mesh));
const cube = (size = 2) => box({ size });
const fromCorners = (corners, rest = {}) => new Mesh({ vertices: corners, ...rest });
const insideOut = (mesh) => fromCorners(cornersOf(mesh).reverse());
const sound = { closed: true, openEdges: 0, nonManifoldEdges: 0 };

test('loose triangles in several parts make one solid, however far from the origin', () => {
  const parts = [
    { name: 'a', start: 0, count: 5 },
    { name: 'b', start: 5, count: 7 },
  ];
  const mesh = fromCorners(cornersOf(box({ size: [2, 3, 4] }).translate([1e9, -1e9, 1e9])), { parts });
  expect(describeMesh(mesh)).toMatchObject({ ...sound, shells: 1, volume: expect.closeTo(24, 9) });
});

test('each placed copy counts, by the size of its determinant', () => {
  const mesh = cube();
  const scene = new Scene().add(mesh).add(mesh, { transform: [{ scale: [-1, 2, 3] }, { rotate: 30, axis: 'x' }] });
  expect(describeScene(scene)).toMatchObject({ ...sound, shells: 2, volume: expect.closeTo(8 + 48) });
});

test.each([
  ['a mesh that is inside out', [insideOut(cube())], 1, 8],
  ['a cavity', [cube(), insideOut(cube(1))], 2, 7],
  ['a mirrored twin that is inside out', [cube(), insideOut(cube().translate([5, 0, 0]))], 2, 16],
  ['cubes that touch at a corner', [cube(), cube().translate([2, 2, 2])], 2, 16],
])('%s', (_, meshes, shells, volume) => {
  expect(describeMesh(merge(meshes))).toMatchObject({ ...sound, shells, volume: expect.closeTo(volume) });
});

test('a missing triangle leaves three open edges in each copy, and no volume', () => {
  const mesh = fromCorners(cornersOf(cube()).slice(3));
  const description = describeScene(new Scene().add(mesh).add(mesh));
  expect(description).toMatchObject({ closed: false, shells: 2, openEdges: 6, nonManifoldEdges: 0, volume: null });
});

test('cubes that share an edge have one that is not manifold', () => {
  const description = describeMesh(merge([cube(), cube().translate([2, 2, 0])]));
  expect(description).toMatchObject({ ...sound, shells: 1, nonManifoldEdges: 1, volume: expect.closeTo(16) });
});

test('one flipped triangle leaves the surface closed, but its volume unknown', () => {
  const [a, b, ...rest] = cornersOf(cube());
  expect(describeMesh(fromCorners([b, a, ...rest]))).toMatchObject({ ...sound, volume: null });
});

test('a triangle with two corners in one place adds no edge or shell', () => {
  const corners = cornersOf(cube());
  const mesh = fromCorners([...corners, corners[0], corners[0], corners[1]]);
  expect(describeMesh(mesh)).toMatchObject({ ...sound, shells: 1, volume: expect.closeTo(8) });
});
