// 3D Gaussian splats (Kerbl et al., 2023), as their training code saves them.
import { toFraction, toLinearColors } from '../colors.js';
import { Row, type Vertices } from './elements.js';
import type { Element } from './header.js';
import type { Values } from './values.js';

/** The spherical harmonic of degree 0. */
const Y0 = 0.5 / Math.sqrt(Math.PI);
/** Fainter splats are haze, which solid points would overstate. */
const MIN_OPACITY = 0.15;

export const isSplats = ({ properties }: Element): boolean => properties.some(({ name }) => name === 'f_dc_0');

/** The middle of each splat that shows, with its colour averaged over all directions. */
export function readSplats(element: Element, values: Values): Vertices {
  const row = new Row(element, values);
  const position = row.columns('x y z') ?? values.fail('its splats need the properties x, y and z');
  const color = row.columns('f_dc_0 f_dc_1 f_dc_2') ?? values.fail('its splats need the properties f_dc_0 to f_dc_2');
  const [logit] = row.columns('opacity') ?? [];
  const vertices = new Float64Array(3 * element.count);
  const srgb = new Float32Array(3 * element.count);
  let kept = 0;
  for (let i = 0; i < element.count; i++) {
    row.read();
    if (logit !== undefined && 1 / (1 + Math.exp(-row.numbers[logit])) < MIN_OPACITY) continue;
    row.copy(position, vertices, kept);
    row.copy(color, srgb, kept++);
  }
  const colors = toLinearColors(srgb.subarray(0, 3 * kept).map((value) => toFraction(0.5 + Y0 * value)));
  return { vertices: vertices.subarray(0, 3 * kept), colors };
}
