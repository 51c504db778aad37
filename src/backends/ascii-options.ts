import { eastAsianWidth } from 'get-east-asian-width';
import * as z from 'zod/mini';
import { check, SceneError } from '../check/check.js';
import { between, count } from '../check/numbers.js';
import { checkLimit } from '../limits.js';
import type { RenderOptions } from '../render/render.js';
import type { Color } from '../scene/color.js';
import type { Scene } from '../scene/scene.js';
import { asciiSchema, backgroundSchema, type GlyphStyleName, glyphStyleNames } from '../scene/schema/settings.js';
import { choice, color, tidied } from '../scene/schema/values.js';
import { codePoints } from './cells/cells.js';
import { type ColorDepth, colorDepths } from './cells/palette.js';

export { type ColorDepth, type GlyphStyleName, glyphStyleNames };

const graphicsProtocols = ['kitty', 'iterm2', 'sixel'] as const;
export type GraphicsProtocol = (typeof graphicsProtocols)[number];

/** Sixel pictures are neither stretched over cells nor blended, so they must be made to suit the terminal. */
export interface SixelOptions {
  /** In pixels. Default 10 × 20, as on the VT340. */
  cellWidth?: number;
  cellHeight?: number;
  /** The largest picture that the terminal shows whole, in pixels. */
  maxWidth?: number;
  maxHeight?: number;
  /** How many colour registers it has. Default 256, and no more are used. */
  colors?: number;
  /** Its background colour. Default black, or white with `invert`. */
  background?: Color;
}

export interface TextSize {
  columns: number;
  rows: number;
}

/** Each option overrides the scene's `ascii` setting of that name. */
export interface AsciiOptions extends RenderOptions, Partial<TextSize> {
  /** The size to fill where neither these options nor the scene give one. Default 80 × 24. */
  fit?: Partial<TextSize>;
  /** Default `shape`. */
  glyphs?: GlyphStyleName;
  /** The characters for shading in `ramp` and `shape`, from dark to bright. */
  ramp?: string;
  /** For dark text on a light terminal. */
  invert?: boolean;
  /** One colour for every character. */
  tint?: Color;
  /** A cell's height over its width. Default 2. */
  cellAspect?: number;
  /** How many colours to use. Default `never`. */
  color?: ColorDepth;
  /** How the terminal shows pictures. Without it, or without colour, `pixels` draws blocks. */
  graphics?: GraphicsProtocol;
  sixel?: SixelOptions;
}

const pixels = z.optional(count(1, 1 << 20));

const optionsSchema = z.object({
  ...asciiSchema.shape,
  cellAspect: z.optional(between(0.25, 8)),
  color: z.optional(tidied(String, choice(colorDepths))),
  graphics: z.optional(choice(graphicsProtocols)),
  sixel: z.optional(
    z.strictObject({
      cellWidth: z.optional(count(1, 256)),
      cellHeight: z.optional(count(1, 256)),
      maxWidth: pixels,
      maxHeight: pixels,
      colors: z.optional(count(4, 1 << 24)),
      background: z.optional(color),
    }),
  ),
  background: z.optional(backgroundSchema),
});

export type AsciiSettings = ReturnType<typeof resolveAscii>;

/** Checks the options, and fills in what they leave out from the scene and the defaults. */
export function resolveAscii(scene: Scene, options: AsciiOptions) {
  const own = check(asciiSchema, scene.ascii, ['ascii']);
  const given = check(optionsSchema, options);
  const columns = given.columns ?? own.columns ?? (options.fit?.columns || 80);
  const rows = given.rows ?? own.rows ?? (options.fit?.rows || 24);
  checkLimit('cells', columns * rows, `characters in ${columns} columns by ${rows} rows`);
  const ramp = given.ramp ?? own.ramp;
  return {
    columns,
    rows,
    glyphs: given.glyphs ?? own.glyphs ?? 'shape',
    ramp: ramp === undefined ? undefined : parseRamp(ramp),
    invert: given.invert ?? own.invert ?? false,
    tint: given.tint ?? own.tint,
    cellAspect: given.cellAspect ?? 2,
    color: given.color ?? 'never',
    graphics: given.graphics,
    sixel: given.sixel ?? {},
    /** Text sits on the terminal's own background, unless the options give another. */
    paper: typeof given.background === 'object' ? given.background : undefined,
    isTransparent: given.background === 'transparent',
  };
}

const TAKES_NO_CELL = /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;

function parseRamp(ramp: string): number[] {
  const glyphs = codePoints(ramp.normalize());
  for (const glyph of glyphs) {
    if (!TAKES_NO_CELL.test(String.fromCodePoint(glyph)) && eastAsianWidth(glyph) === 1) continue;
    const name = `U+${glyph.toString(16).toUpperCase().padStart(4, '0')}`;
    throw new SceneError(['ramp'], `${name} is not one column wide. Leave out control codes, marks and emoji.`);
  }
  return glyphs;
}
