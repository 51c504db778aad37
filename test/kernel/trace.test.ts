import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import {
  beveledCube,
  box,
  cylinder,
  Mesh,
  MeshrayError,
  plane,
  RayCaster,
  Scene,
  sphere,
  torus,
} from '../../src/node/index.js';
import { bruteForce, seeded, trianglesOf } from './brute-force.js';
import { arena, engine, loadEntry, pack, thread } from './harness.js';

const traversals = await loadEntry('test/kernel/traversals-entry.ts');
const rayAddress = arena.allocate(16 * 6 * 4);

/** Casts rays as a render does, 16 at a time. Each way gives distances in the scene's units, and −1 for a miss. */
async function rendererOf(scene) {
  const { render, space } = await pack(scene);
  const load = (rays) => {
    const numbers = rays.flatMap((ray) => [
      ...[0, 1, 2].map((axis) => (ray[axis] - space.center[axis]) * space.scale),
      ...vec3.normalize([0, 0, 0], ray.slice(3)),
    ]);
    engine.heap.f32.set(numbers, rayAddress / 4);
  };
  const toScene = (distance) => (distance < 0 ? -1 : distance / space.scale);
  return {
    singly(rays, tMax, anyHit) {
      load(rays);
      return rays.map((_, i) =>
        toScene(traversals.single(render, thread.address, rayAddress + i * 24, tMax * space.scale, anyHit)),
      );
    },
    'in packets'(rays, tMax, anyHit) {
      load(rays);
      traversals.packet(render, thread.address, rayAddress, tMax * space.scale, anyHit);
      return rays.map((_, i) => toScene(traversals.packetDistance(thread.address, i)));
    },
    layer(ray, skip) {
      load([ray]);
      return toScene(traversals.layer(render, thread.address, rayAddress, skip));
    },
  };
}

function soup(random, count, size) {
  const vertices = Array.from({ length: count }, () => {
    const centre = random.vector();
    return [0, 1, 2].map(() => vec3.add([0, 0, 0], centre, random.vector(size)));
  }).flat();
  return new Mesh({ vertices, triangles: vertices.map((_, index) => index) });
}

function randomScene(random, seed) {
  const meshes = [soup(random, 1 + (seed % 7), 0.8), soup(random, 150, 0.25)];
  // Stretching every other scene's triangles aslant makes the builder slice them.
  if (seed % 2) meshes[1].scale([1, 0.08, 0.08]).rotate(50, [1, 2, 3]);
  const scene = new Scene();
  for (let i = 0; i <= seed % 5; i++) {
    const scale = random.vector().map((value) => value + Math.sign(value) * 0.3);
    if (i === 2) scale[seed % 3] *= 1e-3;
    if (i === 3) scale[seed % 3] = 0;
    const transform = [{ scale }, { rotate: random() * 180, axis: random.vector() }, { translate: random.vector(0.7) }];
    scene.add(meshes[(seed + i) % 2], { transform });
  }
  return scene;
}

function cameraRays(eye, side, spread) {
  return Array.from({ length: side * side }, (_, pixel) => {
    const aim = [((pixel % side) / side - 0.5) * spread, (Math.floor(pixel / side) / side - 0.5) * spread, 0];
    return [...eye, ...vec3.subtract([0, 0, 0], aim, eye)];
  });
}

describe('against a brute-force tracer', () => {
  it.each(Array.from({ length: 15 }, (_, seed) => seed))('finds the same hits in random scene %i', async (seed) => {
    const random = seeded(seed);
    const scene = randomScene(random, seed);
    const triangles = trianglesOf(scene);
    const caster = await RayCaster.create(scene);
    const scattered = Array.from({ length: 301 }, () => [...random.vector(1.5), ...random.vector(3)]);
    let hitCount = 0;
    for (const rays of [scattered, cameraRays([random(), random(), 4], 22, 2), cameraRays([0, 0, 3], 12, 0.05)]) {
      const hits = caster.castMany(Float64Array.from(rays.flat()));
      for (const [index, ray] of rays.entries()) {
        const expected = bruteForce(triangles, ray.slice(0, 3), ray.slice(3));
        if (expected.margin < 1e-4) continue;
        const single = caster.cast(ray.slice(0, 3), ray.slice(3));
        expect(single === null).toBe(expected.object < 0);
        if (!single) {
          expect([hits.distances[index], hits.triangles[index], hits.objects[index]]).toEqual([
            Number.POSITIVE_INFINITY,
            -1,
            -1,
          ]);
          continue;
        }
        hitCount++;
        expect(hits.distances[index]).toBeCloseTo(expected.distance, 3);
        expect(single.distance).toBeCloseTo(expected.distance, 3);
        // A flattened mesh has many triangles at the same distance.
        if (seed % 5 >= 2) continue;
        expect([hits.objects[index], hits.triangles[index]]).toEqual([expected.object, expected.triangle]);
        expect(Math.abs(vec3.dot(single.normal, expected.normal))).toBeCloseTo(1, 5);
      }
    }
    expect(hitCount).toBeGreaterThan(5);
  });
});

describe.each(['singly', 'in packets'])('rays that a render traces %s', (manner) => {
  it.each(Array.from({ length: 10 }, (_, seed) => seed))(
    'find what brute force does in random scene %i',
    async (seed) => {
      const random = seeded(seed + 100);
      const scene = randomScene(random, seed);
      const triangles = trianglesOf(scene);
      const cast = (await rendererOf(scene))[manner];
      const counts = { hits: 0, misses: 0 };
      for (let group = 0; group < 30; group++) {
        const { a, b, c } = triangles[(group * 7) % triangles.length];
        const [origin, target, spread, tMax] = [
          random.vector(1.5),
          vec3.lerp([0, 0, 0], a, vec3.lerp([0, 0, 0], b, c, 0.5), 0.6),
          10 ** -(group % 3),
          1.5 + random(),
        ];
        const rays = Array.from({ length: 16 }, () => [
          ...origin,
          ...random.vector(spread).map((step, axis) => target[axis] + step - origin[axis]),
        ]);
        const [nearest, any] = [cast(rays, tMax, false), cast(rays, tMax, true)];
        for (const [index, ray] of rays.entries()) {
          const { distance, margin } = bruteForce(triangles, origin, ray.slice(3));
          if (margin < 1e-4 || Math.abs(distance - tMax) < 1e-3) continue;
          counts[distance < tMax ? 'hits' : 'misses']++;
          expect(nearest[index]).toBeCloseTo(distance < tMax ? distance : -1, 3);
          expect(any[index] > 0 && any[index] < tMax).toBe(distance < tMax);
        }
      }
      expect(Math.min(counts.hits, counts.misses)).toBeGreaterThan(3);
    },
  );
});

it('steps through every layer that brute force finds, more than one walk can hold', async () => {
  const random = seeded(5);
  const scene = new Scene().add(soup(random, 1500, 1.2).scale([1, 0.6, 0.6]).rotate(50, [1, 2, 3]), {
    material: { opacity: 0.5 },
  });
  const triangles = trianglesOf(scene);
  const renderer = await rendererOf(scene);
  let most = 0;
  for (let attempt = 0; attempt < 12; attempt++) {
    const origin = vec3.scale([0, 0, 0], vec3.normalize([0, 0, 0], random.vector()), 4);
    const ray = [...origin, ...vec3.subtract([0, 0, 0], random.vector(0.1), origin)];
    const each = triangles.map((triangle) => bruteForce([triangle], origin, ray.slice(3)));
    if (each.some(({ margin }) => margin < 1e-5)) continue;
    const distances = each
      .map(({ distance }) => distance)
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
    most = Math.max(most, distances.length);
    expect([...distances, -1].map((_, skip) => renderer.layer(ray, skip))).toEqual(
      [...distances, -1].map((distance) => expect.closeTo(distance, 2)),
    );
  }
  expect(most).toBeGreaterThan(64);
});

describe('rays aimed at edges and vertices', () => {
  const solids = {
    sphere: () => sphere({ radius: 1, segments: 96 }),
    'beveled cube': () => beveledCube({ size: 2, bevel: 0.3 }).rotate(45, 'z').rotate(45, 'x').rotate(30, 'y'),
    'upright box': () => box({ size: 2 }),
    'rod of slivers': () => cylinder({ radius: 0.5, height: 40, segments: 500 }).rotate(33, [1, 2, 3]),
  };

  // From inside a closed mesh, every ray must hit it: 4 × 2 × 128,000 rays.
  describe.each(Object.keys(solids))('never leave a %s', (name) => {
    it.each(['singly', 'in packets'])('%s', async (manner) => {
      const mesh = solids[name]();
      const random = seeded(1);
      const rays = new Float64Array(128_000 * 6);
      for (let group = 0; group < rays.length; group += 16 * 6) {
        const first = Math.floor(Math.abs(random()) * mesh.triangleCount) * 3;
        const [a, b] = [0, 1].map((step) =>
          mesh.vertices.subarray(mesh.triangleIndices[first + ((group / 96 + step) % 3)] * 3),
        );
        let origin = random.vector(0.2);
        for (let ray = 0; ray < 16; ray++) {
          if (manner === 'singly') origin = random.vector(0.2);
          const target = vec3.lerp([0, 0, 0], a, b, ray < 2 ? ray : Math.abs(random()));
          rays.set([...origin, ...vec3.subtract(target, target, origin)], group + ray * 6);
        }
      }
      const { triangles } = (await RayCaster.create(mesh)).castMany(rays);
      expect(triangles.filter((triangle) => triangle < 0)).toHaveLength(0);

      const cast = (await rendererOf(new Scene().add(mesh)))[manner];
      let escaped = 0;
      for (let group = 0; group < 2000; group++) {
        const some = Array.from({ length: 16 }, (_, ray) => [
          ...rays.subarray(group * 96 + ray * 6, group * 96 + ray * 6 + 6),
        ]);
        escaped += cast(some, 1000, group % 2).filter((distance) => distance < 0).length;
      }
      expect(escaped).toBe(0);
    });
  });

  it('miss just past the rim of a cylinder of 20,000 slivers', async () => {
    const cast = await rendererOf(new Scene().add(cylinder({ radius: 1, height: 2, segments: 20_000 })));
    const eye = [0, 1.001, 6];
    const rays = Array.from({ length: 16 }, (_, ray) => [...eye, ray * 0.01 - 0.08, 0, -1]);
    for (const manner of ['singly', 'in packets'])
      expect(cast[manner](rays, 100, false)).toEqual(new Array(16).fill(-1));
  });

  it('hit a lone triangle at its corners, along an axis', async () => {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ];
    const caster = await RayCaster.create(
      new Scene().add(new Mesh({ vertices: corners, triangles: [0, 1, 2] })).add(box().translate([5, 0, 0])),
    );
    for (const [x, y] of corners) expect(caster.cast([x, y, 2], [0, 0, -1])?.distance).toBeCloseTo(2, 5);
  });
});

describe('awkward meshes', () => {
  /** Casts down at the middle of each cell of a grid over the unit square, and gives how many rays hit at distance 1. */
  async function countHits(content, side) {
    const cell = (index) => [((index % side) + 0.5) / side, (Math.floor(index / side) + 0.25) / side, 1, 0, 0, -1];
    const caster = await RayCaster.create(content);
    const { distances } = caster.castMany(
      Float64Array.from(Array.from({ length: side ** 2 }, (_, i) => cell(i)).flat()),
    );
    caster.dispose();
    return distances.filter((distance) => Math.abs(distance - 1) < 1e-6).length;
  }

  const square = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];

  // With each ray testing the whole pile, these three would take many minutes.
  it('takes a million copies of two triangles that share a box', async () => {
    const triangles = Uint32Array.from({ length: 3_000_000 }, (_, index) => [0, 1, 2, 1, 3, 2][index % 6]);
    expect(await countHits(new Mesh({ vertices: square, triangles }), 400)).toBe(400 * 400);
  });

  it('takes a pile of identical instances, and keeps one that only shares their box', async () => {
    const half = new Mesh({ vertices: square, triangles: [0, 1, 2] });
    const scene = new Scene({ objects: Array.from({ length: 30_000 }, () => ({ mesh: half })) });
    scene.add(half, { transform: [{ rotate: 180, axis: 'z', about: [0.5, 0.5, 0] }] });
    expect(await countHits(scene, 400)).toBe(400 * 400);
  });

  it('takes a pile of long triangles with no area', async () => {
    const ends = Array.from({ length: 300_000 }, (_, index) => [1, 1 - index / 1e6, 0.5]);
    const triangles = [[0, 1, 2], ...ends.map((_, index) => [0, 0, 4 + index])];
    const mesh = new Mesh({ vertices: [...square, ...ends.flat()], triangles });
    expect(await countHits(mesh, 400)).toBe((400 * 401) / 2);
  });

  it('takes triangles of exponentially growing size', async () => {
    const sizes = Array.from({ length: 5000 }, (_, index) => 1.02 ** (index - 4999));
    const vertices = sizes.flatMap((size) => [size, -size, -size, size, size, -size, size, 0, size]);
    const mesh = new Mesh({
      vertices: [...vertices, -1, 5, 5, -1, -5, 5, -1, 5, -5],
      triangles: Array.from({ length: 15_003 }, (_, index) => index),
    });
    const caster = await RayCaster.create(mesh);
    expect(caster.cast([2, 0, 0], [-1, 0, 0])).toMatchObject({ triangle: 4999, distance: expect.closeTo(1, 5) });
    expect(caster.cast([-0.5, 0, 0], [1, 0, 0])?.distance).toBeCloseTo(0.5, 3);
  });

  it('never hits a triangle with no area', async () => {
    const caster = await RayCaster.create(
      new Mesh({ vertices: [0, 0, 0, 1, 0, 0, 2, 0, 0], triangles: [0, 1, 2, 1, 1, 1] }),
    );
    expect(caster.cast([1, 0, 1], [0, 0, -1])).toBeNull();
  });
});

describe('RayCaster', () => {
  it('gives true distances, the point, the outward normal and the name', async () => {
    const scene = new Scene()
      .add(torus().translate([50, 0, 0]))
      .add(box({ size: 2 }), { name: 'crate', transform: [{ scale: [-1, 3, 1] }] });
    const caster = await RayCaster.create(scene);
    const near = (vector) => vector.map((value) => expect.closeTo(value, 4));
    expect(caster.cast([5, 0.5, 0.25], [-10, 0, 0])).toMatchObject({
      distance: expect.closeTo(4, 4),
      point: near([1, 0.5, 0.25]),
      normal: near([1, 0, 0]),
      object: 1,
      name: 'crate',
    });
    expect(caster.cast([0, 0, 0], [0, 1e-3, 0])).toMatchObject({
      distance: expect.closeTo(3, 4),
      normal: near([0, 1, 0]),
    });
  });

  it('keeps its aim from far away', async () => {
    const caster = await RayCaster.create(plane({ size: 0.01 }));
    expect(caster.cast([3e6, 4e6, 0], [-3, -4, 0])?.distance).toBeCloseTo(5e6, 4);
    expect(caster.cast([3e6, 4e6, 0.006], [-3, -4, 0])).toBeNull();
  });

  it('sees the mesh as it was when the caster was made', async () => {
    const mesh = box({ size: 2 });
    const before = RayCaster.create(mesh);
    mesh.translate([0, 0, 1]);
    const after = await RayCaster.create(mesh);
    expect((await before).cast([0, 0, 5], [0, 0, -1])?.distance).toBeCloseTo(4, 5);
    expect(after.cast([0, 0, 5], [0, 0, -1])?.distance).toBeCloseTo(3, 5);
  });

  it('misses in an empty scene, and with rays that are not rays', async () => {
    expect((await RayCaster.create(new Scene())).cast([0, 0, 1], [0, 0, -1])).toBeNull();
    const caster = await RayCaster.create(box());
    expect([
      ...caster.castMany(Float32Array.of(0, 0, 2, 0, 0, 0, Number.NaN, 0, 2, 0, 0, -1, 0, 0, 2, 0, 0, -1)).objects,
    ]).toEqual([-1, -1, 0]);
    expect(caster.castMany(new Float32Array(0)).distances).toHaveLength(0);
    expect(() => caster.cast([0, 0, 2], [0, 0, 0])).toThrow(MeshrayError);
    expect(() => caster.castMany(new Float32Array(7))).toThrow(/six numbers/);
    caster.dispose();
    expect(() => caster.cast([0, 0, 2], [0, 0, -1])).toThrow(/disposed/);
  });
});
