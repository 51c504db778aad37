import type { Difference, DiffOptions, Version } from './difference.js';

/**
 * Compares the surfaces of two models, however each is cut into triangles. The scene that it gives shows unchanged
 * surface grey, added green and removed red. Either model may be `null`, for one that is wholly new or gone.
 *
 * @example
 * const { scene, added, removed } = await diff(await loadModel('old.stl'), await loadModel('new.step'));
 * await writeFile('diff.png', toPng(await render(scene)));
 */
export async function diff(before: Version, after: Version, options: DiffOptions = {}): Promise<Difference> {
  return (await import('./difference.js')).findDifference(before, after, options);
}
