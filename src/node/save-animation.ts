import type { AsciiOptions } from '../backends/ascii-options.js';
import type { FrameSelection } from '../backends/encode.js';
import type { Mesh } from '../mesh/mesh.js';
import type { RenderOptions } from '../render/render.js';
import type { Scene } from '../scene/scene.js';

/** `frames/donut-####.png` and 7 give `frames/donut-0007.png`. */
export function numberedPath(pattern: string, frame: number): string {
  return pattern.replace(/#+(?=[^#]*$)/, (hashes) => String(frame).padStart(hashes.length, '0'));
}

export async function saveAnimation(
  _scene: Scene | Mesh,
  _path: string,
  _options: RenderOptions & FrameSelection = {},
): Promise<void> {
  throw new Error('saveAnimation is not written yet');
}

export async function saveAscii(
  _scene: Scene | Mesh,
  _path: string,
  _options: AsciiOptions & FrameSelection = {},
): Promise<void> {
  throw new Error('saveAscii is not written yet');
}
