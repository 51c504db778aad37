import { afterEach, describe, expect, it, vi } from 'vitest';
import { type Frame, Mesh, RayCaster, render, renderFrames, Scene, sphere, torus } from '../../src/node/index.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { JobKind } from '../../src/render/generated/layout.js';
import { hinge } from '../formats/animated.js';
import { seeded } from '../kernel/brute-force.js';
import { shareDiffering } from './pixels.js';
import { renderWithWorkers } from './tallies.js';

const engine = await startEngine();
afterEach(() => vi.restoreAllMocks());

function deformed(rest, move) {
  const mesh = rest.clone();
  for (let at = 0; at < mesh.vertices.length; at += 3)
    mesh.vertices.set(move(...rest.vertices.subarray(at, at + 3)), at);
  return mesh.update({ rest });
}
const ripple = (x, y, z) => [x, y + 0.3 * Math.sin(3 * x), 1.2 * z];
const randomNumber = seeded(1);
const unshared = ({ vertices, triangleIndices }) =>
  new Mesh({
    vertices: [...triangleIndices].map((vertex) => vertices.subarray(3 * vertex, 3 * vertex + 3)),
    triangles: triangleIndices.map((_, corner) => corner),
  });
let [corner, shift] = [0, []];
/** Sends each triangle its own way. */
function scatter(...point) {
  if (corner++ % 3 === 0) shift = point.map(() => 2 * randomNumber() - 1);
  return point.map((part, axis) => part + shift[axis]);
}

async function countBuilds(action) {
  const run = vi.spyOn(engine, 'run');
  await action();
  return run.mock.calls.filter(([{ kind }]) => kind === JobKind.MakeBoxes).length;
}

/** 40 triangles in one place, of which a BVH keeps one, beside a ball. */
function pile() {
  const ball = sphere({ segments: 64 });
  const corners = Array(40).fill([3, 0, 0, 3.02, 0, 0, 3, 0.02, 0]).flat();
  const extra = Array.from({ length: 120 }, (_, corner) => ball.vertexCount + corner);
  return new Mesh({ vertices: [...ball.vertices, ...corners], triangles: [...ball.triangleIndices, ...extra] });
}

describe('a deformed mesh', () => {
  const ring = torus({ segments: 200, sides: 100 });

  it.each([
    ['rippled', ring, ripple, 0],
    ['scattered', unshared(ring), scatter, 1],
  ])('when %s, is hit as a new mesh is', async (_, rest, move, builds) => {
    await RayCaster.create(rest);
    const mesh = deformed(rest, move);
    let caster: RayCaster;
    expect(await countBuilds(async () => (caster = await RayCaster.create(mesh)))).toBe(builds);
    const rays = Float64Array.from({ length: 6 * 2000 }, () => 3 * randomNumber() - 1.5);
    const { distances } = (await RayCaster.create(mesh.clone())).castMany(rays);
    expect(distances.filter(Number.isFinite).length).toBeGreaterThan(100);
    expect([...caster.castMany(rays).distances]).toEqual(
      [...distances].map((d) => (d < Infinity ? expect.closeTo(d, 5) : d)),
    );
  });

  it('shows triangles that were duplicates in its rest pose', async () => {
    const rest = pile();
    let moved = 0;
    const mesh = deformed(rest, (x, y, z) => [x, x < 3 ? y : y + 0.03 * Math.floor(moved++ / 3), z]);
    const caster = await RayCaster.create(mesh);
    const hits = Array.from({ length: 40 }, (_, index) => caster.cast([3.005, 0.005 + 0.03 * index, 1], [0, 0, -1]));
    expect(hits.map((hit) => hit?.distance)).toEqual(Array(40).fill(expect.closeTo(1, 5)));
  });

  it('is shaded nearly as a new mesh is, normal map included', async () => {
    const image = { width: 1, height: 1, data: Uint8Array.of(220, 128, 215, 255) };
    const picture = (mesh) =>
      render(new Scene().add(mesh, { material: { normalTexture: { image } } }), {
        width: 80,
        height: 60,
        samples: 1,
        draft: true,
      });
    const mesh = deformed(ring.clone({ smooth: true }), (x, y, z) => ripple(z, y, -x));
    expect(shareDiffering(await picture(mesh), await picture(mesh.clone()), 4)).toBeLessThan(0.01);
  });
});

it("a clip's frame is the same alone, on any threads, as in a sequence that builds one BVH", async () => {
  const options = { width: 160, height: 120, samples: 4, threads: 1 };
  const file = hinge(160, 80);
  const scene = await file.read();
  let last: Frame;
  const builds = await countBuilds(async () => {
    for await (last of renderFrames(scene, { ...options, frames: [0, 5, 10] }));
  });
  expect(builds).toBe(1);
  const fresh = await file.read();
  const alone = await renderWithWorkers(() => fresh, { ...options, frame: 10, threads: 3 });
  expect(shareDiffering(alone, last, 0)).toBe(0);
  expect(shareDiffering(await render(fresh, options), last, 0)).toBeGreaterThan(0.02);
});
