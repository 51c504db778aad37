import { type RenderOptions, render, renderCells, renderProgressive, type Scene, type ViewOptions } from 'meshray';
import { page } from './elements.js';
import { paintCells, paintFrame } from './paint.js';

export type Mode = 'ascii' | 'classic' | 'path';

export interface View {
  scene: Scene;
  mode: Mode;
  options: ViewOptions;
  isPlaying: boolean;
}

/** Sketches shrink or grow until one takes about this many milliseconds. */
const SKETCH_TIME = 33;
const MIN_SCALE = 0.2;
/** How long the view must keep still before the full picture is begun, in milliseconds. */
const SETTLE_TIME = 120;
const MAX_PIXELS = 2_000_000;
const PATH_SAMPLES = 256;

const threads = crossOriginIsolated ? navigator.hardwareConcurrency : 1;

/** Keeps the canvas up to date: quick sketches while the view changes, then the full picture once it rests. */
export class Viewer {
  private next?: View;
  private isDrawing = false;
  private refining = new AbortController();
  private scale = 0.5;
  private isSharp = false;
  private readonly awaitingSharp: (() => void)[] = [];

  constructor(private readonly onError: (error: unknown) => void) {}

  /** A sketch that is under way is left to finish, or a steady drag would never show anything. */
  show(view: View): void {
    this.next = view;
    this.isSharp = false;
    this.refining.abort();
    if (!this.isDrawing) void this.drawAll();
  }

  /** Calls back once the canvas holds more than a sketch. */
  whenSharp(callback: () => void): void {
    if (this.isSharp) callback();
    else this.awaitingSharp.push(callback);
  }

  private async drawAll(): Promise<void> {
    this.isDrawing = true;
    page.viewport.ariaBusy = 'true';
    while (this.next) {
      const view = this.next;
      this.next = undefined;
      this.refining = new AbortController();
      const { signal } = this.refining;
      try {
        await (view.mode === 'ascii' ? this.drawText(view) : this.drawPicture(view, signal));
      } catch (error) {
        if (error !== signal.reason) this.onError(error);
      }
      showProgress(0);
    }
    this.isDrawing = false;
    page.viewport.ariaBusy = 'false';
  }

  private async drawText({ scene, options }: View): Promise<void> {
    const started = performance.now();
    const { width, height } = fullSize(scene);
    const columns = scene.ascii?.columns ?? Math.min(110, Math.round(page.picture.clientWidth / 6));
    const rows = scene.ascii?.rows ?? Math.max(1, Math.round((columns * height) / width / 2));
    const mode = scene.render?.mode === 'path' ? 'classic' : undefined;
    const cells = await renderCells(scene, { ...options, mode, columns, rows, color: 'true' });
    paintCells(page.picture, cells, Math.ceil(Math.min(width / columns, height / rows / 2)));
    showStatus(`${columns} × ${rows} characters`, started);
    this.becomeSharp();
  }

  private async drawPicture({ scene, mode, options: view, isPlaying }: View, signal: AbortSignal): Promise<void> {
    const isPath = mode === 'path';
    // A scene of depths or normals stays so under Classic.
    const options = { ...view, mode: isPath || scene.render?.mode === 'path' ? mode : undefined } as ViewOptions;
    const sketchTime = await sketch(scene, options, this.scale);
    // Time goes with the square of the scale. Going only half of the way keeps the size from flickering.
    this.scale = Math.min(1, Math.max(MIN_SCALE, this.scale * (SKETCH_TIME / sketchTime) ** 0.25));
    if (isPlaying || signal.aborted) return;
    await new Promise((resolve) => {
      setTimeout(resolve, SETTLE_TIME);
      signal.onabort = resolve;
    });
    // Path tracing shows its own early passes.
    if (!isPath && this.scale < 1) await sketch(scene, { ...options, signal }, 1);

    const started = performance.now();
    // A scene's own count of samples is for its own mode.
    const ownSamples = isPath === (scene.render?.mode === 'path') ? scene.render?.samples : undefined;
    const samples = ownSamples ?? (isPath ? PATH_SAMPLES : 16);
    const full = { ...options, ...fullSize(scene), samples, signal, onProgress: showProgress };
    for await (const frame of renderProgressive(scene, full)) {
      paintFrame(page.picture, frame);
      showStatus(`${frame.width} × ${frame.height} · ${frame.samples} samples`, started);
      this.becomeSharp();
    }
  }

  private becomeSharp(): void {
    if (this.next) return;
    this.isSharp = true;
    for (const callback of this.awaitingSharp.splice(0)) callback();
  }
}

/** Paints the quickest picture that there is at a share of the full size, and gives the time that it took. */
async function sketch(scene: Scene, options: RenderOptions, scale: number): Promise<number> {
  const started = performance.now();
  const quickly = options.mode === 'path' ? { samples: 2 } : { samples: 1, draft: true };
  const frame = await render(scene, { ...options, ...fullSize(scene, scale), ...quickly });
  paintFrame(page.picture, frame);
  showStatus(`${frame.width} × ${frame.height} · sketch`, started);
  return performance.now() - started;
}

/** Gives the canvas the scene's proportions, and measures it in the screen's own pixels. */
function fullSize({ image }: Scene, scale = 1): { width: number; height: number } {
  page.picture.style.setProperty('--aspect', String((image?.width ?? 800) / (image?.height ?? 600)));
  const { clientWidth, clientHeight } = page.picture;
  const density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (clientWidth * clientHeight)));
  const toPixels = (length: number): number => Math.max(1, Math.round(length * density * scale));
  return { width: toPixels(clientWidth), height: toPixels(clientHeight) };
}

function showProgress(fraction: number): void {
  page.progress.style.setProperty('--done', String(fraction));
}

function showStatus(what: string, started: number): void {
  const time = performance.now() - started;
  const took = time < 1000 ? `${time.toFixed(0)} ms` : `${(time / 1000).toFixed(1)} s`;
  page.status.textContent = `${what} · ${took} · ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
}
