import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, expect, test, vi } from 'vitest';
import { box, keepWarm, RayCaster, render, renderProgressive, Scene, sphere } from '../../src/node/index.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { picture } from '../formats/samples.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
afterAll(() => vi.useRealTimers());

const image = picture(
  2,
  [0, 80, 160, 240].map((level) => [level, 255 - level, 0]),
);
const scene = new Scene()
  .add(box(), { material: { texture: { image }, sheenColor: 'white' } })
  .add(sphere().translate([0, 2, 0]), { material: 'gold' });
const small = { width: 48, height: 36, samples: 4 };
const wait = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** Grows the heap as one large picture would, and gives a way to tell whether that engine is still the one in use. */
async function growEngine() {
  const engine = await startEngine();
  engine.heap.free(engine.heap.allocate(2 ** 28));
  const reference = new WeakRef(engine);
  return { reference, isCurrent: async () => (await startEngine()) === reference.deref() };
}

/** Collects garbage, and lets finalizers run, until `isDone`. */
async function collectUntil(isDone) {
  for (let attempt = 0; attempt < 200 && !(await isDone()); attempt++) {
    await new Promise(setImmediate);
    collectGarbage();
    await new Promise(setImmediate);
  }
  return isDone();
}

test('a small engine is kept for good', async () => {
  await render(scene, small);
  const engine = await startEngine();
  await wait(60);
  expect((await startEngine()) === engine).toBe(true);
});

test.each(['classic', 'path'])(
  'a large one goes within five seconds, and the next draws the same in %s',
  async (mode) => {
    const before = await render(scene, { ...small, mode });
    const { isCurrent } = await growEngine();
    await wait(2);
    expect(await isCurrent()).toBe(true);
    await wait(3);
    expect(await isCurrent()).toBe(false);
    expect(await render(scene, { ...small, mode })).toEqual(before);
  },
);

test('its workers end, and nothing refers to its memory', async () => {
  await render(scene, small);
  const { reference } = await growEngine();
  const memory = new WeakRef(reference.deref().heap.memory);
  const exited = new Promise((resolve) => process.once('worker', (worker) => worker.once('exit', () => resolve())));
  reference.deref().pool.grow(reference.deref().pool.size + 1);
  await wait(5);
  await exited;
  expect(await collectUntil(() => !memory.deref())).toBe(true);
});

test('large jobs keep it, but a trickle of small ones does not', async () => {
  const { isCurrent } = await growEngine();
  for (let second = 0; second < 10; second++) await wait(1).then(growEngine);
  expect(await isCurrent()).toBe(true);
  for (let second = 0; second < 5; second++) await wait(1).then(() => render(scene, small));
  expect(await isCurrent()).toBe(false);
});

/** Each takes a hold, and gives what checks that it still works and lets go. */
const holders = {
  keepWarm: async () => keepWarm(),
  async 'a RayCaster'() {
    const caster = await RayCaster.create(box({ size: 2 }));
    return () => {
      expect(caster.cast([0, 0, 5], [0, 0, -1]).distance).toBeCloseTo(4);
      caster.dispose();
    };
  },
  async 'a progressive render that is waiting for its reader'() {
    const frames = renderProgressive(scene, { ...small, mode: 'path', samples: 8 });
    let last = (await frames.next()).value;
    return async () => {
      for await (last of frames);
      expect(last.samples).toBe(8);
    };
  },
};

test.each(Object.keys(holders))('%s keeps it until it is done', async (name) => {
  const { isCurrent } = await growEngine();
  const finish = await holders[name]();
  await wait(20);
  collectGarbage();
  expect(await isCurrent()).toBe(true);
  await finish();
  await wait(5);
  expect(await isCurrent()).toBe(false);
});

test('an abandoned progressive render frees its film, and lets the engine go', async () => {
  const options = { ...small, mode: 'path', samples: 8 };
  await render(scene, options);
  const { isCurrent } = await growEngine();
  const { heap } = await startEngine();
  const before = heap.used;
  await renderProgressive(scene, options).next();
  expect(heap.used).toBeGreaterThan(before);
  expect(await collectUntil(() => heap.used === before)).toBe(true);
  await wait(5);
  expect(await isCurrent()).toBe(false);
});
