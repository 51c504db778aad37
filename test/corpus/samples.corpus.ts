import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeScene, isModelName, loadModel } from '../../src/node/index.js';

// Real files from slicers, CAD programs and others, which are kept outside the project. Their values are another reader's.
const folder = process.env.MESHRAY_SAMPLES ?? '../shared/samples';
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
const samples = manifest.filter(({ file }) => isModelName(file));

test.each(samples.filter(({ triangles }) => triangles !== 0))('$file', async ({ file, triangles, min, max, unit }) => {
  const found = describeScene(await loadModel(join(folder, file)));
  expect(found.triangles).toBeGreaterThan(0);
  if (triangles !== undefined) expect(found.triangles).toBe(triangles);
  if (unit !== undefined) expect(found.unit).toBe(unit);
  if (min === undefined) return;
  const extent = Math.max(...max.map((value, axis) => value - min[axis]));
  const errors = [...min, ...max].map((value, i) => Math.abs([...found.bounds.min, ...found.bounds.max][i] - value));
  expect(Math.max(...errors) / extent).toBeLessThan(0.01);
});

test.each(samples.filter(({ triangles }) => triangles === 0))('$file says that it has no mesh', async ({ file }) => {
  await expect(loadModel(join(folder, file))).rejects.toThrow(/no mesh/);
});
