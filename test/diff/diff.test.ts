import { Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { box, cylinder, diff, Mesh, merge, plane, render, Scene, sphere, torus } from '../../src/node/index.js';
import { stepCylinders } from '../formats/cad-files.js';
import { cornersOf, gltf, obj, read } from '../formats/samples.js';
import { seeded } from '../kernel/brute-force.js';
import { pixelAt } from '../render/pixels.js';
import { circle, plate, shapeOf, square, stlOf } from './parts.js';

const none = { changed: false, added: 0, removed: 0 };
const within = (share, value) => ({ asymmetricMatch: (actual) => Math.abs(actual / value - 1) <= share });

describe('finds no change in', () => {
  test.each([
    ['a plane in 2 triangles or 20,000', plane(), plane({ segments: 100 })],
    ['a plate with holes of 24 sides or 77', plate(circle(70, 30, 12, 24)), plate(circle(70, 30, 12, 77, 0.3))],
    ['a cylinder', cylinder({ segments: 32 }), cylinder({ segments: 45 })],
    ['fans of slivers', cylinder({ segments: 1000 }), cylinder({ segments: 999 })],
    ['a sphere', sphere({ segments: 32 }), sphere({ segments: 50 }).rotate(40, [1, 2, 3])],
    ['a torus', torus({ segments: 48, sides: 24 }), torus({ segments: 70, sides: 31 })],
    ['a box that is inside out', box(), new Mesh({ vertices: cornersOf(box()).reverse() })],
    ['a part far from the origin', box().translate([1e7, 0, 0]), box().rotate(90, 'y').translate([1e7, 0, 0])],
  ])('%s', async (_, a, b) => {
    expect(await diff(a, b)).toMatchObject(none);
    expect(await diff(b, a)).toMatchObject(none);
  });

  test('placed and mirrored copies, beside one mesh of them all', async () => {
    const wedge = cylinder({ segments: 3 }).translate([2, 0, 0]);
    const placed = new Scene().add(wedge).add(wedge, { transform: [{ scale: [-1, 2, 1] }] });
    expect(await diff(placed, merge([wedge, wedge.clone().scale([-1, 2, 1])]))).toMatchObject(none);
  });

  test('a STEP file beside a coarse STL of it in inches', async () => {
    const pin = cylinder({ height: 4, segments: 30 }).rotate(90, 'x').translate([0, 0, 2]);
    const difference = await diff(
      await read('a.step', stepCylinders({ isInches: true })),
      await read('a.stl', stlOf(pin)),
    );
    expect(difference).toMatchObject({ ...none, unit: 'inch' });
  });
});

describe('measures', () => {
  test('a moved square hole: its four walls and two lids, each way', async () => {
    const difference = await diff(plate(square(20, 20, 10)), plate(square(60, 20, 10)), { tolerance: 0 });
    const [walls, lids, whole] = [4 * 10 * 8, 2 * 10 * 10, 2 * 100 * 60 + 2 * 160 * 8];
    expect(difference).toMatchObject({
      changed: true,
      added: within(1e-4, walls + lids),
      removed: within(1e-4, walls + lids),
      unchanged: within(1e-4, whole - 2 * lids),
    });
  });

  test('a round hole that is moved by its radius: the walls, and a lune on each face', async () => {
    const { added, removed } = await diff(plate(circle(30, 30, 8, 96)), plate(circle(38, 30, 8, 128)));
    const lune = 8 ** 2 * (Math.PI / 3 + Math.sqrt(3) / 2);
    expect([added, removed]).toEqual(Array(2).fill(within(0.015, 2 * Math.PI * 8 * 8 + 2 * lune)));
  });

  test('a pinhole in the middle of a large triangle, and puts it there', async () => {
    const { scene, removed } = await diff(plate(), plate(square(70, 40, 0.5)), { tolerance: 0.01 });
    expect(removed).toEqual(within(1e-3, 2 * 0.48 ** 2));
    const close = (point) => point.map((value) => expect.closeTo(value, 3));
    expect(scene.get('old').mesh.bounds).toEqual({ min: close([70.01, 19.51, 0]), max: close([70.49, 19.99, 8]) });
  });

  test('a flat face that moved by less than the facets of its hole stray', async () => {
    const hole = circle(50, 30, 20, 24);
    const { removed, maxTolerance } = await diff(plate(hole, 8), plate(hole, 8.05));
    expect(maxTolerance).toBeGreaterThan(20 * (1 - Math.cos(Math.PI / 24)));
    expect(removed).toEqual(within(0.02, 6000 - Math.PI * 20 ** 2));
  });

  test('a round hole that became a hexagon', async () => {
    const { added } = await diff(plate(circle(50, 30, 5, 96)), plate(circle(50, 30, 5, 6)));
    expect(added).toEqual(within(0.03, 6 * 5 * 8 + 2 * 25 * (Math.PI - 1.5 * Math.sqrt(3))));
  });

  test('a hole that is a tenth wider', async () => {
    const { added } = await diff(plate(circle(50, 30, 2.5, 48)), plate(circle(50, 30, 2.55, 48)));
    expect(added).toEqual(within(0.02, Math.PI * 5.1 * 8));
  });

  test('by the tolerance that is given, on flat faces and curves alike', async () => {
    const changed = async (a, b, tolerance) => (await diff(a, b, { tolerance })).changed;
    expect([await changed(plate('', 8), plate('', 9), 1.01), await changed(plate('', 8), plate('', 9), 0.99)]).toEqual([
      false,
      true,
    ]);
    const [coarse, fine] = [cylinder({ segments: 24 }), cylinder({ segments: 240 })];
    const sagitta = 1 - Math.cos(Math.PI / 24);
    expect([await changed(coarse, fine, 1.05 * sagitta), await changed(coarse, fine, 0.95 * sagitta)]).toEqual([
      false,
      true,
    ]);
  });

  test('all of a model that is new, or gone', async () => {
    expect(await diff(null, box())).toMatchObject({ changed: true, added: 24, removed: 0, unchanged: 0 });
    expect(await diff(box(), null)).toMatchObject({ changed: true, added: 0, removed: 24, unchanged: 0 });
  });
});

test.each([1, 2, 3])("random triangles are cut where three.js's distances say, with seed %i", async (seed) => {
  const random = seeded(seed);
  const soup = () => new Mesh({ vertices: Array.from({ length: 9 * 50 }, random) });
  const trianglesOf = (mesh) => {
    const { vertices, faces } = shapeOf(mesh);
    return faces.map((face) => new Triangle(...face.map((corner) => new Vector3(...vertices[corner]))));
  };
  const [before, after, tolerance] = [soup(), soup(), 0.02];
  const { scene, added, unchanged } = await diff(before, after, { tolerance });
  expect(added + unchanged).toEqual(
    within(
      1e-6,
      trianglesOf(after).reduce((sum, each) => sum + each.getArea(), 0),
    ),
  );

  const { mesh } = scene.get('new');
  const [pieces, others] = [trianglesOf(mesh), trianglesOf(before)];
  const [near, far] = mesh.parts.map(({ start, count }) =>
    Array.from({ length: 500 }, (_, i) => {
      const point = pieces[start + Math.floor((i * count) / 500)].getMidpoint(new Vector3());
      return Math.min(...others.map((other) => other.closestPointToPoint(point, new Vector3()).distanceTo(point)));
    }),
  );
  // A prism's corners reach further than its faces.
  expect(Math.max(...near)).toBeLessThan(2.5 * tolerance);
  expect(Math.min(...far)).toBeGreaterThan(0.999 * tolerance);
});

describe('across formats', () => {
  const part = () => plate(square(20, 20, 10));
  const stl = () => read('a.stl', stlOf(part()));
  const asGltf = (mesh) => read('a.gltf', JSON.stringify(gltf(shapeOf(mesh)).json));

  test('millimetres with z up meet metres with y up', async () => {
    const exported = await asGltf(part().rotate(-90, 'x').scale(0.001));
    const forward = await diff(await stl(), exported);
    expect(forward).toMatchObject({ ...none, unit: 'meter', unchanged: within(1e-5, 14_680e-6) });
    expect(forward.scene.warnings).toEqual([expect.stringContaining('millimeter'), expect.stringContaining('turned')]);
    expect(await diff(exported, await stl())).toMatchObject({ ...none, unit: 'millimeter' });
  });

  test('coordinates that were copied as they are stay unturned', async () => {
    const difference = await diff(await stl(), await read('a.obj', obj(shapeOf(part()))));
    expect([difference.changed, difference.scene.warnings]).toEqual([false, []]);
  });

  test('"up" keeps the old model from being turned', async () => {
    const turned = await read('a.obj', obj(shapeOf(part().rotate(-90, 'x'))));
    expect((await diff(await stl(), turned)).changed).toBe(false);
    expect((await diff(await stl(), turned, { up: 'z' })).changed).toBe(true);
  });

  test('with no unit on either side, a new scale is a change', async () => {
    expect((await diff(await stl(), await read('b.stl', stlOf(part().scale(25.4))))).changed).toBe(true);
  });
});

describe('the picture', () => {
  /** Looks down on a plate, with a pixel for each unit. */
  function fromAbove({ scene }, options = {}) {
    scene.camera = { position: [50, 30, 100], target: [50, 30, 0], orthographic: 60 };
    return render(scene, { width: 100, height: 60, samples: 1, ...options });
  }

  test('is even grey where faces coincide, green on the filled hole and red on the new one', async () => {
    const frame = await fromAbove(await diff(plate(square(20, 20, 10)), plate(square(60, 20, 10))));
    const hueAt = (x, y) => {
      const [red, green] = pixelAt(frame, x, y);
      return Math.abs(red - green) < 10 ? 'grey' : red > green ? 'red' : 'green';
    };
    const expectedAt = (x, y) =>
      y < 20 || y >= 30 ? 'grey' : ({ 2: 'green', 6: 'red' }[Math.floor(x / 10)] ?? 'grey');
    const everyPixel = (at) => Array.from({ length: 6000 }, (_, i) => at(i % 100, Math.floor(i / 100)));
    expect(everyPixel(hueAt)).toEqual(everyPixel(expectedAt));
  });

  test('shows a removed face through the added one over it', async () => {
    const { scene } = await diff(plate('', 8), plate('', 12));
    const [red, green, blue] = pixelAt(await fromAbove({ scene }), 50, 30);
    expect(green).toBeGreaterThan(red);
    expect(red).toBeGreaterThan(blue + 30);
  });

  test('in section shows a cavity that was filled in', async () => {
    const cavity = box({ size: 4 }).translate([50, 30, 4]);
    const frame = await fromAbove(await diff(merge([plate(), cavity]), plate()), { section: 'z' });
    const [red, green, blue] = pixelAt(frame, 50, 30);
    expect(red).toBeGreaterThan(Math.max(green, blue) + 80);
    expect(pixelAt(frame, 10, 10)[2]).toBeGreaterThanOrEqual(pixelAt(frame, 10, 10)[0]);
  });
});

test('the same on any number of threads', async () => {
  const run = async (threads) => {
    const { scene } = await diff(sphere(), sphere().translate([0.3, 0, 0]), { threads });
    return Buffer.concat(scene.meshes.map(({ vertices }) => Buffer.from(vertices.slice().buffer)));
  };
  expect((await run(1)).equals(await run(3))).toBe(true);
});

test.each([
  [() => diff(null, null), /neither model has a surface/],
  [() => diff('old.stl', box()), /the old model as a Scene/],
  [() => diff(box(), box(), { tolerance: -1 }), /^tolerance: /],
  [() => diff(box(), box(), { tolerence: 1 }), /Did you mean "tolerance"/],
  [() => diff(box(), box(), { up: 'w' }), /^up: /],
  [async () => diff(box(), await read('a.xyz', '0 0 0\n1 0 0\n0 1 0\n')), /new model has only points/],
  [() => diff(box(), box(), { signal: AbortSignal.abort(new Error('stop')) }), /stop/],
])('refuses what it cannot compare (%#)', async (run, message) => {
  await expect(run()).rejects.toThrow(message);
});
