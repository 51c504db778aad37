import { type Frame, type RenderOptions, render, renderProgressive } from 'meshray';
import { paintCells, toImageData } from './paint.js';
import { type Job, relightIfDark, renderText, type Size } from './view.js';

/** How the viewer reaches the page. */
export interface Screen {
  paint(image: ImageData, status: string): unknown;
  showProgress(fraction: number): unknown;
}

/** Sketches shrink or grow until one takes about this many milliseconds. */
const SKETCH_TIME = 40;
const MIN_SCALE = 0.25;
/** Past 1, a sketch is full size and takes more samples. */
const MAX_SCALE = 2;
/** How long the view must keep still before the full picture is begun, in milliseconds. */
const SETTLE_TIME = 120;
const MAX_PIXELS = 2_000_000;
const PATH_SAMPLES = 256;

const threads = crossOriginIsolated ? navigator.hardwareConcurrency : 1;

/** Keeps the picture up to date: quick sketches while the view changes, then the full picture once it rests. */
export class Viewer {
  private latest?: Job;
  private drawing: Promise<unknown> = Promise.resolve();
  private sketching = new AbortController();
  private refining = new AbortController();
  private scale = 0.5;

  constructor(private readonly screen: Screen) {}

  /**
   * Resolves once this job is drawn, or has given way to a later one. A sketch that is under way is left to finish, or
   * a steady drag would never show anything.
   */
  show(job: Job): Promise<void> {
    this.latest = job;
    this.refining.abort();
    const drawn = this.drawing.then(() => (job === this.latest ? this.draw(job) : undefined));
    this.drawing = drawn.catch(() => {});
    return drawn;
  }

  /** Drops all that is being drawn. */
  stop(): void {
    this.latest = undefined;
    this.sketching.abort();
    this.refining.abort();
  }

  private async draw(asked: Job): Promise<void> {
    this.sketching = new AbortController();
    this.refining = new AbortController();
    try {
      const job = await relightIfDark(asked, this.sketching.signal);
      await (job.settings.mode === 'ascii' ? this.drawText(job) : this.drawPicture(job));
    } catch (error) {
      if (error !== this.sketching.signal.reason && error !== this.refining.signal.reason) throw error;
    }
  }

  private async drawText(job: Job): Promise<void> {
    const started = performance.now();
    const cells = await renderText(job, this.sketching.signal);
    const { width, height } = fullSize(job);
    const image = paintCells(cells, { width, height }).getContext('2d')?.getImageData(0, 0, width, height);
    await this.screen.paint(image as ImageData, statusOf(job, `${cells.columns} × ${cells.rows} characters`, started));
  }

  private async drawPicture(job: Job): Promise<void> {
    const { scene, options, isPlaying } = job;
    const { signal } = this.refining;
    const sketchTime = await this.sketch(job, this.scale, this.sketching.signal);
    // Time goes with the square of the scale. Going only half of the way keeps the size from flickering.
    this.scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * (SKETCH_TIME / sketchTime) ** 0.25));
    if (isPlaying || signal.aborted) return;
    await new Promise((resolve) => {
      setTimeout(resolve, SETTLE_TIME);
      signal.onabort = resolve;
    });
    // Path tracing shows its own early passes.
    const isPath = options.mode === 'path';
    if (!isPath && this.scale < 1) await this.sketch(job, 1, signal);

    const started = performance.now();
    const samples = scene.render.samples ?? (isPath ? PATH_SAMPLES : undefined);
    const onProgress = (fraction: number): void => void this.screen.showProgress(fraction);
    for await (const frame of renderProgressive(scene, { ...options, ...fullSize(job), samples, signal, onProgress })) {
      await this.paint(job, frame, `${frame.samples} ${frame.samples === 1 ? 'sample' : 'samples'}`, started);
    }
  }

  /** Paints a quick picture at a share of the full size, and gives the time that it took. */
  private async sketch(job: Job, scale: number, signal: AbortSignal): Promise<number> {
    const started = performance.now();
    const samples = Math.round(Math.max(1, scale) ** 2);
    const quickly: RenderOptions = job.options.mode === 'path' ? { samples: 2 * samples } : { samples, draft: true };
    const frame = await render(job.scene, { ...job.options, ...fullSize(job, Math.min(1, scale)), ...quickly, signal });
    const time = performance.now() - started;
    await this.paint(job, frame, 'sketch', started);
    return time;
  }

  private async paint(job: Job, frame: Frame, quality: string, started: number): Promise<void> {
    await this.screen.paint(
      toImageData(frame),
      statusOf(job, `${frame.width} × ${frame.height} · ${quality}`, started),
    );
  }
}

/** The canvas in the screen's own pixels. */
function fullSize({ size: { width, height }, density }: Job, scale = 1): Size {
  const factor = scale * Math.min(density, Math.sqrt(MAX_PIXELS / (width * height)));
  const toPixels = (length: number): number => Math.max(1, Math.round(length * factor));
  return { width: toPixels(width), height: toPixels(height) };
}

function statusOf({ isRelit }: Job, what: string, started: number): string {
  const time = performance.now() - started;
  const took = time < 1000 ? `${time.toFixed(0)} ms` : `${(time / 1000).toFixed(1)} s`;
  const note = isRelit ? 'In studio light, as the scene leaves this view dark · ' : '';
  return `${note}${what} · ${took} · ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
}
