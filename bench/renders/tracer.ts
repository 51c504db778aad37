import type { Setup } from './setups.js';

export interface Shot {
  width: number;
  height: number;
  isAntialiased: boolean;
  threads: number;
  /** The PNG file to write, relative to bench/work. */
  output: string;
}

/** Writes a setup in one ray tracer's own files, named after `stem`. Gives the command line that renders a shot. */
export type Tracer = (setup: Setup, stem: string) => (shot: Shot) => string[];
