import {
  converter,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeRgb,
  type Color as ParsedColor,
  parse,
  useMode as registerMode,
} from 'culori/fn';
import type { Rgb } from '../maths/color.js';

/** A CSS colour such as `"hotpink"` or `"#ffd9b0"`, or linear red, green and blue from 0 to 1. */
export type Color = string | Rgb;

for (const mode of [modeRgb, modeLrgb, modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch, modeP3]) {
  registerMode(mode as typeof modeRgb);
}
const toLinear = converter('lrgb');

/** A CSS colour as linear RGB, clipped to sRGB's gamut, with its alpha. Gives `undefined` for other text. */
export function parseCssColor(text: string): { rgb: Rgb; alpha: number } | undefined {
  // culori takes hex digits with no #, which suits a shell, but a short word such as "bed" is not meant as a colour.
  if (/^[\da-f]{3,4}$/i.test(text)) return undefined;
  let parsed: ParsedColor | undefined;
  try {
    parsed = parse(text.trim().toLowerCase());
  } catch {
    // culori throws on some unfinished functions, such as "rgb(".
  }
  if (!parsed) return undefined;
  const { r, g, b, alpha = 1 } = toLinear(parsed);
  return { rgb: [clip(r), clip(g), clip(b)], alpha };
}

const clip = (channel: number) => Math.min(1, Math.max(0, channel || 0));
