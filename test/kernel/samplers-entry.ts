// AssemblyScript: the kernel's samplers, with plain numbers in place of vectors so that a test can call them.

import { noise, sobol } from '../../src/kernel/maths/random';
import { FAR } from '../../src/kernel/maths/scalar';
import { splat, vec, withW, wOf, zero } from '../../src/kernel/maths/vector';
import { emitterDensity, sampleEmitter } from '../../src/kernel/shading/emitter';
import { nearestTexel } from '../../src/kernel/shading/panorama';
import { setLobes } from '../../src/kernel/shading/reflection';
import { evaluate, scatterRoughly } from '../../src/kernel/shading/scatter';
import { panoramaCoords } from '../../src/kernel/shading/sky';
import { panoramaDensity, samplePanoramaLight } from '../../src/kernel/shading/sky-sample';
import { readSurface, Surface } from '../../src/kernel/shading/surface';
import { Stage } from '../../src/kernel/stage';
import { Thread } from '../../src/kernel/thread';
import { setFilter } from '../../src/kernel/trace/query';
import { trace } from '../../src/kernel/trace/traverse';

export function splitLobes(surface: Surface, metallic: f32, transmission: f32): void {
  setLobes(surface, metallic, transmission, withW(splat(1), surface.material.specular));
}

export function writeSobol(index: i32, key: u32, target: usize): void {
  store<v128>(target, sobol(index, key));
}

export function writeNoise(index: i32, key: u32, target: usize): void {
  store<v128>(target, noise(index, key));
}

/** Each of these leaves its direction in the thread's `scattered` or `lightSample`, and gives its density or 0. */
export function pickFromSurface(surface: Surface, thread: Thread, x: f32, y: f32, z: f32): f32 {
  return scatterRoughly(surface, vec(x, y, z), thread.scattered) ? thread.scattered.density : 0;
}

export function pickFromSky(stage: Stage, thread: Thread, x: f32, y: f32): f32 {
  return samplePanoramaLight(stage.sky, x, y, thread.lightSample) ? thread.lightSample.density : 0;
}

export function pickFromEmitters(stage: Stage, thread: Thread, x: f32, y: f32): f32 {
  const isFound = sampleEmitter(
    stage.emitters,
    stage.camera.position,
    withW(zero(), 1),
    x,
    y,
    thread.pick,
    thread.lightSample,
  );
  return isFound ? thread.lightSample.density : 0;
}

export function densityOfSurface(surface: Surface, _thread: Thread, x: f32, y: f32, z: f32): f32 {
  return wOf(evaluate(surface, vec(x, y, z)));
}

export function densityOfSky(stage: Stage, _thread: Thread, x: f32, y: f32, z: f32): f32 {
  return panoramaDensity(stage.sky, nearestTexel(stage.sky.levels, panoramaCoords(stage.sky, vec(x, y, z))));
}

export function densityOfEmitters(stage: Stage, thread: Thread, x: f32, y: f32, z: f32): f32 {
  const from = stage.camera.position;
  setFilter(thread.query, 0, 0, false);
  trace(stage.root, from, vec(x, y, z), FAR, thread.query, thread.stack);
  if (!thread.query.face) return 0;
  readSurface(thread.surface, thread.query, from, vec(x, y, z), 0);
  return emitterDensity(stage.emitters, from, withW(zero(), 1), thread.surface);
}
