import type { Contrast } from './contrast.js';
import type { Samples, Tone } from './style.js';

/** For a scene that sets its levels itself, as the classic donuts do. */
export const literalTone: Tone = { level: (_samples, _column, _row, luminance) => luminance };

/** A light over the viewer's left shoulder, on the side of the studio's key: right, up and toward the viewer. */
const [KEY_X, KEY_Y, KEY_Z] = [-0.3, 0.42, 0.85];
/** Its share of the tone: least where the scene's own light shows the form, and most on black gloss. */
const [MIN_CLAY, MAX_CLAY] = [0.15, 0.7];
const CLAY_AMBIENT = 0.25;

/** A hollow starts to darken at this share of the scene's depth, and is darkest at that one. */
const [HOLLOW_START, HOLLOW_END] = [0.02, 0.22];
const HOLLOW_DARKNESS = 0.8;

/**
 * Shows form with a dozen glyphs and no colour. It stretches the light's contrast, lifts dark parts toward matte clay,
 * and darkens what lies just behind something else by unsharp masking the depth. Every step is
 * continuous and the same for each frame, so nothing pulses in an animation.
 */
export class Relief implements Tone {
  private readonly clay: number;
  private readonly floor: number;

  /** A scene's own lights get no clay, since they may come from anywhere. A style with outlines needs no dark hollows. */
  constructor(
    private readonly contrast: Contrast,
    isStudioLit: boolean,
    private readonly darkensHollows: boolean,
  ) {
    this.clay = isStudioLit ? Math.max(MIN_CLAY, Math.min(MAX_CLAY, 1.2 - 2 * contrast.median)) : 0;
    // The shaded side of a plain object keeps some weight, and only what is truly black fades away.
    this.floor = isStudioLit ? 0.5 * contrast.blackShare : 0;
  }

  level({ geometry, width, height, across, down }: Samples, column: number, row: number, luminance: number): number {
    const light = this.floor + (1 - this.floor) * this.contrast.level(luminance);
    const x = column * across + (across >> 1);
    const y = row * down + (down >> 1);
    const at = 4 * (y * width + x);
    if (geometry[at + 3] === 0) return light;

    const lambert = Math.max(0, KEY_X * geometry[at] + KEY_Y * geometry[at + 1] + KEY_Z * geometry[at + 2]);
    const level = light + this.clay * Math.max(0, CLAY_AMBIENT + lambert * lambert - light);
    if (!this.darkensHollows) return Math.min(1, level);
    let recess = x >= across && x + across < width ? recessAlong(geometry, at, 4 * across) : 0;
    // Rows lie about twice as far apart as columns.
    if (y >= down && y + down < height) recess += 0.5 * recessAlong(geometry, at, 4 * down * width);
    const hollow = (recess / this.contrast.depthSpan - HOLLOW_START) / (HOLLOW_END - HOLLOW_START);
    return Math.min(1, level * (1 - HOLLOW_DARKNESS * Math.max(0, Math.min(1, hollow))));
  }
}

/** How far a sample lies behind its two neighbours. As a second difference, it is about 0 on a plane of any slope. */
function recessAlong(geometry: Float32Array, at: number, stride: number): number {
  const before = geometry[at - stride + 3];
  const after = geometry[at + stride + 3];
  return before > 0 && after > 0 ? 2 * geometry[at + 3] - before - after : 0;
}
