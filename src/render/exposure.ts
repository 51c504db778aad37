import { MeshrayError } from '../error.js';
import { denoise } from './denoise.js';
import { Arena } from './engine/arena.js';
import { type Crew, type Engine, startEngine } from './engine/engine.js';
import type { Fields } from './engine/struct.js';
import type { Frame } from './frame.js';
import * as kernel from './generated/layout.js';
import { PIXEL_BYTES, packStage, type Shot, spaceOf } from './pack/stage.js';
import { tracePaths } from './path-passes.js';

export interface ExposureOptions extends Crew {
  onProgress?: (fraction: number) => void;
  /** In seconds. */
  timeLimit?: number;
  finish?: AbortSignal;
  /** Whether to give frames on the way, as well as the last. */
  isProgressive: boolean;
}

/** A tile holds about this many samples: few enough to share out evenly and to stop soon after an abort. */
const SAMPLES_PER_TILE = 4096;

/** Makes one picture: packs its scene, runs the kernel's passes over the film, and develops it. */
export async function* expose(shot: Shot, options: ExposureOptions): AsyncGenerator<Frame> {
  const started = performance.now();
  const engine = await startEngine();
  const arena = new Arena(engine.heap);
  let release = (): void => {};
  try {
    const stage = await engine.cache.lease((lease) => {
      release = lease.release;
      return packStage({ engine, arena, lease, space: spaceOf(shot), chores: [] }, shot, options);
    }, options.signal);
    const exposure = new Exposure(engine, arena, shot, stage, options);
    if (shot.settings.mode === 'path') yield* tracePaths(exposure, started);
    else yield await exposure.sampleAdaptively();
  } finally {
    arena.free();
    release();
  }
}

export class Exposure {
  constructor(
    private readonly engine: Engine,
    private readonly arena: Arena,
    readonly shot: Shot,
    private readonly stage: kernel.Stage,
    readonly options: ExposureOptions,
  ) {}

  /** One sample a pixel, then more where they are needed. */
  async sampleAdaptively(): Promise<Frame> {
    const { samples } = this.shot.settings;
    const occluded = new kernel.Film(this.engine.heap, this.stage.film).openness ? 0.3 : 0;
    if (occluded) {
      await this.runPass({ kind: kernel.PassKind.Openness }, 8, 0, occluded);
      await this.runPass({ kind: kernel.PassKind.BlurOpenness }, 4, occluded, occluded);
    }
    const centered = samples > 1 ? 0.35 + occluded / 2 : 1;
    await this.runPass({ kind: kernel.PassKind.Centers }, 4, occluded, centered);
    if (samples > 1) {
      await this.runPass({ kind: kernel.PassKind.Mark }, 8, centered, centered + 0.05);
      await this.runPass({ kind: kernel.PassKind.Refine }, samples, centered + 0.05, 1);
    }
    this.options.onProgress?.(1);
    return this.develop(samples);
  }

  /** `cost` is about how many samples a pixel takes; `from` and `to` are the render's progress at each end. */
  async runPass(fields: Fields<kernel.Pass>, cost: number, from: number, to: number): Promise<void> {
    const { width, height } = this.shot.settings;
    const tileSize = Math.min(Math.max(4, 4 * Math.floor(Math.sqrt(SAMPLES_PER_TILE / cost) / 4)), kernel.LARGEST_TILE);
    const pass = this.arena.create(kernel.Pass, { ...fields, stage: this.stage.address, tileSize });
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

  async develop(samples: number): Promise<Frame> {
    const {
      settings: { width, height },
      wantsLinear,
      wantsGeometry,
    } = this.shot;
    const { heap } = this.engine;
    const film = new kernel.Film(heap, this.stage.film);
    if (!heap.u8[film.address + kernel.Film.offsets.showsSomething]) this.refuseBlank();
    const pixels = width * height;
    const arena = new Arena(heap);
    try {
      const job = arena.create(kernel.DevelopJob, {
        stage: this.stage.address,
        light: film.guides ? await denoise(this.engine, arena, this.stage, samples, this.options) : film.light,
        bytes: arena.allocate(pixels * 4),
        linear: wantsLinear ? arena.allocate(pixels * PIXEL_BYTES) : 0,
      });
      await this.engine.run({ kind: kernel.JobKind.Develop, subject: job.address, count: height }, this.options);
      const frame: Frame = { width, height, samples, data: heap.u8.slice(job.bytes, job.bytes + pixels * 4) };
      if (wantsLinear) frame.linear = heap.floats(job.linear, pixels * 4).slice();
      if (wantsGeometry) frame.geometry = heap.floats(film.geometry, pixels * 4).slice();
      return frame;
    } finally {
      arena.free();
    }
  }
}
