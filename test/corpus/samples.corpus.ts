import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { describeScene, isModelName, loadModel, render } from '../../src/node/index.js';
import { samplesFolder as folder } from './folders.js';

// Real files from slicers, CAD programs and others, which are kept outside the project. Their values are another reader's.
// Their poses are checked in poses.corpus.ts.
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
const drawn = manifest.filter(({ triangles }) => triangles !== 0);

test('the manifest lists every model there, and every other file is one that a model reads', async () => {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  expect(manifest.map(({ file }) => file).sort()).toEqual(paths.filter(isModelName).sort());
  for (const path of paths.filter((path) => /\/.*\./.test(path) && !isModelName(path))) {
    const beside = drawn.filter(({ file }) => file.startsWith(path.replace(/[^/]*$/, '')));
    const scenes = await Promise.all(beside.map(({ file }) => loadModel(join(folder, file))));
    expect(scenes.flatMap(({ files }) => files)).toContain(resolve(folder, path));
  }
});

test.each(drawn)('$file', async ({ file, shows, triangles, min, max, unit }) => {
  const scene = await loadModel(join(folder, file));
  const found = describeScene(scene);
  if (triangles !== undefined) expect(found.triangles).toBe(triangles);
  if (unit !== undefined) expect(found.unit).toBe(unit);
  if (min !== undefined) {
    const extent = Math.max(...max.map((value, axis) => value - min[axis]));
    const errors = [...min, ...max].map((value, i) => Math.abs([...found.bounds.min, ...found.bounds.max][i] - value));
    expect(Math.max(...errors) / extent).toBeLessThan(0.01);
  }
  // The rest is known only from the manifest's words.
  const lacksTextures = shows.includes('textures are missing');
  expect(scene.warnings.some((warning) => !warning.includes(': left out: '))).toBe(lacksTextures);
  if (/\btexture/.test(shows)) expect(found.textures.length > 0).toBe(!lacksTextures);
  if (/\bclips?\b/.test(shows)) expect(found.clips).not.toEqual([]);

  const { data } = await render(scene, { width: 64, height: 48, samples: 1, background: 'transparent', ground: false });
  expect(data.filter((value, at) => at % 4 === 3 && value > 0).length).toBeGreaterThan(0.02 * 64 * 48);
});

test.each(manifest.filter(({ triangles }) => triangles === 0))('$file says that it has no mesh', async ({ file }) => {
  await expect(loadModel(join(folder, file))).rejects.toThrow(/no mesh/);
});
