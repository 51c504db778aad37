import { linearToSrgb } from '../../maths/color.js';
import type { Rgb } from '../../scene/snapshot.js';

export const colorDepths = ['never', '16', '256', 'true'] as const;
export type ColorDepth = (typeof colorDepths)[number];

/** A colour that a terminal can show: 0xRRGGBB, `INDEXED` plus a number in its palette, or `NO_INK`. */
export type Ink = number;
export const INDEXED = 1 << 24;
/** The terminal's own colour. */
export const NO_INK = -1;

/** xterm's 256 colours are 16 named ones, a 6×6×6 cube with these levels, and 24 greys. */
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const [CUBE_START, GREY_START] = [16, 232];

/** Channels that differ by less than this, of 255, are shown as grey. */
const GREY_SPREAD = 24;

/** Keeps white from vanishing on a light terminal. */
const INVERTED_BRIGHTNESS = 0.2;

const SRGB_STEPS = 4095;
const SRGB = Uint8Array.from({ length: SRGB_STEPS + 1 }, (_, step) =>
  Math.round(255 * linearToSrgb(step / SRGB_STEPS)),
);

function toSrgb(linear: number): number {
  return linear < 1 ? SRGB[(linear * SRGB_STEPS + 0.5) | 0] : 255;
}

/** Linear light as 0xRRGGBB. */
export function packColor(red: number, green: number, blue: number): number {
  return (toSrgb(red) << 16) | (toSrgb(green) << 8) | toSrgb(blue);
}

/** Turns linear light into the nearest ink at one colour depth. */
export class Palette {
  constructor(
    readonly depth: ColorDepth,
    private readonly invert: boolean,
    readonly tint?: Rgb,
  ) {}

  /** Whether `exact` has enough inks to show light and shade without help from the glyph. */
  get hasShades(): boolean {
    return this.depth === 'true' || this.depth === '256';
  }

  exact(red: number, green: number, blue: number): Ink {
    if (this.depth === 'never') return NO_INK;
    if (this.depth === 'true') return packColor(red, green, blue);
    if (this.depth === '16') return INDEXED + nearestOf16(toSrgb(red), toSrgb(green), toSrgb(blue));
    return INDEXED + nearestOf256(toSrgb(red), toSrgb(green), toSrgb(blue));
  }

  /** The colour with its brightness replaced, for a glyph whose density already shows that. */
  hue(red: number, green: number, blue: number, brightness = 1): Ink {
    if (this.depth === 'never') return NO_INK;
    if (this.tint) return this.exact(this.tint[0], this.tint[1], this.tint[2]);
    // Light past white is clipped as in a picture, so that highlights turn pale.
    red = Math.min(1, red);
    green = Math.min(1, green);
    blue = Math.min(1, blue);
    const max = Math.max(red, green, blue);
    // With fewer colours than true colour, dimming an ink would shift its hue.
    const value = this.invert ? INVERTED_BRIGHTNESS : this.depth === 'true' ? brightness : 1;
    // White is left to the terminal, whose own colour shows on any theme.
    const paleness = this.depth === '16' ? 0.6 : value === 1 || this.invert ? 0.95 : 2;
    if (Math.min(red, green, blue) >= paleness * max) return NO_INK;
    if (max < 1e-9) return this.exact(value, value, value);
    const scale = value / max;
    return this.exact(red * scale, green * scale, blue * scale);
  }
}

function cubeStep(byte: number): number {
  return Math.min(5, ((byte < 95 ? byte / 95 : (byte - 55) / 40) + 0.5) | 0);
}

function nearestOf256(red: number, green: number, blue: number): number {
  const mean = (red + green + blue) / 3;
  const isGrey = Math.max(red, green, blue) - Math.min(red, green, blue) < GREY_SPREAD;
  if (isGrey && mean > 4 && mean < 246) return GREY_START + Math.max(0, Math.min(23, ((mean - 8) / 10 + 0.5) | 0));
  return CUBE_START + 36 * cubeStep(red) + 6 * cubeStep(green) + cubeStep(blue);
}

/** The named colours have a bit each for red, green, blue and bright. Themes vary them, so only the hue is matched. */
function nearestOf16(red: number, green: number, blue: number): number {
  const max = Math.max(red, green, blue);
  const min = Math.min(red, green, blue);
  if (max - min < GREY_SPREAD) return max < 48 ? 0 : max < 160 ? 8 : max < 240 ? 7 : 15;
  const threshold = min + 0.3 * (max - min);
  return (red > threshold ? 1 : 0) | (green > threshold ? 2 : 0) | (blue > threshold ? 4 : 0) | (max > 220 ? 8 : 0);
}

/** An ink as 0xRRGGBB. The 16 named colours get the plain levels of a PC console. */
export function inkColor(ink: Ink): number {
  if (ink < INDEXED) return ink;
  const index = ink - INDEXED;
  if (index >= GREY_START) return 0x010101 * (8 + 10 * (index - GREY_START));
  if (index < CUBE_START) {
    return (index & 1 ? 0xaa0000 : 0) + (index & 2 ? 0xaa00 : 0) + (index & 4 ? 0xaa : 0) + (index & 8 ? 0x555555 : 0);
  }
  const level = (place: number) => CUBE_LEVELS[Math.floor((index - CUBE_START) / place) % 6];
  return (level(36) << 16) | (level(6) << 8) | level(1);
}
