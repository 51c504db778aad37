import asc from 'assemblyscript/asc';
import { compilerFlags } from '../../scripts/kernel-flags.js';
import { Arena } from '../../src/render/engine/arena.js';
import { startEngine } from '../../src/render/engine/engine.js';
import { holdEngine } from '../../src/render/engine/idle.js';
import * as kernel from '../../src/render/generated/layout.js';
import { normalizeInstances } from '../../src/render/pack/normalize.js';
import { packRender, spaceOf } from '../../src/render/pack/render.js';
import { takeSnapshot } from '../../src/scene/take-snapshot.js';

async function compile(entry) {
  const files = new Map();
  const { error, stderr } = await asc.main([entry, '--outFile', 'entry.wasm', ...compilerFlags], {
    writeFile: (name, contents) => files.set(name, contents),
  });
  if (error) throw new Error(stderr.toString());
  return files.get('entry.wasm');
}

holdEngine();
export const engine = await startEngine();
export const arena = new Arena(engine.heap);
export const thread = new kernel.Thread(engine.heap, engine.createScratch());

/** The exports of an AssemblyScript file that reaches into the kernel, working on the engine's memory. */
export async function loadEntry(entry) {
  const { instance } = await WebAssembly.instantiate(await compile(entry), { env: { memory: engine.heap.memory } });
  return instance.exports;
}

/** Packs a scene. A point p of it lies at (p − space.center) × space.scale in the kernel. */
export async function pack(scene) {
  const snapshot = takeSnapshot(scene, { mode: 'path', width: 1, height: 1 });
  const shot = { ...snapshot, aovs: [], passes: [], instances: normalizeInstances(snapshot.instances) };
  const space = spaceOf(shot);
  const render = await engine.cache.lease((lease) =>
    packRender({ engine, arena, lease, space, pendingJobs: [] }, shot, { threads: 1 }),
  );
  return { render: render.address, space };
}
