// Runs the kernel's comparison, which is in kernel/diff/, on two surfaces.
import { checkLimit } from '../limits.js';
import { type Bounds, diagonalOf, middleOf } from '../mesh/bounds.js';
import { Arena } from '../render/engine/arena.js';
import { type Engine, type RunOptions, startEngine } from '../render/engine/engine.js';
import * as kernel from '../render/generated/layout.js';
import { buildBvhs } from '../render/pack/bvh.js';
import { transformed, unitScale } from '../render/pack/normalize.js';
import type { Surface } from './surface.js';
import type { Tolerances } from './tolerances.js';

type Subject = Surface & { tolerances: Tolerances };

/** What became of each triangle of a surface. */
export interface Verdicts {
  /** A `kernel.Verdict` for each. */
  verdicts: Uint8Array;
  /** The pieces of a mixed triangle t are from `pieceStarts[t]` to `pieceStarts[t + 1]`. */
  pieceStarts: Uint32Array;
  pieceVerdicts: Uint8Array;
  /** For each of a piece's corners, three barycentric weights in its triangle. */
  pieceWeights: Float32Array;
}

/** Judges each of two surfaces against the other. `bounds` holds both. */
export async function compareSurfaces(
  surfaces: Subject[],
  bounds: Bounds,
  runOptions: RunOptions,
): Promise<Verdicts[]> {
  const counts = surfaces.map(({ triangles }) => triangles.length / 3);
  if (counts.includes(0)) return counts.map(allChanged);
  const engine = await startEngine();
  const arena = new Arena(engine.heap);
  try {
    const packed = surfaces.map((surface) => pack(surface, bounds, arena));
    const orders = packed.map(({ geometry }, side) => ({ home: arena, count: counts[side], geometry }));
    const roots = await buildBvhs(engine, orders, runOptions);
    for (const [side, surface] of packed.entries()) surface.root = roots[side];
    const subject = arena.copy(Uint32Array.from(packed, ({ address }) => address));
    await engine.run({ kind: kernel.JobKind.WidenBoxes, subject, count: 2 }, runOptions);

    const results: Verdicts[] = [];
    for (const [side, count] of counts.entries()) {
      const job = arena.create(kernel.CompareJob, {
        own: packed[side].address,
        other: packed[1 - side].address,
        count,
      });
      results.push(await judge(engine, job, arena, runOptions));
    }
    return results;
  } finally {
    arena.free();
  }
}

const allChanged = (count: number): Verdicts => ({
  verdicts: new Uint8Array(count).fill(kernel.Verdict.Changed),
  pieceStarts: new Uint32Array(count + 1),
  pieceVerdicts: new Uint8Array(),
  pieceWeights: new Float32Array(),
});

/** Both surfaces go into one space, centred and scaled to about unit size. */
function pack(surface: Subject, bounds: Bounds, arena: Arena): kernel.DiffSurface {
  const center = [...middleOf(bounds)];
  const scale = unitScale(diagonalOf(bounds) / 2);
  const geometry = arena.create(kernel.Geometry, {
    positions: arena.copy(transformed(surface.vertices, center, [scale, 0, 0, 0, scale, 0, 0, 0, scale])),
    triangles: arena.copy(surface.triangles),
  });
  const tolerances = arena.copy(surface.tolerances);
  const { f32 } = arena.heap;
  for (let i = 0; i < surface.tolerances.length; i++) f32[tolerances / 4 + i] *= scale;
  return arena.create(kernel.DiffSurface, { geometry: geometry.address, tolerances });
}

async function judge(engine: Engine, job: kernel.CompareJob, arena: Arena, runOptions: RunOptions): Promise<Verdicts> {
  const { heap } = engine;
  const { count } = job;
  const work = { kind: kernel.JobKind.Compare, subject: job.address, count: Math.ceil(count / kernel.COMPARE_RUN) };
  job.verdicts = arena.allocate(count);
  job.pieceCounts = arena.allocate(4 * (count + 1));
  await engine.run(work, runOptions);

  const pieceCounts = heap.u32.subarray(job.pieceCounts / 4);
  const pieceStarts = new Uint32Array(count + 1);
  for (let triangle = 0; triangle < count; triangle++) {
    pieceStarts[triangle + 1] = pieceStarts[triangle] + pieceCounts[triangle];
  }
  const pieceCount = pieceStarts[count];
  checkLimit('triangles', count + pieceCount, 'triangles in the difference (raise the tolerance for fewer)');
  if (pieceCount > 0) {
    job.pieceCounts = arena.copy(pieceStarts);
    job.pieces = arena.allocate(pieceCount * kernel.Piece.size);
    await engine.run(work, runOptions);
  }
  return {
    verdicts: heap.u8.slice(job.verdicts, job.verdicts + count),
    pieceStarts,
    ...readPieces(heap, job.pieces, pieceCount),
  };
}

function readPieces({ f32, i32 }: Engine['heap'], address: number, count: number) {
  const { size, offsets } = kernel.Piece;
  const corners = [offsets.a, offsets.b, offsets.c];
  const [pieceVerdicts, pieceWeights] = [new Uint8Array(count), new Float32Array(9 * count)];
  for (let piece = 0; piece < count; piece++) {
    const at = address + piece * size;
    pieceVerdicts[piece] = i32[(at + offsets.verdict) / 4];
    for (let i = 0; i < 9; i++) pieceWeights[9 * piece + i] = f32[(at + corners[(i / 3) | 0]) / 4 + (i % 3)];
  }
  return { pieceVerdicts, pieceWeights };
}
