import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isClosed } from '../../src/mesh/measure.js';
import { extrude } from '../../src/shapes/extrude.js';
import { corners, expectClose, signedVolume, unit } from '../mesh/helpers.js';
import { areaOfPart, badlyShadedShare, expectSolid, frontalArea } from './support.js';

const { PI, SQRT2, sin, cos, tan } = Math;
const circle = (r) => `M${r} 0A${r} ${r} 0 0 1 ${-r} 0A${r} ${r} 0 0 1 ${r} 0Z`;
const frame = 'M0 0H6V4H0Z M1 1V3H5V1Z';

// A pentagram of radius 1, and the pentagon in its middle.
const star = `M${[0, 2, 4, 1, 3].map((k) => [sin((2 * PI * k) / 5), cos((2 * PI * k) / 5)].join(' ')).join('L')}Z`;
const innerRadius = cos((2 * PI) / 5) / cos(PI / 5);
const [starArea, pentagonArea] = [5 * innerRadius * sin(PI / 5), 2.5 * innerRadius ** 2 * sin((2 * PI) / 5)];
const [starEdge, pentagonEdge] = [tan(PI / 5), 2 * innerRadius * sin(PI / 5)];

test.each([
  ['a frame', frame, 'nonzero', 16, 32],
  ['loops that turn the same way', 'M0 0H6V4H0Z M1 1H5V3H1Z', 'nonzero', 24, 20],
  ['loops that turn the same way', 'M0 0H6V4H0Z M1 1H5V3H1Z', 'evenodd', 16, 32],
  ['an island in a hole', `${frame} M2 1.5h1v1h-1z`, 'nonzero', 17, 36],
  ['overlapping squares', 'M0 0h2v2h-2z M1 1h2v2h-2z', 'nonzero', 7, 12],
  ['overlapping squares', 'M0 0h2v2h-2z M1 1h2v2h-2z', 'evenodd', 6, 16],
  ['squares that share an edge', 'M0 0h1v1h-1z m1 0h1v1h-1z', 'nonzero', 2, 6],
  ['an unclosed bow tie', 'M0 0L2 2V0L0 2', 'nonzero', 2, 4 + 4 * SQRT2],
  ['a pentagram', star, 'nonzero', starArea, 10 * starEdge],
  ['a pentagram', star, 'evenodd', starArea - pentagonArea, 10 * starEdge + 5 * pentagonEdge],
])('%s (%s, %s) is a prism', (_, path, fillRule, area, perimeter) => {
  const mesh = extrude({ path, fillRule, depth: 3 });
  expectSolid(mesh, { volume: 3 * area, area: 2 * area + 3 * perimeter });
  expect(badlyShadedShare(mesh)).toBe(0);
});

test('curves are followed closely, and shade as round', () => {
  const washer = extrude({ path: circle(2) + circle(1), fillRule: 'evenodd', depth: 1 });
  expectSolid(washer, { volume: 3 * PI, area: 12 * PI }, 2);
  for (const { position, normal, face } of corners(washer)) {
    const sign = Math.hypot(position[0], position[1]) > 1.5 ? 1 : -1;
    if (face[2] === 0) expectClose(normal, unit([sign * position[0], sign * position[1], 0]), 0.01);
  }
  // Archimedes: a parabola's segment is two thirds of its box.
  expectSolid(extrude({ path: 'M0 0Q1 2 2 0Z', depth: 1 }), { volume: 4 / 3 }, 2);
});

test('is centred and the right way up, unless it keeps its origin', () => {
  const path = 'M10 10h4v2z';
  expect(extrude({ path }).bounds).toEqual({ min: [-2, -1, -0.2], max: [2, 1, 0.2] });
  expect(extrude({ path, size: 2, depth: 1, center: false }).bounds).toEqual({ min: [5, -6, -0.5], max: [7, -5, 0.5] });
});

describe('a bevel', () => {
  // With right angles, moving every edge in by t leaves the area A − Pt + 4t²(outer loops − holes).
  test.each([
    ['square', 'M0 0H4V4H0Z', 16, 16, 1],
    ['frame', frame, 16, 32, 0],
    ['U', 'M0 0H5V4H3V2H2V4H0Z', 18, 22, 1],
  ])('cuts a %s as the formula says', (_, path, area, perimeter, loops) => {
    const [depth, b] = [2, 0.25];
    const mesh = extrude({ path, depth, bevel: b });
    const face = area - perimeter * b + 4 * loops * b ** 2;
    const volume = area * depth - perimeter * b ** 2 + (8 / 3) * loops * b ** 3;
    expectSolid(mesh, { volume, area: 2 * face + 2 * SQRT2 * (area - face) + perimeter * (depth - 2 * b) });
    const parts = ['front', 'back', 'bevel'].map((part) => areaOfPart(mesh, part));
    expectClose(parts, [face, face, 2 * SQRT2 * (area - face)], 1e-4);
    expect(badlyShadedShare(mesh)).toBe(0);
  });

  test('makes a square an octahedron, a bar a hipped roof and a disc two cones', () => {
    expectSolid(extrude({ path: 'M0 0H2V2H0Z', depth: 2, bevel: 1 }), { volume: 8 / 3, area: 8 * SQRT2 });
    expectSolid(extrude({ path: 'M0 0H6V2H0Z', depth: 4, bevel: 2 }), { volume: 32 / 3, area: 24 * SQRT2 });
    expectSolid(extrude({ path: circle(1), depth: 4, bevel: 2 }), { volume: (2 * PI) / 3, area: 2 * PI * SQRT2 }, 2);
  });

  test('parts the front of a dumbbell at its neck', () => {
    const mesh = extrude({ path: 'M0 0h3v3h-3z M3 1.3h2v.4h-2z M5 0h3v3h-3z', bevel: 0.5 });
    expect([isClosed(mesh), areaOfPart(mesh, 'front')]).toEqual([true, expect.closeTo(8, 4)]);
  });

  test('is closed, unfolded and at 45° on any tangle of lines', async () => {
    const point = fc.tuple(fc.nat(6), fc.nat(6));
    const loops = fc.array(fc.array(point, { minLength: 3, maxLength: 8 }), { minLength: 1, maxLength: 3 });
    const check = (loops, fillRule, bevel) => {
      // The far square keeps the outline from being empty.
      const path = `M9 9h1v1h-1z${loops.map((loop) => `M${loop.flat().join(' ')}Z`).join('')}`;
      const [prism, mesh] = [0, bevel].map((bevel) => extrude({ path, fillRule, bevel, depth: 1 }));
      const area = signedVolume(prism);
      expect([isClosed(prism), isClosed(mesh)]).toEqual([true, true]);
      expectClose([frontalArea(prism), frontalArea(mesh)], [area, area], 1e-3);
      expect(areaOfPart(mesh, 'bevel')).toBeCloseTo(2 * SQRT2 * (area - areaOfPart(mesh, 'front')), 2);
      expect(areaOfPart(mesh, 'sides')).toBeCloseTo((1 - 2 * bevel) * areaOfPart(prism, 'sides'), 2);
    };
    const rule = fc.constantFrom('nonzero', 'evenodd');
    await fc.assert(fc.property(loops, rule, fc.constantFrom(0.05, 0.4), check), { seed: 1, numRuns: 100 });
  });
});

test.each([
  [{}, 'needs either "path" or "svg"'],
  [{ path: 'M0 0 L1 x' }, 'bad path data'],
  [{ path: 'M0 0 H1e30 V1' }, 'a coordinate past'],
  [{ path: 'M0 0 L1 1' }, 'encloses no area'],
  [{ path: '' }, 'encloses no area'],
  [{ path: frame, depth: 1, bevel: 0.6 }, 'at most half of depth'],
  [{ path: circle(1).repeat(8000) }, 'too many points in an outline'],
  [{ svg: 'logo.svg' }, 'await decodeSvg(bytes)'],
])('refuses bad options (%#)', (options, message) => expect(() => extrude(options)).toThrow(message));
