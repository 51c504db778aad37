// AssemblyScript: the kernel's samplers, with plain numbers in place of vectors so that a test can call them.

import { Render } from '../../src/kernel/film/render';
import { FilmScratch } from '../../src/kernel/film/scratch';
import { emitterPdf, sampleEmitter } from '../../src/kernel/lights/emitters';
import { environmentCoords } from '../../src/kernel/lights/environment';
import { environmentPdf, sampleEnvironment } from '../../src/kernel/lights/environment-sampling';
import { nearestTexel } from '../../src/kernel/lights/equirect';
import { noise, sobol } from '../../src/kernel/maths/random';
import { FAR } from '../../src/kernel/maths/scalar';
import { vec, withW, zero } from '../../src/kernel/maths/vector';
import { readSurface } from '../../src/kernel/surface/read-surface';
import { setFilter } from '../../src/kernel/trace/query';
import { trace } from '../../src/kernel/trace/traverse';

export function writeSobol(index: i32, key: u32, target: usize): void {
  store<v128>(target, sobol(index, key));
}

export function writeNoise(index: i32, key: u32, target: usize): void {
  store<v128>(target, noise(index, key));
}

/** Each of these leaves its direction in the scratch's `lightSample`, and gives its pdf or 0. */
export function pickFromEnvironment(scene: Render, scratch: FilmScratch, x: f32, y: f32): f32 {
  return sampleEnvironment(scene.environment, x, y, scratch.lightSample) ? scratch.lightSample.pdf : 0;
}

export function pickFromEmitters(scene: Render, scratch: FilmScratch, x: f32, y: f32): f32 {
  const isFound = sampleEmitter(
    scene.emitters,
    scene.camera.position,
    withW(zero(), 1),
    x,
    y,
    scratch.pick,
    scratch.lightSample,
  );
  return isFound ? scratch.lightSample.pdf : 0;
}

export function pdfOfEnvironment(scene: Render, _scratch: FilmScratch, x: f32, y: f32, z: f32): f32 {
  return environmentPdf(
    scene.environment,
    nearestTexel(scene.environment.map, environmentCoords(scene.environment, vec(x, y, z))),
  );
}

export function pdfOfEmitters(scene: Render, scratch: FilmScratch, x: f32, y: f32, z: f32): f32 {
  const from = scene.camera.position;
  setFilter(scratch.query, 0, 0, false);
  trace(scene.root, from, vec(x, y, z), FAR, scratch.query, scratch.stack);
  if (!scratch.query.face) return 0;
  readSurface(scratch.bsdf.surface, scratch.query, from, vec(x, y, z), 0);
  return emitterPdf(scene.emitters, from, withW(zero(), 1), scratch.bsdf.surface);
}
