import asc from 'assemblyscript/asc';
import { Arena } from '../../src/render/engine/arena.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { createScratch } from '../../src/render/engine/scratch.js';
import * as kernel from '../../src/render/generated/layout.js';
import { freezeInstances } from '../../src/render/pack/freeze.js';
import { packStage, spaceOf } from '../../src/render/pack/stage.js';
import { takeSnapshot } from '../../src/scene/take-snapshot.js';

async function compile(entry) {
  const files = new Map();
  const flags = [
    ...['--runtime', 'stub', '--noAssert', '--enable', 'simd,threads', '--use', 'abort='],
    ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  ];
  const { error, stderr } = await asc.main([entry, '--outFile', 'entry.wasm', ...flags], {
    writeFile: (name, contents) => files.set(name, contents),
  });
  if (error) throw new Error(stderr.toString());
  return files.get('entry.wasm');
}

export const engine = await startEngine();
export const arena = new Arena(engine.heap);
export const thread = new kernel.Thread(engine.heap, createScratch(engine.heap));

/** The exports of an AssemblyScript file that reaches into the kernel, working on the engine's memory. */
export async function loadEntry(entry) {
  const { instance } = await WebAssembly.instantiate(await compile(entry), { env: { memory: engine.heap.memory } });
  return instance.exports;
}

/** Packs a scene. A point p of it lies at (p − space.center) × space.scale in the kernel. */
export async function pack(scene) {
  const snapshot = takeSnapshot(scene, { mode: 'path', width: 1, height: 1 });
  const shot = { ...snapshot, instances: freezeInstances(snapshot.instances) };
  const space = spaceOf(shot);
  const stage = await engine.cache.lease((lease) =>
    packStage({ engine, arena, lease, space, chores: [] }, shot, { threads: 1 }),
  );
  return { stage: stage.address, space };
}
