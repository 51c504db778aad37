import type { Mesh } from '../../mesh/mesh.js';
import type { Frame } from '../../render/frame.js';
import { textGrid, unwrittenMarks } from '../../render/marks.js';
import { type RenderOptions, render, renderProgressive } from '../../render/render.js';
import { recycle } from '../../render/spare-arrays.js';
import { asScene } from '../../scene/as-scene.js';
import { checkOptionKeys, renderKeys } from '../../scene/option-keys.js';
import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import { type AsciiOptions, type AsciiSettings, type GraphicsProtocol, resolveAscii } from '../ascii-options.js';
import { AnsiWriter } from '../cells/ansi.js';
import { Cells } from '../cells/cells.js';
import { Palette } from '../cells/palette.js';
import { Contrast } from '../glyphs/contrast.js';
import { lineStyles } from '../glyphs/line-drawing.js';
import type { GlyphStyle, Grid, Painter, Samples } from '../glyphs/style.js';
import { glyphStyles } from '../glyphs/styles.js';
import { literalTone, Relief } from '../glyphs/tone.js';
import { type FrameSelection, selectFrames, stepProgress } from '../sequence.js';
import { findFloor, renderUnfolded } from './mirror-room.js';
import { chooseGrids, pictureGrid, sixelSize, sizeOf } from './sampling.js';
import { SceneAnalysis } from './scene-analysis.js';
import { upsampleLight } from './upsample-light.js';

/** Characters, or the escape codes of a picture that covers them. */
export type Screenful = Cells | string;

/** Renders one scene at one size and in one glyph style. */
export class TextRenderer {
  readonly settings: AsciiSettings;
  private readonly options: RenderOptions;
  /** Set if frames come out as pictures. */
  private readonly graphics?: GraphicsProtocol;
  private readonly style: GlyphStyle;
  private readonly isLiteral: boolean;
  private readonly palette: Palette;
  private readonly grid: Grid;
  private readonly lightGrid: Grid;
  private readonly paint: Painter;
  private readonly writer = new AnsiWriter();

  /** Pictures with the same `pictureId` replace one another. */
  constructor(
    readonly analysis: SceneAnalysis,
    options: AsciiOptions,
    private readonly pictureId?: number,
  ) {
    const { scene, framing, hasBounces, mode } = analysis;
    this.settings = resolveAscii(scene, options);
    const { columns, rows, glyphs, color, graphics, invert, tint, cellAspect } = this.settings;
    this.palette = new Palette(color, invert, tint);
    const lineStyle = analysis.hasLines ? lineStyles[glyphs] : undefined;
    this.style = lineStyle ?? glyphStyles[glyphs];
    this.isLiteral = analysis.isLiteral && this.style.canBeLiteral === true;
    const hasRelief = this.style.needsRelief && !this.isLiteral;
    // Where only the glyphs show brightness, the studio's shadows read as holes in the model.
    const hidesShadows = hasRelief && analysis.isStudioLit && !(this.style.drawsEdges && color === 'true');
    this.graphics = glyphs === 'pixels' && color !== 'never' ? graphics : undefined;
    ({ grid: this.grid, lightGrid: this.lightGrid } = chooseGrids(this.style, columns * rows, analysis));
    this.paint = this.style.createPainter(this.grid, cellAspect);

    const common = { allowBlank: true, ...options, framing, draft: options.draft ?? true };
    const samples = (inClassicMode: number) => options.samples ?? (mode === 'path' ? undefined : inClassicMode);
    this.options = this.graphics
      ? {
          ...common,
          ...(this.graphics === 'sixel'
            ? sixelSize(this.settings, hasBounces).size
            : sizeOf(pictureGrid(this.settings, hasBounces), this.settings)),
          samples: samples(4),
          background: options.background ?? scene.background ?? 'transparent',
        }
      : {
          ...common,
          ...sizeOf(this.lightGrid, this.settings),
          samples: samples(1),
          shadows: options.shadows ?? scene.render?.shadows ?? !hidesShadows,
          linear: true,
          ink: lineStyle !== undefined,
          [textGrid]: { columns, rows },
          geometry: this.style.drawsEdges || lineStyle !== undefined || hasRelief || analysis.hidesEnvironment,
        };
  }

  async draw(overrides: RenderOptions = {}): Promise<Screenful> {
    const options = { ...this.options, ...overrides };
    return this.convert(await render(this.analysis.scene, options), options);
  }

  /** Draws the selected frames one at a time, with progress over them all. */
  async *drawFrames(selection: FrameSelection & { frame?: number }): AsyncGenerator<Screenful> {
    const frames = selectFrames(selection, this.analysis.timeline.frames);
    // Measured before a script has changed anything, so that a frame is the same alone as in a sequence.
    if (this.options.onFrame) await this.measure();
    for (const [step, frame] of frames.entries()) {
      await runScript(this.analysis.scene, this.options, frame);
      yield await this.draw({ frame, onProgress: stepProgress(this.options.onProgress, step, frames.length) });
    }
  }

  toText(screenful: Screenful): string {
    return typeof screenful === 'string' ? screenful : this.writer.lines(screenful);
  }

  /** Ever better versions of a frame with more than `minSamples`, ending with what `draw` gives. */
  async *refine(overrides: RenderOptions, minSamples: number): AsyncGenerator<Screenful> {
    const options = { ...this.options, ...overrides };
    for await (const frame of renderProgressive(this.analysis.scene, options)) {
      if (frame.samples > minSamples) yield await this.convert(frame, options);
    }
  }

  private async measure(): Promise<void> {
    const { analysis, settings, options } = this;
    if (this.graphics === 'sixel') await (await import('./sixel.js')).sixelPalette(analysis, settings, options);
    else if (!this.graphics && !this.isLiteral) await analysis.contrast(options.signal);
  }

  private async convert(frame: Frame, options: RenderOptions): Promise<Screenful> {
    if (this.graphics === 'sixel') {
      const { sixelImage } = await import('./sixel.js');
      return sixelImage(frame, this.analysis, this.settings, options);
    }
    if (this.graphics) {
      const { inlineImage } = await import('./inline-image.js');
      return inlineImage(frame, this.graphics, this.settings, this.pictureId);
    }
    const { columns, rows, ramp, invert, paper } = this.settings;
    const samples = await this.samplesFrom(this.analysis.withoutEnvironment(frame as Required<Frame>), options);
    const contrast = this.isLiteral ? new Contrast() : await this.analysis.contrast(options.signal);
    const tone = this.isLiteral ? literalTone : new Relief(contrast, this.analysis.isStudioLit, !this.style.drawsEdges);
    const { palette } = this;
    const cells = new Cells(columns, rows);
    this.paint(samples, { ramp, invert, palette, contrast, tone }, cells);
    recycle(samples.linear, samples.geometry, samples.ink);
    const marks = unwrittenMarks.get(frame);
    if (marks) {
      const cellWidth = frame.width / columns;
      (await import('./write-marks.js')).writeMarks(cells, marks, cellWidth, cellWidth * this.settings.cellAspect);
    }
    if (paper && palette.hasShades) {
      const pen = invert ? 0 : 1;
      cells.fillColors(palette.exact(...paper), palette.exact(pen, pen, pen));
    }
    return cells;
  }

  private async samplesFrom(light: Required<Frame>, options: RenderOptions): Promise<Samples> {
    if (this.lightGrid === this.grid) return this.toSamples(light, light.linear);
    const unlit = { mode: 'normals', samples: 1, linear: false, onProgress: undefined } as const;
    const fineOptions = { ...options, ...sizeOf(this.grid, this.settings), ...unlit };
    if (this.analysis.isMirrorRoom) {
      const { frame, floorNormal } = await renderUnfolded(this.analysis.scene, fineOptions);
      const floor = floorNormal && findFloor(light, floorNormal, this.settings.columns, this.settings.rows);
      return this.toSamples(frame, upsampleLight(light, frame, true), floor);
    }
    const fine = (await render(this.analysis.scene, fineOptions)) as Required<Frame>;
    return this.toSamples(fine, upsampleLight(light, fine));
  }

  /** Spreading a frame would give an object whose hidden class V8 forgets, along with the code compiled for it. */
  private toSamples(
    { width, height, geometry, ink }: Required<Frame>,
    linear: Float32Array,
    floor?: Uint8Array,
  ): Samples {
    return { width, height, linear, geometry, ink, floor, across: this.grid[0], down: this.grid[1] };
  }
}

/** A renderer for a caller that has no analysis of the scene to reuse. */
export function createTextRenderer(content: Scene | Mesh, options: AsciiOptions & FrameSelection): TextRenderer {
  checkOptionKeys(options, renderKeys);
  return new TextRenderer(new SceneAnalysis(asScene(content), options), options);
}
