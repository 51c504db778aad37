import { describe, expect, it, vi } from 'vitest';
import { box, MeshrayError, plane, render, renderFrames, Scene, sphere, torus } from '../../src/node/index.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { Heap } from '../../src/render/engine/heap.js';
import { seeded } from '../kernel/brute-force.js';
import { shareDiffering } from './pixels.js';
import { renderWithWorkers } from './tallies.js';

const small = { width: 120, height: 90 };
const showcase = (segments = 64) =>
  new Scene({ render: { ground: true }, background: 'white' })
    .add(torus({ segments, sides: segments }), { material: 'wood' })
    .add(sphere().translate([0, 1.5, 0]), { material: 'glass' });

describe('threads', () => {
  it.each(['classic', 'path', 'depth'])('give the same bytes in %s mode, however many there are', async (mode) => {
    const options = { width: 200, height: 150, samples: 4, mode };
    // Fresh meshes each time, big enough for their trees to be built in several rounds.
    const one = await render(showcase(200), { ...options, threads: 1 });
    for (let run = 0; run < 2; run++)
      expect(shareDiffering(await renderWithWorkers(() => showcase(200), { ...options, threads: 4 }), one, 0)).toBe(0);
  });

  it('keep nothing from the last render: one sample through a lens is the pinhole picture', async () => {
    const scene = showcase();
    const options = { ...small, samples: 1, mode: 'normals', threads: 1 };
    const pinhole = await render(scene, options);
    scene.camera = { aperture: 1, focusDistance: 2 };
    await render(scene, { ...options, samples: 8 });
    expect(shareDiffering(await render(scene, options), pinhole, 2)).toBeLessThan(0.002);
  });

  it('serve overlapping renders as if each ran alone', async () => {
    const shared = showcase();
    const jobs = [0, 1, 2, 3, 4, 5].map((index) => [
      index % 2 ? shared : showcase(20 + index),
      { ...small, azimuth: index * 50, threads: 3 },
    ]);
    const together = await Promise.all(jobs.map(([scene, options]) => render(scene, options)));
    for (const [index, [scene, options]] of jobs.entries())
      expect(shareDiffering(together[index], await render(scene, options), 0)).toBe(0);
  });

  it('report a worker that dies, and carry on without it', async () => {
    const { pool } = await startEngine();
    const onProgress = () => {
      for (const member of pool.members) if (member.request) pool.dropWorker(member, 'it was stopped by a test');
    };
    await expect(render(showcase(), { threads: 2, onProgress })).rejects.toThrow(/render thread stopped/);
    expect((await render(showcase(), { ...small, threads: 2 })).width).toBe(120);
  });
});

describe('render', () => {
  it('takes the scene as it is when called, and the next render sees a change', async () => {
    const mesh = box();
    const scene = new Scene({ camera: { position: [0, 0, 5], target: [0, 0, 0] }, background: 'transparent' }).add(
      mesh,
    );
    const before = render(scene, small);
    mesh.translate([0, 100, 0]);
    expect((await before).data.some(Boolean)).toBe(true);
    expect((await render(scene, small)).data.some(Boolean)).toBe(false);
  });

  it('builds no mesh’s tree again when the mesh or the camera moves', async () => {
    const engine = await startEngine();
    const scene = new Scene().add(torus(), { name: 'ring' });
    await render(scene, small);
    const run = vi.spyOn(engine, 'run');
    scene.get('ring').transform = [{ rotate: 30, axis: 'x' }, { scale: [1, 2, 3] }];
    await render(scene, { ...small, azimuth: 80 });
    const { JobKind } = await import('../../src/render/generated/layout.js');
    expect(run.mock.calls.map(([work]) => work.kind)).not.toContain(JobKind.Subtrees);
    await render(torus(), small);
    expect(run.mock.calls.map(([work]) => work.kind)).toContain(JobKind.Subtrees);
    run.mockRestore();
  });

  it('gives a frame the same alone as in a sequence', async () => {
    const scene = showcase().add(box().translate([4, 0, 0]));
    let count = 0;
    for await (const frame of renderFrames(scene, { ...small, turntable: true, frames: [0, 7, 50] })) {
      expect(shareDiffering(frame, await render(scene, { ...small, turntable: true, frame: frame.index }), 0)).toBe(0);
      count++;
    }
    expect(count).toBe(3);
  });

  it('reports progress that only rises, to 1', async () => {
    const seen = [];
    await render(showcase(), { width: 320, height: 240, onProgress: (fraction) => seen.push(fraction) });
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect(seen.at(-1)).toBe(1);
  });

  it('stops on an abort, before it starts or in the middle, and leaves the cache sound', async () => {
    const scene = showcase(300);
    await expect(render(scene, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    await expect(
      render(scene, { mode: 'path', samples: 60_000, signal: AbortSignal.timeout(1) }),
    ).rejects.toMatchObject({ name: 'TimeoutError' });
    const controller = new AbortController();
    await expect(
      render(scene, { mode: 'path', samples: 60_000, signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toThrow();
    expect(shareDiffering(await render(scene, small), await render(showcase(300), small), 0)).toBe(0);
  });

  it('renders an empty scene, and things scaled to nothing, as the background', async () => {
    const camera = { position: [0, 3, 5], target: [0, 0, 0] };
    for (const scene of [new Scene(), new Scene({ camera }).add(box(), { transform: [{ scale: 0 }] })]) {
      expect((await render(scene, { ...small, background: 'transparent' })).data.some(Boolean)).toBe(false);
    }
    const options = { ...small, background: 'transparent', samples: 1, occlusion: false };
    const flattened = await render(
      new Scene({ camera }).add(box({ size: 2 }), { transform: [{ scale: [1, 0, 1] }] }),
      options,
    );
    expect(shareDiffering(flattened, await render(new Scene({ camera }).add(plane({ size: 2 })), options), 1)).toBe(0);
  });

  it('refuses options that make no sense', async () => {
    await expect(render(box(), { threads: 0 })).rejects.toThrow(/threads/);
    await expect(render(box(), { width: 16_000, height: 16_000 })).rejects.toThrow(/too many pixels/);
  });
});

describe('the heap', () => {
  it('never gives out the same byte twice, and joins what is freed', () => {
    const heap = new Heap();
    const random = seeded(3);
    const start = heap.allocate(0);
    const blocks = [];
    for (let step = 0; step < 2000; step++) {
      const index = Math.floor(Math.abs(random()) * blocks.length);
      if (random() > 0 || blocks.length === 0) blocks.push(heap.allocate(Math.floor(Math.abs(random()) * 5000)));
      else if (step % 2) heap.shrink(blocks[index], blocks[index].size >> 1);
      else heap.free(blocks.splice(index, 1)[0]);
    }
    blocks.sort((a, b) => a.address - b.address);
    expect(
      blocks.filter((block, index) => index > 0 && blocks[index - 1].address + blocks[index - 1].size > block.address),
    ).toEqual([]);
    for (const block of [...blocks, start]) heap.free(block);
    expect(heap.allocate(50_000_000).address).toBe(start.address);
  });

  it('says when it is full', () => {
    expect(() => new Heap().allocate(2 ** 32)).toThrow(MeshrayError);
  });

  it('serves a render from above 2 GB, where addresses need all 32 bits', async () => {
    const expected = await render(showcase(), small);
    const { heap } = await startEngine();
    const filler = heap.gaps
      .map((gap) => gap.size)
      .slice(0, -1)
      .concat(2 ** 31)
      .filter((size) => size > 256)
      .map((size) => heap.allocate(size - 128));
    expect(shareDiffering(await render(showcase(), small), expected, 0)).toBe(0);
    for (const block of filler) heap.free(block);
  });
});
