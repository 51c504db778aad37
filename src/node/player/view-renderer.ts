import { type AsciiOptions, resolveAscii, type TextSize } from '../../backends/ascii-options.js';
import type { SceneAnalysis } from '../../backends/text/scene-analysis.js';
import { type Screenful, TextRenderer } from '../../backends/text/text-renderer.js';
import type { Scene } from '../../scene/scene.js';
import { FrameCache } from './frame-cache.js';
import type { Surface } from './surface.js';

/** In path mode, while things move. */
const QUICK_SAMPLES = 2;

/** One scene under one view on a screen of one size. Any change makes a new one, and so empties the cache. */
export class ViewRenderer {
  readonly renderer: TextRenderer;
  private cache = new FrameCache();
  private refining?: { frame: number; passes: AsyncGenerator<Screenful>; stop: AbortController; best?: Screenful };

  constructor(
    analysis: SceneAnalysis,
    options: AsciiOptions,
    readonly screenSize: TextSize,
    surface: Surface,
  ) {
    const size = sizeWithin(screenSize, analysis.scene, options, surface.isInline);
    this.renderer = new TextRenderer(analysis, { ...options, ...size }, surface.pictureId);
  }

  /** The best that there is of a frame, rendering it if need be. */
  async draw(frame: number): Promise<Screenful> {
    if (this.refining?.frame !== frame) this.stopRefining();
    const known = this.refining?.best ?? this.cache.get(frame);
    if (known) return known;
    const quickly = this.renderer.analysis.mode === 'path' ? { samples: QUICK_SAMPLES } : {};
    const screenful = await this.renderer.draw({ frame, ...quickly });
    this.cache.add(frame, screenful);
    return screenful;
  }

  /** In path mode, traces more light for the next `draw` of this frame. Resolves to false once there is no more to do. */
  async refine(frame: number): Promise<boolean> {
    if (this.renderer.analysis.mode !== 'path') return false;
    if (!this.refining) {
      const stop = new AbortController();
      this.refining = { frame, stop, passes: this.renderer.refine({ frame, signal: stop.signal }, QUICK_SAMPLES) };
    }
    const { refining } = this;
    try {
      const pass = await refining.passes.next();
      if (!pass.done) refining.best = pass.value;
      return !pass.done;
    } catch (error) {
      if (refining.stop.signal.aborted) return false;
      throw error;
    }
  }

  stopRefining(): void {
    this.refining?.stop.abort();
    // Lets the renderer free what it holds between passes. A pass in progress reports the abort to `refine`.
    void this.refining?.passes.return(undefined);
    this.refining = undefined;
  }

  /** For when the scene's own fields have been changed. */
  forgetFrames(): void {
    this.stopRefining();
    this.cache = new FrameCache();
  }
}

/** The size asked for, shrunk in proportion if the screen is too small for it. */
function sizeWithin(screen: TextSize, scene: Scene, options: AsciiOptions, isInline: boolean): TextSize {
  // Inline, the last row is for the prompt. With iTerm2's pictures and Sixel, reaching it would scroll the screen.
  const scrolls = options.graphics === 'iterm2' || options.graphics === 'sixel';
  const needsSpareRow = isInline || (scrolls && resolveAscii(scene, options).glyphs === 'pixels');
  const fit = { columns: screen.columns, rows: Math.max(1, screen.rows - Number(needsSpareRow)) };
  const { columns, rows } = resolveAscii(scene, { ...options, fit });
  const scale = Math.min(1, fit.columns / columns, fit.rows / rows);
  return { columns: Math.max(1, Math.round(columns * scale)), rows: Math.max(1, Math.round(rows * scale)) };
}
