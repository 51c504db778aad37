import { describe, expect, test } from 'vitest';
import { isClosed, surfaceArea } from '../../src/mesh/measure.js';
import { lathe } from '../../src/shapes/lathe.js';
import { tube } from '../../src/shapes/tube.js';
import { at, corners, dot, expectClose, unit } from '../mesh/helpers.js';
import { badlyShadedShare, expectSolid } from './support.js';

const { PI, sin, cos, hypot } = Math;
const steps = (count, point) => Array.from({ length: count + 1 }, (_, step) => point(step / count));
const pairs = (text) => text.split(', ').map((point) => point.split(' ').map(Number));
const partsOf = (mesh) => mesh.parts.map(({ name }) => name).join(' ');

describe('lathe', () => {
  const semicircle = steps(64, (t) => [2 * sin(PI * t), 2 * cos(PI * t)]);

  test.each([
    ['cone', pairs('3 0, 0 4'), 12 * PI, 24 * PI, 'side bottom'],
    ['frustum', pairs('1 4, 4 0'), 28 * PI, 42 * PI, 'side top bottom'],
    ['cup', pairs('0 0, 2 0, 2 0, 2 3, 1 3, 1 1, 0 1'), 10 * PI, 24 * PI, 'side'],
    ['sphere', semicircle, (32 * PI) / 3, 16 * PI, 'side'],
    ['torus', steps(96, (t) => [2 + cos(2 * PI * t), sin(2 * PI * t)]), 4 * PI ** 2, 8 * PI ** 2, 'side'],
  ])('makes a %s, from either end', (_, profile, volume, area, parts) => {
    for (const points of [profile, profile.toReversed()]) {
      const mesh = lathe({ points, segments: 96 });
      expectSolid(mesh, { volume, area }, 2);
      expect([partsOf(mesh), badlyShadedShare(mesh)]).toEqual([parts, 0]);
    }
  });

  test('gives a sphere its exact normals, at the poles too', () => {
    for (const { position, normal } of corners(lathe({ points: semicircle, segments: 6 })))
      expectClose(normal, unit(position));
  });

  test('leaves the ends open if asked', () => {
    const pipe = lathe({ points: pairs('1 0, 1 2'), caps: false, segments: 4, smooth: false });
    expect([isClosed(pipe), pipe.isSmooth, surfaceArea(pipe)]).toEqual([false, false, expect.closeTo(8 * Math.SQRT2)]);
  });
});

describe('tube', () => {
  const helix = steps(48, (t) => [cos(4 * PI * t), 2 * t, sin(4 * PI * t)]);
  const circle = steps(24, (t) => [2 * cos(2 * PI * t), 2 * sin(2 * PI * t), 0]);

  // By Pappus's theorems, only the length of the path counts.
  test.each([
    ['rod', { points: pairs('0 0 0, 0 1 0, 0 1 0, 0 5 0') }, 5, 'side start end'],
    ['helix', { points: helix }, hypot(4 * PI, 2), 'side start end'],
    ['ring', { points: circle, closed: true }, 4 * PI, 'side'],
  ])('makes a %s', (_, options, length, parts) => {
    const mesh = tube({ ...options, radius: 0.2, sides: 64, segments: 4 });
    const lids = options.closed ? 0 : 2 * PI * 0.04;
    expectSolid(mesh, { volume: PI * 0.04 * length, area: 2 * PI * 0.2 * length + lids }, 2);
    expect([partsOf(mesh), badlyShadedShare(mesh)]).toEqual([parts, 0]);
  });

  test('tapers to a cone', () => {
    const cone = tube({ points: pairs('0 0 0, 4 0 0'), radius: [3, 0], sides: 96 });
    expectSolid(cone, { volume: 12 * PI, area: 24 * PI }, 2);
    expect(badlyShadedShare(cone)).toBe(0);
  });

  test('passes through its points, and closes a knot without a twist', () => {
    const points = steps(12, (t) => [
      sin(2 * PI * t) + 2 * sin(4 * PI * t),
      cos(2 * PI * t) - 2 * cos(4 * PI * t),
      sin(6 * PI * t),
    ]);
    const knot = tube({ points, closed: true, segments: 16, sides: 4 });
    for (const [index, point] of points.entries()) {
      const [a, b] = [0, 2].map((side) => at(knot.vertices, 5 * 16 * index + side));
      expectClose(
        a.map((value, axis) => (value + b[axis]) / 2),
        point,
      );
    }
    const seam = Array.from({ length: 12 * 16 + 1 }, (_, ring) => at(knot.vertexNormals, 5 * ring));
    expect(Math.min(...seam.slice(1).map((normal, ring) => dot(normal, seam[ring])))).toBeGreaterThan(0.95);
    expect(isClosed(knot)).toBe(true);
  });

  test('stays closed where the path doubles back', () => {
    expect(isClosed(tube({ points: pairs('0 0 0, 1 0 0, 0 0 0') }))).toBe(true);
  });
});

test.each([
  [() => lathe({ points: pairs('1 0, -1 1') }), 'points[1] has the radius -1'],
  [() => lathe({ points: pairs('1 0, 1 0') }), 'needs two different points'],
  [() => lathe({ points: pairs('1 0, 1 1'), segments: 1e9 }), 'too many triangles in a lathe'],
  [() => lathe({ points: pairs('1 0 0, 1 1 0') }), 'lathe.points[0]'],
  [() => tube({ points: [] }), 'needs two different points'],
  [() => tube({ points: pairs('0 0 0, 1 0 0'), closed: true }), 'needs three different points'],
  [() => tube({ points: pairs('0 0 0, 1 0 0'), radius: [1] }), 'radius has 1 entries for 2 points'],
])('refuses bad options (%#)', (build, message) => expect(build).toThrow(message));
