import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/node/files.js';
import { listClips } from '../../src/scene/animation/clips.js';
import { takeSnapshot, timeline } from '../../src/scene/take-snapshot.js';
import { measure } from '../formats/measure.js';
import { coverage } from '../scene/support.js';
import { samplesFolder as folder } from './folders.js';

// Animated files, which are kept outside the project, with the bounds that three.js gives them at 30 frames a second.
const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
const poses = manifest.flatMap(({ file, poses = [] }) => poses.map((pose) => ({ file, ...pose })));

test.each(poses)('$file: $name at frame $frame', async ({ file, clip, name, frame, min, max }) => {
  const scene = await loadModel(join(folder, file), { clip });
  expect(listClips(scene).find(({ isPlaying }) => isPlaying).name).toBe(name);
  expect(scene.warnings).toEqual([]);
  const found = measure(scene, { frame });
  const extent = Math.max(...max.map((value, axis) => value - min[axis]));
  const errors = [...min, ...max].map((value, i) => Math.abs([...found.min, ...found.max][i] - value));
  expect(Math.max(...errors)).toBeLessThan(1e-4 * extent);
});

const clips = [...new Map(poses.map(({ file, name }) => [file + name, { file, name }])).values()];

test.each(clips)('$file: the camera fits all of $name', async ({ file, name }) => {
  const scene = await loadModel(join(folder, file), { clip: name });
  const { frames } = timeline(scene);
  const seen = coverage(...Array.from({ length: 24 }, (_, i) => takeSnapshot(scene, { frame: (i * frames) / 24 })));
  const reach = Math.max(-seen.left, seen.right, -seen.bottom, seen.top);
  expect(reach).toBeGreaterThan(0.85);
  expect(reach).toBeLessThan(0.92);
});
