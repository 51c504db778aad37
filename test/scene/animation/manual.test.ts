import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readScene } from '../../../src/formats/scene-file/read-scene.js';
import { takeSnapshot, timeline } from '../../../src/scene/take-snapshot.js';
import { animatedGltf } from '../../formats/animated.js';
import { memoryFiles } from '../../formats/samples.js';

const examples = [...readFileSync('docs/animation.md', 'utf8').matchAll(/```json\r?\n(.*?)```/gs)].map(
  ([, text]) => text,
);

const fox = animatedGltf();
for (const name of ['Walk', 'Run']) fox.addClip(name, { path: 'translation', values: [0, 0, 0, 1, 0, 0] });

test.each(examples)("the manual's scene %# moves", async (text) => {
  const scene = await readScene(text, { files: memoryFiles({ 'fox.glb': fox.bytes() }) });
  const matricesAt = (frame) => takeSnapshot(scene, { frame }).instances.map(({ matrix }) => matrix);
  expect(matricesAt(timeline(scene).frames / 2)).not.toEqual(matricesAt(0));
});
