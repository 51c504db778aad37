import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/node/files.js';
import { measure } from '../formats/measure.js';
import { corpusFolder as folder } from './folders.js';

// Real exporters' files, which are kept outside the project, with values that two other readers agree on.
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

test.each(manifest)('$file', async ({ file, triangles, min, max, area, missingSideFiles = [] }) => {
  const scene = await loadModel(join(folder, file), { clip: 'none' });
  const found = measure(scene);
  expect(found.triangles).toBe(triangles);
  if (area !== undefined) expect(Math.abs(found.area / area - 1)).toBeLessThan(0.01);
  const extent = Math.max(...max.map((value, axis) => value - min[axis]));
  [...min, ...max].forEach((value, i) => {
    const error = Math.abs([...found.min, ...found.max][i] - value);
    expect(error).toBeLessThanOrEqual(1e-5 * extent + 2e-7 * Math.abs(value));
  });
  // The manifest doesn't list the lines, lights and so on that a file has besides.
  const problems = scene.warnings.filter((warning) => !warning.includes(': left out: '));
  expect(problems).toEqual(missingSideFiles.map((path) => expect.stringContaining(path.replace('./', ''))));
});
