import { type AsciiOptions, type GlyphStyleName, glyphStyleNames } from '../../backends/ascii-options.js';

const [LEAST_ZOOM, MOST_ZOOM] = [1e-3, 1e3];

/** What the user has changed while playing, and what the terminal has said about itself. */
export class View {
  glyphs?: GlyphStyleName;
  invert?: boolean;
  cellAspect?: number;
  isLightTheme?: boolean;
  private azimuth = 0;
  private elevation = 0;
  private magnification = 1;

  orbit(azimuth: number, elevation: number): void {
    this.azimuth = (this.azimuth + azimuth) % 360;
    this.elevation = Math.max(-90, Math.min(90, this.elevation + elevation));
  }

  zoom(factor: number): void {
    this.magnification = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, this.magnification * factor));
  }

  reset(): void {
    this.azimuth = this.elevation = 0;
    this.magnification = 1;
  }

  /** Moves on to the next style that looks different in this terminal. */
  nextStyle(current: GlyphStyleName, showsPictures: boolean): GlyphStyleName {
    const names = glyphStyleNames.filter((name) => showsPictures || name !== 'pixels');
    this.glyphs = names[(names.indexOf(current) + 1) % names.length];
    return this.glyphs;
  }

  /** The user's keys outrank the options, which outrank the scene and then the terminal's answers. */
  applyTo(options: AsciiOptions, sceneInvert: boolean | undefined): AsciiOptions {
    const { azimuth = 0, elevation = 0 } = options.orbit ?? {};
    return {
      ...options,
      orbit: { azimuth: azimuth + this.azimuth, elevation: elevation + this.elevation },
      zoom: (options.zoom ?? 1) * this.magnification,
      glyphs: this.glyphs ?? options.glyphs,
      invert: this.invert ?? options.invert ?? sceneInvert ?? this.isLightTheme,
      cellAspect: options.cellAspect ?? this.cellAspect,
    };
  }
}
