import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readScene } from '../../src/formats/scene-file/read-scene.js';
import { takeSnapshot, timeline } from '../../src/scene/take-snapshot.js';
import { coverage, expectNear } from './support.js';

const load = (name) => readScene(readFileSync(`scenes/${name}.json`));

test.each(['donut', 'donut-depth', 'banana', 'beveled-cube', 'mirror-room'])(
  '%s stays in the picture',
  async (name) => {
    const scene = await load(name);
    // A skylight belongs to the room, and is seen only in its mirrors.
    scene.objects = scene.objects.filter(({ material }) => material !== 'skylight');
    const { frames } = timeline(scene);
    const snapshots = Array.from({ length: 40 }, (_, step) => takeSnapshot(scene, { frame: (step * frames) / 40 }));
    const { left, right, bottom, top } = coverage(...snapshots);
    expect(Math.max(-left, right, -bottom, top)).toBeLessThan(1);
  },
);

test.each(['donut', 'donut-closeup', 'donut-depth', 'banana'])('%s ends where it starts', async (name) => {
  const scene = await load(name);
  scene.animation.loop = false;
  const [first, last] = [0, timeline(scene).frames - 1].map(
    (frame) => takeSnapshot(scene, { frame }).instances[0].matrix,
  );
  expectNear(last, [...first]);
});
