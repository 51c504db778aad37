import { extrude } from '../../src/node/index.js';
import { binaryStl, cornersOf } from '../formats/samples.js';

export const square = (x, y, side) => `M${x} ${y}v${side}h${side}v${-side}Z`;

export function circle(x, y, radius, sides, phase = 0) {
  const angles = Array.from({ length: sides }, (_, i) => phase - (2 * Math.PI * i) / sides);
  return `M${angles.map((angle) => `${x + radius * Math.cos(angle)} ${y + radius * Math.sin(angle)}`).join('L')}Z`;
}

/** 100 by 60, from the origin, with holes given as SVG path data. Their y runs down from 60. */
export function plate(holes = '', depth = 8) {
  const mesh = extrude({ path: `M0 0H100V60H0Z${holes}`, depth });
  return mesh.translate(mesh.bounds.min.map((value) => -value));
}

export function shapeOf(mesh) {
  const vertices = cornersOf(mesh);
  return { vertices, faces: Array.from({ length: vertices.length / 3 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]) };
}

export const stlOf = (mesh) => binaryStl(shapeOf(mesh));
