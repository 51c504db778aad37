import { afterEach, expect, test, vi } from 'vitest';
import { box, RayCaster, render, torus } from '../../src/node/index.js';
import { Heap } from '../../src/render/engine/heap.js';

const real = WebAssembly;
afterEach(() => vi.unstubAllGlobals());

/** Makes the system refuse any memory that could grow past `bytes`. */
function refuseMemoriesOver(bytes) {
  function Memory(descriptor) {
    if (descriptor.maximum * 65_536 > bytes) throw new RangeError('Out of memory');
    return new real.Memory(descriptor);
  }
  vi.stubGlobal('WebAssembly', Object.create(real, { Memory: { value: Memory } }));
}

test('where 4 GB is refused, the heap takes less, and says how much when that is full', () => {
  refuseMemoriesOver(1.5 * 2 ** 30);
  const heap = new Heap();
  expect(heap.allocate(0.9 * 2 ** 30).size).toBeGreaterThan(0.9 * 2 ** 30);
  expect(() => heap.allocate(0.2 * 2 ** 30)).toThrow('the 1 GB that WebAssembly can address are full');
});

test('an engine that could not start is tried again', async () => {
  refuseMemoriesOver(0);
  await expect(render(box(), { width: 8, height: 8 })).rejects.toThrow('out of memory: the system refuses');
  refuseMemoriesOver(2 ** 28);
  expect((await render(box(), { width: 8, height: 8 })).width).toBe(8);
});

test.each([
  [
    'at once',
    () => {
      throw new Error('not allowed');
    },
  ],
  [
    'later',
    ({ onFailure }) => {
      setTimeout(onFailure, 20, 'it could not start');
      return { send() {}, setBusy() {} };
    },
  ],
])('where a worker is refused %s, the calling thread does even the heavy jobs', async (_, refuse) => {
  vi.resetModules();
  const fresh = await import('../../src/node/index.js');
  const { platform } = await import('../../src/render/platform.js');
  const engine = await (await import('../../src/render/engine/engine.js')).startEngine();
  const startWorker = vi.spyOn(platform(), 'startWorker').mockImplementation(refuse);
  const run = engine.run.bind(engine);
  vi.spyOn(engine, 'run').mockImplementation((work, options) => run({ ...work, isHeavy: true }, options));

  const options = { width: 64, height: 48 };
  const frame = await fresh.render(fresh.torus(), { ...options, threads: 2 });
  expect(frame.data).toEqual((await render(torus(), { ...options, threads: 1 })).data);
  expect(startWorker).toHaveBeenCalledOnce();
});

test.each([0, -1, 1.5, 257, Number.NaN, '2'])('RayCaster.create refuses threads: %s', async (threads) => {
  await expect(RayCaster.create(box(), { threads })).rejects.toThrow(/^threads: /);
});
