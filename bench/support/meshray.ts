import { fileURLToPath } from 'node:url';
import type * as Library from '../../src/node/index.js';

const dist = new URL('../../dist/', import.meta.url);
export const libraryUrl = new URL('node/index.js', dist).href;

/** The built package, as users get it. Only its types come from the source. */
export const meshray: typeof Library = await import(libraryUrl);

/** The built command: `runProcess([...command, 'render', 'donut'])`. */
export const command = [process.execPath, fileURLToPath(new URL('cli/main.js', dist))];

export type Mesh = Library.Mesh;
export type Scene = Library.Scene;
export type Frame = Library.Frame;
export type RenderOptions = Library.RenderOptions;
export type AsciiOptions = Library.AsciiOptions;

/** Each vertex gets one normal, as the peers' files have it. */
export const smoothed = ({ vertices, triangleIndices }: Mesh): Mesh =>
  new meshray.Mesh({ vertices, triangles: triangleIndices, smooth: true });
