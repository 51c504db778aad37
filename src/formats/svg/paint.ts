import type { Rgb } from '../../maths/color.js';
import { parseCssColor } from '../../scene/color.js';
import { hrefOf, referenced, type SvgDocument, type SvgElement } from './document.js';
import { lengthOf } from './geometry.js';
import type { Style, StyleSheet } from './style.js';

export interface Paint {
  rgb: Rgb;
  alpha: number;
}

const black: Paint = { rgb: [0, 0, 0], alpha: 1 };

export const opacityOf = (text?: string) => Math.min(1, lengthOf(text, 1) ?? 1);

/** The one colour of a `fill` or a `stroke`. A gradient gives the mean of its stops, and `none` nothing. */
export function paintOf(value: string, style: Style, document: SvgDocument, sheet: StyleSheet): Paint | undefined {
  const colorOf = (text = 'black') =>
    parseCssColor(text.toLowerCase() === 'currentcolor' ? (style.color ?? 'black') : text) ?? black;
  if (value === 'none') return;
  if (!value.startsWith('url(')) return colorOf(value);

  const stops = stopsOf(referenced(document, value), document).map((stop) => {
    const { 'stop-color': color, 'stop-opacity': opacity } = sheet.styleOf(stop);
    const { rgb, alpha } = colorOf(color);
    return { rgb, alpha: alpha * opacityOf(opacity) };
  });
  if (stops.length === 0) return black;
  const mean = (read: (stop: Paint) => number) => stops.reduce((sum, stop) => sum + read(stop), 0) / stops.length;
  const [red, green, blue] = [0, 1, 2].map((channel) => mean(({ rgb }) => rgb[channel]));
  return { rgb: [red, green, blue], alpha: mean(({ alpha }) => alpha) };
}

/** A gradient may borrow those of another. */
function stopsOf(gradient: SvgElement | undefined, document: SvgDocument): SvgElement[] {
  for (let hops = 0; gradient && hops < 8; hops++, gradient = referenced(document, hrefOf(gradient))) {
    const stops = gradient.children.filter(({ tag }) => tag === 'stop');
    if (stops.length > 0) return stops;
  }
  return [];
}
