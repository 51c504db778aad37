import { MeshrayError } from '../error.js';
import { limits } from '../limits.js';
import { aovNames } from '../scene/aovs.js';
import { denoise } from './denoise.js';
import { Arena } from './engine/arena.js';
import type { Engine, RunOptions } from './engine/engine.js';
import type { Fields } from './engine/struct.js';
import type { Frame } from './frame.js';
import { describeCamera } from './frame-camera.js';
import * as kernel from './generated/layout.js';
import { readDataPasses } from './pack/data-passes.js';
import type { Shot } from './pack/render.js';
import { copyFloats } from './spare-arrays.js';

export interface ShotOptions extends RunOptions {
  onProgress?: (fraction: number) => void;
  /** In seconds. */
  timeLimit?: number;
  finish?: AbortSignal;
  /** Whether to give frames on the way, as well as the last. */
  isProgressive: boolean;
}

/** A tile holds about this many samples: few enough to share out evenly and to stop soon after an abort. */
const SAMPLES_PER_TILE = 4096;

/** The radiance cache is trained before the first sample, and again before every so many. */
const TRAINING_GAP = 8;
const nextTraining = (sample: number) => Math.ceil(sample / TRAINING_GAP) * TRAINING_GAP;

/** The kernel's passes over one picture's film. */
export class Passes {
  constructor(
    private readonly engine: Engine,
    private readonly arena: Arena,
    readonly shot: Shot,
    private readonly render: kernel.Render,
    readonly options: ShotOptions,
  ) {}

  /** One sample a pixel, then more where they are needed. */
  async sampleAdaptively(): Promise<Frame> {
    const { samples } = this.shot.settings;
    const film = new kernel.Film(this.engine.heap, this.render.film);
    const occluded = film.distances ? 0.3 : 0;
    if (occluded) {
      await this.runPass({ kind: kernel.PassKind.Ambient }, 8, 0, occluded);
      await this.runPass({ kind: kernel.PassKind.BlurAmbient }, 4, occluded, occluded);
      if (film.gloss) await this.runPass({ kind: kernel.PassKind.WidenGloss }, 4, occluded, occluded);
    }
    const centered = samples > 1 ? 0.35 + occluded / 2 : 1;
    await this.runPass({ kind: kernel.PassKind.Centers }, 4, occluded, centered);
    if (samples > 1) {
      await this.runPass({ kind: kernel.PassKind.FindEdges }, 8, centered, centered + 0.05);
      await this.runPass({ kind: kernel.PassKind.Antialias }, samples, centered + 0.05, 1);
    }
    this.options.onProgress?.(1);
    return this.resolve(samples);
  }

  /** Adds `count` samples to each pixel. */
  async addPaths(firstSample: number, count: number, from: number, to: number): Promise<void> {
    const { photons, cache } = this.render;
    const end = firstSample + count;
    const progressAt = (sample: number): number => from + ((to - from) * (sample - firstSample)) / count;
    for (let sample = firstSample, next: number; sample < end; sample = next) {
      if (photons) await this.tracePhotons(sample);
      if (cache && sample === nextTraining(sample)) {
        const training = { kind: kernel.PassKind.TrainCache, firstSample: limits.samples + sample };
        await this.runPass(training, 4, progressAt(sample), progressAt(sample));
      }
      next = photons ? sample + 1 : cache ? Math.min(end, nextTraining(sample + 1)) : end;
      const paths = { kind: kernel.PassKind.Paths, firstSample: sample, endSample: next };
      await this.runPass(paths, 4 * (next - sample), progressAt(sample), progressAt(next));
    }
  }

  private async tracePhotons(sample: number): Promise<void> {
    const map = new kernel.PhotonMap(this.engine.heap, this.render.photons);
    map.sample = sample;
    const count = Math.ceil(map.count / kernel.PHOTON_RUN);
    await this.engine.run({ kind: kernel.JobKind.TracePhotons, subject: this.render.address, count }, this.options);
    await this.engine.run({ kind: kernel.JobKind.IndexPhotons, subject: map.address, count: 1 }, this.options);
  }

  /** `cost` is about how many samples a pixel takes; `from` and `to` are the render's progress at each end. */
  async runPass(fields: Fields<kernel.Pass>, cost: number, from: number, to: number): Promise<void> {
    const { width, height } = this.shot.settings;
    const tileSize = Math.min(Math.max(4, 4 * Math.floor(Math.sqrt(SAMPLES_PER_TILE / cost) / 4)), kernel.MAX_TILE);
    const pass = this.arena.create(kernel.Pass, { ...fields, render: this.render.address, tileSize });
    const count = Math.ceil(width / tileSize) * Math.ceil(height / tileSize);
    const onProgress = (fraction: number): void => this.options.onProgress?.(from + (to - from) * fraction);
    await this.engine.run({ kind: kernel.JobKind.Tiles, subject: pass.address, count, onProgress }, this.options);
  }

  private refuseBlank(): void {
    const { allowBlank, background, instances } = this.shot;
    if (allowBlank || background === 'environment' || instances.length === 0) return;
    const isOneSided = instances.some(({ materials }) => materials.some(({ doubleSided }) => !doubleSided));
    const cause = isOneSided
      ? 'are out of view, edge-on, or one-sided and seen from behind'
      : 'are out of view or edge-on';
    throw new MeshrayError(`the picture would be blank: the objects ${cause}. Look from another azimuth or elevation.`);
  }

  async resolve(samples: number): Promise<Frame> {
    const {
      settings: { width, height },
      aovs,
    } = this.shot;
    const { heap } = this.engine;
    const film = new kernel.Film(heap, this.render.film);
    if (!heap.u8[film.address + kernel.Film.offsets.showsSomething]) this.refuseBlank();
    const pixels = width * height;
    const arena = new Arena(heap);
    try {
      const job = arena.create(kernel.ResolveJob, {
        render: this.render.address,
        light: film.features ? await denoise(this.engine, arena, this.render, samples, this.options) : film.light,
        bytes: arena.allocate(pixels * 4),
      });
      await this.engine.run({ kind: kernel.JobKind.Resolve, subject: job.address, count: height }, this.options);
      const data = heap.u8.slice(job.bytes, job.bytes + pixels * 4);
      const frame: Frame = { width, height, samples, data, camera: describeCamera(this.shot) };
      for (const name of aovs)
        frame[name] = copyFloats(heap.floats(heap.u32[film.aovs / 4 + aovNames.indexOf(name)], pixels * 4));
      if (film.passes) frame.passes = readDataPasses(heap, film.passes, this.shot.passes, pixels);
      if (this.shot.idNames) frame.idNames = this.shot.idNames;
      return frame;
    } finally {
      arena.free();
    }
  }
}
