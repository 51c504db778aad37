// AssemblyScript: the BSDF, with plain numbers in place of vectors so that a test can call it.

import { setUpBsdf } from '../../src/kernel/bsdf/bsdf';
import { evaluateBsdf } from '../../src/kernel/bsdf/evaluate';
import { sampleBsdf, sampleNonDelta } from '../../src/kernel/bsdf/sampling';
import { Render } from '../../src/kernel/film/render';
import { FilmScratch } from '../../src/kernel/film/scratch';
import { sobol } from '../../src/kernel/maths/random';
import { FAR } from '../../src/kernel/maths/scalar';
import { add, scale, vec, zero } from '../../src/kernel/maths/vector';
import { readSurface } from '../../src/kernel/surface/read-surface';
import { setFilter } from '../../src/kernel/trace/query';
import { trace } from '../../src/kernel/trace/traverse';

/** Sets up the scratch's BSDF for the surface at the origin, as seen from a direction. */
export function lookFrom(scene: Render, scratch: FilmScratch, x: f32, y: f32, z: f32): void {
  setFilter(scratch.query, 0, 0, false);
  trace(scene.root, vec(x, y, z), vec(-x, -y, -z), FAR, scratch.query, scratch.stack);
  readSurface(scratch.bsdf.surface, scratch.query, vec(x, y, z), vec(-x, -y, -z), 0);
  setUpBsdf(scratch.bsdf);
}

export function evaluate(scratch: FilmScratch, x: f32, y: f32, z: f32, target: usize): void {
  store<v128>(target, evaluateBsdf(scratch.bsdf, vec(x, y, z)));
}

/** The mean weight of samples of all the lobes. */
export function albedo(scratch: FilmScratch, count: i32, target: usize): void {
  const sample = scratch.indirectSample;
  let total = zero();
  for (let i = 0; i < count; i++) if (sampleBsdf(scratch.bsdf, sobol(i, 1), sample)) total = add(total, sample.weight);
  store<v128>(target, scale(total, <f32>1 / <f32>count));
}

/** Leaves its direction in the scratch's `indirectSample`, and gives its pdf or 0. */
export function pick(scratch: FilmScratch, x: f32, y: f32, z: f32): f32 {
  return sampleNonDelta(scratch.bsdf, vec(x, y, z), scratch.indirectSample) ? scratch.indirectSample.pdf : 0;
}
