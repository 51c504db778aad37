import type { AsciiOptions, ColorDepth } from '../../backends/ascii-options.js';
import type { Mesh } from '../../mesh/mesh.js';
import type { Scene } from '../../scene/scene.js';

export interface PlayOptions extends Omit<AsciiOptions, 'color'> {
  color?: ColorDepth | 'auto';
  frames?: number[];
  onFrame?: (moment: { frame: number; time: number }) => void | Promise<void>;
  duration?: number;
  reload?: () => Promise<Scene>;
  /** Pictures saved from the player are named after it. */
  name?: string;
}

export async function play(_scene: Scene | Mesh, _options: PlayOptions = {}): Promise<void> {
  throw new Error('play is not written yet');
}
