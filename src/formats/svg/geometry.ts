import { mat2d } from 'gl-matrix';
import svgpath from 'svgpath';
import type { SvgElement } from './document.js';

/** The size that percentages are of. */
export interface Viewport {
  width: number;
  height: number;
}

const pixelsPer: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 4 / 3, pc: 16, em: 16, ex: 8 };

/** A length in user units, or nothing if it isn't one. `whole` is what 100% stands for. */
export function lengthOf(text: string | undefined, whole: number): number | undefined {
  const number = Number.parseFloat(text ?? '');
  if (text === undefined || !Number.isFinite(number)) return;
  return number * (text.trimEnd().endsWith('%') ? whole / 100 : (pixelsPer[text.trimEnd().slice(-2)] ?? 1));
}

export const diagonalOf = ({ width, height }: Viewport) => Math.hypot(width, height) / Math.SQRT2;

const numbersIn = (text = '') => text.match(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi)?.map(Number) ?? [];

/** The path data of a <path> or a basic shape, as the SVG specification gives it. Other elements have none. */
export function pathOf({ tag, attributes }: SvgElement, viewport: Viewport): string | undefined {
  const across = (key: string) => lengthOf(attributes[key], viewport.width);
  const down = (key: string) => lengthOf(attributes[key], viewport.height);
  const [rx = 0, ry = 0] = [across('rx') ?? down('ry'), down('ry') ?? across('rx')];
  switch (tag) {
    case 'path':
      return attributes.d === 'none' ? '' : (attributes.d ?? '');
    case 'line':
      return `M${across('x1') ?? 0} ${down('y1') ?? 0}L${across('x2') ?? 0} ${down('y2') ?? 0}`;
    case 'polyline':
    case 'polygon': {
      const numbers = numbersIn(attributes.points);
      const pairs = numbers.slice(0, numbers.length - (numbers.length % 2));
      return pairs.length > 0 ? `M${pairs.join(' ')}${tag === 'polygon' ? 'Z' : ''}` : '';
    }
    case 'rect':
      return roundedRectangle(across('x') ?? 0, down('y') ?? 0, across('width') ?? 0, down('height') ?? 0, rx, ry);
    case 'circle':
    case 'ellipse': {
      const radius = lengthOf(attributes.r, diagonalOf(viewport)) ?? 0;
      const [a, b] = tag === 'circle' ? [radius, radius] : [rx, ry];
      return roundedRectangle((across('cx') ?? 0) - a, (down('cy') ?? 0) - b, 2 * a, 2 * b, a, b);
    }
  }
}

export function roundedRectangle(x: number, y: number, width: number, height: number, rx = 0, ry = 0): string {
  if (!(width > 0 && height > 0)) return '';
  if (!(rx > 0 && ry > 0)) return `M${x} ${y}h${width}v${height}h${-width}z`;
  const [a, b] = [Math.min(rx, width / 2), Math.min(ry, height / 2)];
  const [across, down] = [width - 2 * a, height - 2 * b];
  const corner = (dx: number, dy: number) => `a${a} ${b} 0 0 1 ${dx * a} ${dy * b}`;
  const top = `h${across}${corner(1, 1)}v${down}${corner(-1, 1)}`;
  return `M${x + a} ${y}${top}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

export type Matrix = number[];

export const multiply = (outer: Matrix, inner: Matrix) => mat2d.multiply([], outer, inner) as Matrix;

/** `outer`, and inside it a list of SVG transforms. svgpath gives no matrix, but shows where three points go. */
export function transformed(outer: Matrix, transforms?: string): Matrix {
  if (!transforms) return outer;
  const path = svgpath('M0 0L1 0L0 1').transform(transforms.replace(/(?<=\d)(px|deg)/g, ''));
  const [origin, x, y] = path.iterate(() => {}).segments.map((segment) => segment.slice(1) as number[]);
  return multiply(outer, [x[0] - origin[0], x[1] - origin[1], y[0] - origin[0], y[1] - origin[1], ...origin]);
}

export function viewBoxOf({ attributes }: SvgElement): (Viewport & { x: number; y: number }) | undefined {
  const [x, y, width, height] = numbersIn(attributes.viewBox);
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Fits the viewBox of a <symbol> or an inner <svg> into a viewport, as its preserveAspectRatio says. */
export function fitViewBox(element: SvgElement, { width, height }: Viewport): Matrix {
  const box = viewBoxOf(element);
  if (!box) return [1, 0, 0, 1, 0, 0];
  const { preserveAspectRatio: fit = '' } = element.attributes;
  const stretch = [width / box.width, height / box.height];
  const uniform = fit.includes('slice') ? Math.max(...stretch) : Math.min(...stretch);
  const [scaleX, scaleY] = fit.includes('none') ? stretch : [uniform, uniform];
  const shareOf = (axis: string) => (fit.includes(`${axis}Min`) ? 0 : fit.includes(`${axis}Max`) ? 1 : 0.5);
  const x = shareOf('x') * (width - scaleX * box.width) - scaleX * box.x;
  const y = shareOf('Y') * (height - scaleY * box.height) - scaleY * box.y;
  return [scaleX, 0, 0, scaleY, x, y];
}
