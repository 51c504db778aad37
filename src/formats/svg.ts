import { MeshrayError } from '../error.js';
import type { Drawing } from '../shapes/outline/drawing.js';

/**
 * Reads the fills and strokes of an SVG file, from its bytes or its text, for `extrude`.
 *
 * @example
 * const logo = extrude({ svg: await decodeSvg(await readFile('logo.svg')), size: 2, bevel: 0.02 });
 */
export async function decodeSvg(source: string | Uint8Array | ArrayBuffer, name = 'SVG'): Promise<Drawing> {
  const { readSvg } = await import('./svg/read-svg.js');
  try {
    return readSvg(typeof source === 'string' ? source : new Uint8Array(source), name);
  } catch (error) {
    throw error instanceof MeshrayError ? new MeshrayError(`${name}: ${error.message}`) : error;
  }
}
