import {
  type AsciiOptions,
  type GlyphStyleName,
  glyphStyleNames,
  type TextSize,
} from '../../backends/ascii-options.js';
import { Orbit } from '../../scene/camera/orbit.js';
import { Answers } from './answers.js';

/** What the user has changed while playing, and what the terminal has said about itself. */
export class View {
  glyphs?: GlyphStyleName;
  invert?: boolean;
  readonly answers = new Answers();
  readonly orbit = new Orbit();

  /** Moves on to the next style that looks different in this terminal. */
  nextStyle(current: GlyphStyleName, showsPictures: boolean): GlyphStyleName {
    const names = glyphStyleNames.filter((name) => showsPictures || name !== 'pixels');
    this.glyphs = names[(names.indexOf(current) + 1) % names.length];
    return this.glyphs;
  }

  /** The user's keys outrank the options, which outrank the scene and then the terminal's answers. */
  applyTo(options: AsciiOptions, sceneInvert: boolean | undefined, screen: TextSize): AsciiOptions {
    return {
      ...this.orbit.applyTo(options),
      ...this.answers.graphics(options, screen),
      glyphs: this.glyphs ?? options.glyphs,
      invert: this.invert ?? options.invert ?? sceneInvert ?? this.answers.isLightTheme,
      cellAspect: options.cellAspect ?? this.answers.cellAspect,
    };
  }
}
