import { MeshrayError } from './error.js';

/** The most that meshray accepts. Input is checked against these before anything is allocated for it. */
export const limits = {
  /** Distinct triangles in a scene: a mesh counts once, however often it is placed. */
  triangles: 16_000_000,
  vertices: 48_000_000,
  /** In one cloud. Each is drawn as at least one triangle, and counts toward those too. */
  points: 10_000_000,
  /** With `edges` or `wireframe`, a mesh counts each time that it is placed. */
  outlinedTriangles: 200_000_000,
  instances: 1_000_000,
  groups: 4_000_000,
  nesting: 256,
  lights: 1024,
  imageSide: 16_384,
  imagePixels: 8192 * 8192,
  /** The denoiser needs about 150 bytes for each. */
  denoisedPixels: 20_000_000,
  textureSide: 16_384,
  texturePixels: 8192 * 8192,
  /** In all the textures of one model. */
  modelTexturePixels: 8 * 8192 * 8192,
  /** What one model and its side files may inflate to, out of an archive or a 3MF file. */
  inflatedBytes: 2 ** 30,
  /** Characters in one frame of text. */
  cells: 2048 * 2048,
  /** In one `text`. */
  characters: 10_000,
  /** In one `extrude` or `text`, once its curves are cut into chords. */
  outlinePoints: 500_000,
  /** Of the edges of one path, or of paths that overlap. */
  crossings: 30_000,
  /** In an SVG file's shapes, counted once for each shape of another colour that they may cover. */
  coveringPoints: 5_000_000,
  frames: 100_000,
  samples: 65_536,
  bounces: 256,
  threads: 256,
} as const;

/** Refuses `count` if it is past the limit. `what` names the things counted, such as "triangles in part.stl". */
export function checkLimit(limit: keyof typeof limits, count: number, what: string): void {
  const problem = limitProblem(limit, count, what);
  if (problem) throw new MeshrayError(problem);
}

/** The message that `checkLimit` would throw, if any. */
export function limitProblem(limit: keyof typeof limits, count: number, what: string): string | undefined {
  if (count <= limits[limit]) return;
  const [found, max] = [count, limits[limit]].map((number) => number.toLocaleString('en-US'));
  return `too many ${what}: ${found}, and the limit is ${max}`;
}
