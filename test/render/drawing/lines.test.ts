import { describe, expect, it } from 'vitest';
import { box, cylinder, Mesh, merge, render, Scene, sphere, torus } from '../../../src/node/index.js';
import { card, pixelAt } from '../pixels.js';
import { renderWithWorkers } from '../tallies.js';
import { fromFront, inkAt, linesInRow, project, remade, sceneOf, totalInk } from './support.js';

const edges = { edges: true };
const at = (...columns) => columns.map((x) => ({ x: expect.closeTo(x, 1), width: expect.closeTo(1, 1) }));

describe('edges', () => {
  it('fall where the sides of a box do, one pixel wide at any phase, with no diagonal', async () => {
    const frame = await fromFront(sceneOf(box({ size: [2.03, 2, 2] }).translate([0.013, 0, 0])), edges);
    for (const row of [30, 50, 68]) expect(linesInRow(frame, row)).toEqual(at(50 - 25 * 1.002, 50 + 25 * 1.028));
  });

  it("follow a cylinder's silhouettes, and not its facets", async () => {
    const frame = await fromFront(sceneOf(cylinder({ radius: 1.2, height: 2, segments: 64 })), edges);
    expect(linesInRow(frame, 50)).toEqual(at(20, 80));
  });

  it("draw a sphere's outline whole and even, in perspective", async () => {
    // From 5 away, a unit sphere's outline has a tangent of 1 / √24. The picture's half height is tan 15°.
    const scene = sceneOf(sphere({ radius: 1, segments: 128 }));
    scene.camera = { position: [3, 0, 4], target: [0, 0, 0], fov: 30 };
    const frame = await render(scene, { width: 100, height: 100, samples: 1, ink: true, ...edges });
    const radius = 50 / Math.sqrt(24) / Math.tan(Math.PI / 12);
    for (let y = 0; y < 100; y++) {
      for (let x = 0; x < 100; x++) {
        const distance = Math.abs(Math.hypot(x - 49.5, y - 49.5) - radius);
        expect(Math.abs(inkAt(frame, x, y) - Math.max(0, 1 - distance))).toBeLessThan(0.15);
      }
    }
  });

  it('show the nine edges of a cube that can be seen, and hide the other three', async () => {
    const frame = await render(sceneOf(box({ size: 2 })), { width: 160, height: 160, samples: 1, ink: true, ...edges });
    const shown = [];
    for (const axis of [0, 1, 2]) {
      for (const [u, v] of [
        [-1, -1],
        [-1, 1],
        [1, -1],
        [1, 1],
      ]) {
        const [x, y] = project(frame.camera, frame, [u, v].toSpliced(axis, 0, 0.2));
        shown.push(inkAt(frame, Math.floor(x), Math.floor(y)) > 0.25);
      }
    }
    // The camera is toward +x, +y and +z, so the hidden edges are those with both other coordinates negative.
    expect(shown).toEqual([0, 1, 2].flatMap(() => [false, true, true, true]));
  });

  it('stop where something passes in front, however thin the gap', async () => {
    const cover = new Mesh({
      vertices: [
        [0, -3, 1.001],
        [9, 0, 1.001],
        [0, 3, 1.001],
      ],
    });
    expect(linesInRow(await fromFront(sceneOf(box({ size: 2 }), cover), edges), 50)).toEqual(at(25, 50));
  });

  it('show a step that is far shallower than a pixel', async () => {
    const plate = merge([box({ size: [3, 3, 1] }), box({ size: [1, 1, 1.01] })]);
    expect(linesInRow(await fromFront(sceneOf(plate), edges), 50)).toEqual(at(12.5, 37.5, 62.5, 87.5));
  });

  it('draw open borders, even of a sheet that is edge-on', async () => {
    expect(linesInRow(await fromFront(sceneOf(card(2)), edges), 40)).toEqual(at(25, 75));
    expect(linesInRow(await fromFront(sceneOf(card(2).rotate(90, 'y')), edges), 40)).toEqual(at(50));
  });

  it.each([
    [
      'T-junctions',
      ([a, b, c], index) => {
        const middles = [
          [a, b],
          [b, c],
          [c, a],
        ].map(([p, q]) => p.map((part, axis) => (part + q[axis]) / 2));
        const [ab, bc, ca] = middles;
        return index % 2 ? [[a, b, c]] : [[a, ab, ca], [b, bc, ab], [c, ca, bc], middles];
      },
    ],
    ['triangles wound both ways', (corners, index) => [index % 2 ? corners : corners.toReversed()]],
    ['back-to-back copies', (corners) => [corners, corners.toReversed()]],
  ])('leave a flat face clear despite %s', async (_, edit) => {
    const frame = await fromFront(sceneOf(remade(box({ size: 2 }), edit)), edges);
    expect(linesInRow(frame, 40)).toEqual(at(25, 75));
  });

  it('close the rim of a hole among slivers', async () => {
    // Each of the rim's 256 edges is the short side of a triangle that reaches a far corner of the plate.
    const onRim = (step) => [Math.cos, Math.sin].map((wave) => 0.2 * wave((step * Math.PI) / 128)).concat(0);
    const vertices = Array.from({ length: 256 }, (_, step) => {
      const corner = onRim(64 * Math.floor(step / 64) + 32).map((part) => 60 * part);
      return [onRim(step), corner, onRim(step + 1)];
    });
    const frame = await fromFront(sceneOf(new Mesh({ vertices: vertices.flat() })), { ...edges, zoom: 5 });
    for (let step = 0; step < 256; step++) {
      const [x, y] = onRim(step).map((part) => Math.floor(50 + 125 * part));
      expect(inkAt(frame, x, y)).toBeGreaterThan(0.2);
    }
  });

  it("leave out what isn't drawn", async () => {
    const scene = sceneOf(box({ size: 1 })).add(card(3, 2), { material: { opacity: 0, alphaMode: 'mask' } });
    expect(linesInRow(await fromFront(scene, edges), 50)).toEqual(at(37.5, 62.5));
  });

  it('are clipped to a camera that is among them', async () => {
    const scene = sceneOf(box({ size: [2, 2, 1e3] }));
    scene.camera = { position: [0, 0, 0], target: [0, 0, -1], fov: 90 };
    const frame = await render(scene, { width: 100, height: 100, samples: 1, ink: true, ...edges });
    expect(linesInRow(frame, 10).map(({ x }) => x)).toEqual([expect.closeTo(10.5, 1), expect.closeTo(89.5, 1)]);
  });

  it('are dark on most things, pale on black ones, and opaque on a transparent background', async () => {
    const lineOn = async (material) => {
      const scene = new Scene().add(box({ size: 2.04 }), { material });
      return pixelAt(await fromFront(scene, { ...edges, background: 'transparent' }), 24, 50);
    };
    const [onWhite, onBlack] = [await lineOn('white'), await lineOn('black')];
    expect([onWhite[1] < 40, onBlack[1] > 150, onWhite[3], onBlack[3]]).toEqual([true, true, 255, 255]);
  });
});

it('a wireframe has every edge that can be seen', async () => {
  const frame = await fromFront(sceneOf(box({ size: 2 })), { wireframe: true });
  expect(linesInRow(frame, 35)).toHaveLength(3);
  // Four sides of 50 pixels and a diagonal, at half the strength of an edge.
  expect(totalInk(frame) / (0.5 * 50 * (4 + Math.SQRT2))).toBeCloseTo(1, 1);
});

it('lines have the same bytes on any number of threads', async () => {
  const options = { width: 160, height: 120, edges: true, wireframe: true };
  const make = () => sceneOf(torus());
  const [alone, shared] = [
    await render(make(), { ...options, threads: 1 }),
    await renderWithWorkers(make, { ...options, threads: 3 }),
  ];
  expect(Buffer.compare(alone.data, shared.data)).toBe(0);
});

it('too many placed triangles to outline are refused', async () => {
  const [scene, mesh] = [new Scene(), sphere({ segments: 256 })];
  for (let placed = 0; placed <= 200e6; placed += mesh.triangleCount) scene.add(mesh);
  await expect(render(scene, { width: 8, height: 8, edges: true })).rejects.toThrow(/too many placed triangles/);
});
