import { describe, expect, it } from 'vitest';
import { box, cylinder, merge, render, Scene, sphere, torus } from '../../../src/node/index.js';
import { cutInstances } from '../../../src/render/drawing/section.js';
import { areaVectorOf, normalizeInstances } from '../../../src/render/pack/normalize.js';
import { planDrawing } from '../../../src/scene/drawing-plan.js';
import { placeInstances } from '../../../src/scene/take-snapshot.js';
import { card, pixelAt, shareDiffering } from '../pixels.js';
import { fromFront, linesInRow, remade, sceneOf } from './support.js';

function cut(scene, options) {
  const { section, spin } = planDrawing(scene, options);
  return cutInstances(normalizeInstances(placeInstances(scene, options), true), section, spin);
}

/** The vector area of the caps, which are the part after each mesh's own. */
function capsOf(scene, section) {
  const total = [0, 0, 0];
  const whole = placeInstances(scene);
  for (const [index, instance] of cut(scene, { section }).entries()) {
    const { partStarts, triangles } = instance.mesh;
    for (let triangle = partStarts[whole[index].materials.length]; triangle < triangles.length / 3; triangle++)
      for (const [axis, part] of areaVectorOf(instance, triangle).entries()) total[axis] += part;
  }
  return total;
}

const near = (...vector) => vector.map((part) => expect.closeTo(part, 4));
const polygonArea = (sides, radius) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);
const insideOut = (mesh) => remade(mesh, (corners) => [corners.toReversed()]);
const isCap = ([red, , blue]) => red > 2 * blue + 20;

describe("a section's caps", () => {
  it.each([
    ['x', [15, 0, 0]],
    ['y=1.2', [0, 10, 0]],
    ['-z=-2', [0, 0, -6]],
  ])('have the area of a 2×3×5 box at %s, and face the side that is gone', (section, area) => {
    expect(capsOf(sceneOf(box({ size: [2, 3, 5] })), section)).toEqual(near(...area));
  });

  it('are a regular hexagon across the diagonal of a cube', () => {
    const transform = [
      { rotate: 45, axis: 'z' },
      { rotate: (Math.acos(1 / Math.sqrt(3)) * 180) / Math.PI, axis: 'x' },
    ];
    expect(capsOf(new Scene().add(box({ size: 2 }), { transform }), 'z')).toEqual(near(0, 0, 3 * Math.sqrt(3)));
  });

  it('follow an object that is stretched, mirrored and far from the origin', () => {
    const transform = [{ scale: [-3, 100, 0.5] }, { translate: [1e6, 0, 0] }];
    expect(capsOf(new Scene().add(cylinder({ radius: 1, segments: 12 }), { transform }), 'y=7')).toEqual(
      near(0, 4.5, 0),
    );
  });

  it('are a ring through the vertices of a torus', () => {
    const ring = torus({ radius: 2, tubeRadius: 0.5, segments: 40, tubeSegments: 16 });
    const axis = [0, 1, 2].find((each) => ring.bounds.max[each] < 1);
    expect(capsOf(sceneOf(ring), 'xyz'[axis])[axis]).toBeCloseTo(polygonArea(40, 2.5) - polygonArea(40, 1.5), 4);
  });

  const cube = (size = 2) => box({ size });
  it.each([
    ['a cavity', () => merge([cube(), insideOut(cube(1))]), 3],
    ['solids that overlap', () => merge([cube(), cube().translate([1, 1, 0])]), 7],
    ['a mesh that is inside out', () => insideOut(cube()), 4],
    [
      'triangles wound both ways',
      () => remade(cube(), (corners, index) => [index % 3 ? corners : corners.toReversed()]),
      4,
    ],
    [
      'a face in the plane',
      () => merge([box({ size: [3, 3, 1] }).translate([0, 0, -0.25]), cube(1).translate([0, 0, 0.75])]),
      9,
    ],
    ['an open box', () => remade(cube(), (corners) => (corners.every(([, , z]) => z > 0) ? [] : [corners])), 0],
    ['a sheet beside a solid', () => merge([cube(), card(9).rotate(90, 'y').translate([4, 0, 0])]), 4],
  ])('are right for %s', (_, make, area) => {
    expect(capsOf(sceneOf(make()), 'z=0.25')).toEqual(near(0, 0, area));
  });

  it('bridge a small hole that the plane passes through', () => {
    const ball = sphere({ radius: 1, segments: 64 });
    const holed = remade(ball, (corners) => (corners.some(([x]) => x > 0.999) ? [] : [corners]));
    expect(holed.triangleCount).toBeLessThan(ball.triangleCount);
    expect(capsOf(sceneOf(holed), 'y=0.01')[1]).toBeCloseTo(polygonArea(64, 1), 1);
  });
});

describe('a sectioned picture', () => {
  it('shows as many pixels of cap as the area says, with a line round them', async () => {
    const frame = await fromFront(sceneOf(sphere({ radius: 1.5, segments: 128 })), { section: 'z=-0.9' });
    let pixels = 0;
    for (let at = 0; at < frame.data.length; at += 4) pixels += Number(isCap(frame.data.subarray(at)));
    expect(pixels / (Math.PI * 30 ** 2)).toBeCloseTo(1, 1.5);
    const outlined = await fromFront(sceneOf(sphere({ radius: 1.5, segments: 128 })), {
      section: 'z=0.9',
      edges: true,
    });
    expect(linesInRow(outlined, 50).map(({ x }) => x)).toEqual([12.5, 20, 80, 87.5].map((x) => expect.closeTo(x, 0.5)));
  });

  it('keeps the textures and normals of what is left', async () => {
    const scene = () => new Scene().add(sphere({ radius: 1.5, segments: 12 }), { material: 'checker' });
    const options = { occlusion: false, shadows: false };
    const [whole, half] = [
      await fromFront(scene(), options),
      await fromFront(scene(), { ...options, section: 'y=0.3' }),
    ];
    const below = ({ data }) => ({ width: 100, height: 56, data: data.subarray(4 * 100 * 44) });
    expect(shareDiffering(below(whole), below(half), 3)).toBeLessThan(0.002);
    expect(pixelAt(half, 50, 40)).toEqual([0, 0, 0, 255]);
  });

  it('keeps the ids of the objects after one that is cut away', async () => {
    const scene = sceneOf(box({ size: 1 }).translate([0, 0, 3]), box({ size: 2 }));
    const { passes } = await fromFront(scene, { section: 'z=0.5', passes: ['id', 'depth'] });
    expect([passes.id[5050], passes.depth[5050]]).toEqual([2, expect.closeTo(9.5, 4)]);
  });

  it.each(['x', '-x', 'y', '-y', 'z', '-z'])('is seen from the side of the cut, for %s', async (section) => {
    const frame = await render(sceneOf(sphere()), { width: 33, height: 33, samples: 1, section });
    expect(isCap(pixelAt(frame, 16, 16))).toBe(true);
  });

  it('turns with a turntable, and is cut once for all its frames', () => {
    const scene = sceneOf(torus().translate([3, 1, 2]));
    const [first, later] = [0, 37].map((frame) => cut(scene, { section: 'x=3.2', turntable: true, frame })[0].mesh);
    expect(later === first).toBe(true);
  });

  it.each([
    ['z=7', 'section: z=7 misses the objects, which reach from z=-1 to 1.'],
    ['w', /^section: expected an axis .* found "w"/],
    ['z=', /^section: expected an axis/],
    ['z=1=2', /^section: expected an axis/],
  ])('refuses %s', async (section, message) => {
    await expect(render(sceneOf(box({ size: 2 })), { section })).rejects.toThrow(message);
  });
});
