import { describe, expect, test } from 'vitest';
import { banana, box, Mesh, merge, plane, sphere } from '../../src/node/index.js';
import { expectSolid } from '../shapes/support.js';
import { at, corners, expectClose } from './helpers.js';

const sail = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const coordsOf = (mesh) =>
  Array.from(mesh.textureIndices, (index) => [...mesh.textureCoords.subarray(2 * index, 2 * index + 2)]);

describe('merge', () => {
  test('adds up areas and volumes, and keeps the parts', () => {
    const mesh = merge([box({ size: 1 }), box({ size: 2 }).translate([5, 0, 0])]);
    expectSolid(mesh, { volume: 9, area: 30 });
    expect(mesh.parts.filter(({ name }) => name === 'top').map(({ start }) => start)).toEqual([4, 16]);
    expect(mesh.isSmooth).toBe(false);
  });

  test('keeps a flat mesh flat and a smooth one smooth, each with its texture coordinates', () => {
    const [cube, ball] = [box().scale([-1, 1, 1]), sphere({ segments: 6 })];
    const mesh = merge([cube, ball, new Mesh({ vertices: sail })]);
    const normals = [...corners(cube).map(({ face }) => face), ...corners(ball).map(({ normal }) => normal)];
    expectClose(
      corners(mesh).flatMap(({ normal }) => normal),
      [...normals.flat(), 0, 0, 1, 0, 0, 1, 0, 0, 1],
    );
    expect(coordsOf(mesh)).toEqual([...coordsOf(cube), ...coordsOf(ball), [0, 0], [0, 0], [0, 0]]);
  });

  test('gives white to a mesh with no colours, and shares nothing with what it was given', () => {
    const red = new Mesh({ vertices: sail, colors: [1, 0, 0, 1, 0, 0, 1, 0, 0] });
    const mesh = merge([red, new Mesh({ vertices: sail })]).translate([1, 0, 0]);
    expect([...mesh.vertexColors.subarray(8, 16)]).toEqual([1, 0, 0, 1, 1, 1, 1, 1]);
    expect([...red.vertices]).toEqual(sail);
  });

  test.each([
    [[], 'at least 1 mesh'],
    [box(), 'expected a list of meshes'],
    [[box(), {}], 'merge[1]: expected a Mesh'],
    [Array(2000).fill(sphere()), 'too many triangles to merge'],
  ])('refuses a bad list (%#)', (meshes, message) => expect(() => merge(meshes)).toThrow(message));
});

test('with no triangles, each three vertices make one', () => {
  expect([...new Mesh({ vertices: [...sail, ...sail] }).triangleIndices]).toEqual([0, 1, 2, 3, 4, 5]);
  expect(() => new Mesh({ vertices: [...sail, 1, 1, 1] })).toThrow('each three vertices make one, but there are 4');
});

test('colours may be RGB or RGBA, flat or nested', () => {
  const quad = { vertices: [...sail, 1, 1, 0], triangles: [0, 1, 2] };
  for (const color of [
    [1, 0.5, 0],
    [1, 0.5, 0, 1],
  ]) {
    for (const colors of [Array(4).fill(color), Float32Array.from(Array(4).fill(color).flat())]) {
      expect([...new Mesh({ ...quad, colors }).vertexColors]).toEqual(Array(4).fill([1, 0.5, 0, 1]).flat());
    }
  }
  expect(() => new Mesh({ ...quad, colors: [[1, 0, 0]] })).toThrow('colors has 1 entries for 4 vertices');
});

test('a smooth plane takes its normals from its moved vertices', () => {
  const roof = plane({ segments: 2, smooth: true });
  for (let i = 0; i < roof.vertices.length; i += 3) roof.vertices[i + 1] = -2 * Math.abs(roof.vertices[i]);
  const ridge = corners(roof.update()).filter(({ position }) => position[0] === 0);
  expectClose(
    ridge.flatMap(({ normal }) => normal),
    ridge.flatMap(() => [0, 1, 0]),
  );
  expect([roof.isSmooth, plane().isSmooth, ridge.length]).toEqual([true, false, 12]);
});

test('a banana is yellow, with a green stem and a brown tip', () => {
  const { parts, vertexColors, triangleIndices } = banana();
  const [stem, peel, tip] = parts.map(({ start }) => at(vertexColors.subarray(4 * triangleIndices[3 * start]), 0));
  expect(stem[1]).toBeGreaterThan(1.5 * Math.max(stem[0], stem[2]));
  expect(Math.min(peel[0], peel[1])).toBeGreaterThan(0.5 + peel[2]);
  expect([tip[0] < 0.3, tip[0] > tip[1], tip[1] > tip[2]]).toEqual([true, true, true]);
});
