import { type DataPasses, dataPasses, type PassName } from '../../scene/data-passes.js';
import type { Arena } from '../engine/arena.js';
import type { Heap } from '../engine/heap.js';
import * as kernel from '../generated/layout.js';

/** Makes an array for each pass, in which every pixel is a miss. Gives 0 if there are none. */
export function packDataPasses(arena: Arena, names: readonly PassName[], pixels: number, instances: number): number {
  if (names.length === 0) return 0;
  const passes = arena.create(kernel.DataPasses, { instances });
  for (const name of names) {
    const { channels, miss } = dataPasses[name];
    const address = arena.allocate(pixels * channels * 4);
    arena.heap.floats(address, pixels * channels).fill(miss);
    passes[name] = address;
  }
  return passes.address;
}

/** Copies the passes out of kernel memory. */
export function readDataPasses(heap: Heap, address: number, names: readonly PassName[], pixels: number): DataPasses {
  const packed = new kernel.DataPasses(heap, address);
  const passes: DataPasses = {};
  for (const name of names) {
    const floats = heap.floats(packed[name], pixels * dataPasses[name].channels).slice();
    if (name === 'id') passes.id = new Uint32Array(floats.buffer);
    else passes[name] = floats;
  }
  return passes;
}
