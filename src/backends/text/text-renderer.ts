import type { Frame } from '../../render/frame.js';
import { type RenderOptions, render } from '../../render/render.js';
import { type AsciiOptions, type AsciiSettings, type GraphicsProtocol, resolveAscii } from '../ascii-options.js';
import type { GlyphStyle, Grid } from '../glyphs/style.js';
import { glyphStyles } from '../glyphs/styles.js';
import { Cells } from './cells.js';
import { Exposure } from './exposure.js';
import { Palette } from './palette.js';
import type { Survey } from './survey.js';

/** Characters, or the escape codes of a picture that covers them. */
export type Screenful = Cells | string;

/** The rays that a frame may take. It is a count and not a time, so that every machine prints the same text. */
const RAY_BUDGET = { direct: 100_000, bounced: 50_000 };
/** Keeps a picture quick to send, and its escape code under iTerm2's limit of a megabyte. */
const PICTURE_BUDGET = { direct: 300_000, bounced: 150_000 };
/** About what a cell measures on a screen. */
const CELL_PIXELS = 10;

/** Renders one scene at one size and in one glyph style. */
export class TextRenderer {
  readonly settings: AsciiSettings;
  /** Set if frames come out as pictures. */
  readonly graphics?: GraphicsProtocol;
  /** What `render` must be given for `convert`. */
  readonly renderOptions: RenderOptions;
  private readonly style: GlyphStyle;
  private readonly grid: Grid;

  /** Pictures with the same `pictureId` replace one another. */
  constructor(
    readonly survey: Survey,
    options: AsciiOptions,
    private readonly pictureId?: number,
  ) {
    const { scene, framing, hasBounces, mode } = survey;
    this.settings = resolveAscii(scene, options);
    const { columns, rows, glyphs, color, graphics, cellAspect } = this.settings;
    const cost = hasBounces ? 'bounced' : 'direct';
    this.style = glyphStyles[glyphs];
    this.grid = chooseGrid(this.style.grids, RAY_BUDGET[cost] / (columns * rows));
    this.graphics = glyphs === 'pixels' && color !== 'never' ? graphics : undefined;

    let [across, down] = this.grid;
    if (this.graphics) {
      across = Math.min(CELL_PIXELS, Math.sqrt(PICTURE_BUDGET[cost] / (columns * rows * cellAspect)));
      down = across * cellAspect;
    }
    const [width, height] = [columns * across, rows * down].map((side) => Math.max(1, Math.round(side)));
    this.renderOptions = {
      ...options,
      framing,
      width,
      height,
      pixelAspect: (cellAspect * rows * width) / (columns * height),
      samples: options.samples ?? (mode === 'path' ? undefined : this.graphics ? 4 : 1),
      background: options.background ?? (this.graphics && !scene.background ? 'transparent' : undefined),
      draft: options.draft ?? true,
      linear: !this.graphics,
      geometry: !this.graphics && this.style.needsGeometry,
    };
  }

  async draw(overrides: RenderOptions): Promise<Screenful> {
    const options = { ...this.renderOptions, ...overrides };
    return this.convert(await render(this.survey.scene, options), options.signal);
  }

  async convert(frame: Frame, signal?: AbortSignal): Promise<Screenful> {
    if (this.graphics) {
      const { inlineImage } = await import('./inline-image.js');
      return inlineImage(frame, this.graphics, this.settings, this.pictureId);
    }
    const { columns, rows, ramp, invert, cellAspect, color, tint, paper } = this.settings;
    const { width, height, linear = NONE, geometry = NONE } = frame;
    const [across, down] = this.grid;
    const exposure = this.style.needsExposure ? await this.survey.exposure(signal) : new Exposure();
    const palette = new Palette(color, invert, tint);
    const cells = new Cells(columns, rows);
    this.style.draw(
      { width, height, across, down, linear, geometry },
      { ramp, invert, cellAspect, palette, exposure },
      cells,
    );
    if (paper && palette.hasShades)
      cells.fillColors(palette.exact(...paper), invert ? palette.exact(0, 0, 0) : palette.exact(1, 1, 1));
    return cells;
  }
}

const NONE = new Float32Array();

function chooseGrid(grids: readonly Grid[], raysPerCell: number): Grid {
  return grids.find(([across, down]) => across * down <= raysPerCell) ?? grids[grids.length - 1];
}
