import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { triangulate } from '../../src/mesh/triangulate.js';

const cross = ([ax, ay], [bx, by], [cx, cy]) => ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
const shoelace = (outline) =>
  outline.reduce((sum, point, i) => sum + cross([0, 0], point, outline[(i + 1) % outline.length]), 0);

function cut(outline, place = ([x, y]) => [x, y, 0]) {
  const corners = outline.map((_, i) => i);
  return triangulate(new Float64Array(outline.flatMap(place)), corners, corners.length);
}

/** Triangles that all run the outline's way, and add up to its area, cover it exactly. */
function expectCover(outline, place) {
  const triangles = cut(outline, place);
  const whole = shoelace(outline);
  let [sum, unsigned] = [0, 0];
  for (let i = 0; i < triangles.length; i += 3) {
    const area = cross(...triangles.slice(i, i + 3).map((corner) => outline[corner]));
    sum += area;
    unsigned += Math.abs(area);
  }
  expect(sum / whole).toBeCloseTo(1, 7);
  expect(unsigned / Math.abs(whole)).toBeCloseTo(1, 7);
  expect(triangles.length / 3).toBe(outline.length - 2);
}

const polar = (count, radius, turns = 1) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / count;
    return [radius(i) * Math.cos(angle), radius(i) * Math.sin(angle)];
  });

test('a star of any size is covered, in any plane, far from the origin and either way round', async () => {
  const planes = [([x, y]) => [x, y, 0], ([x, y]) => [7, x, y], ([x, y]) => [x + 6e5, x - y, y + 5e6]];
  const radii = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 4, maxLength: 40 });
  await fc.assert(
    fc.property(radii, fc.constantFrom(...planes), fc.boolean(), (lengths, place, reversed) => {
      const outline = polar(lengths.length, (i) => lengths[i] + Math.sin(i) / 3);
      expectCover(reversed ? outline.reverse() : outline, place);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([0, 1, 2, 3])('a dart is cut at its dent, listed from corner %i', (first) => {
  const dart = [
    [0, 0],
    [2, 1],
    [4, 0],
    [2, 4],
  ];
  expectCover([...dart.slice(first), ...dart.slice(0, first)]);
});

test('corners on a straight edge are kept, so that neighbouring faces still meet it', () => {
  const side = [0, 1, 2, 3];
  const square = [
    side.map((i) => [i, 0]),
    side.map((i) => [4, i]),
    side.map((i) => [4 - i, 4]),
    side.map((i) => [0, 4 - i]),
  ];
  expectCover(square.flat());
});

const many = 100_000;
const closed = (ring) => [...ring, ring[0]];
test.each([
  ['circle', () => polar(many, () => 1)],
  ['star', () => polar(many, (i) => 1 + (i % 2))],
  ['comb', () => [...Array.from({ length: many }, (_, i) => [i, i % 2 ? many : 0]), [many, -1], [0, -1]]],
  [
    'spiral',
    () => [...polar(many / 2, (i) => 2 + i / 1000, 20), ...polar(many / 2, (i) => 1 + i / 1000, 20).reverse()],
  ],
  ['ring with a keyhole', () => [...closed(polar(many / 2, () => 2)), ...closed(polar(many / 2, () => 1)).reverse()]],
])('a %s of 100,000 corners is covered', (_, make) => expectCover(make()));

test('a tangle of 100,000 corners ends, with no more triangles than corners', () => {
  expect(cut(polar(many, () => 1, 38_197)).length / 3).toBeLessThan(many);
});

test('a polygon with no area gives nothing', () => {
  expect(cut([0, 1, 2, 3, 4].map((i) => [i, i]))).toEqual([]);
});
