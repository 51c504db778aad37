import type { Mesh } from '../mesh/mesh.js';
import type { Scene } from '../scene/scene.js';
import type { AsciiOptions } from './ascii-options.js';

export type { AsciiOptions };

export async function renderAscii(_scene: Scene | Mesh, _options: AsciiOptions = {}): Promise<string> {
  throw new Error('renderAscii is not written yet');
}
