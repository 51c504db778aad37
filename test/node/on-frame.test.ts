import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  box,
  encodeAscii,
  renderAsciiFrames,
  renderFrames,
  Scene,
  saveAnimation,
  saveAscii,
  timeline,
} from '../../src/node/index.js';
import { decodeGif, temporaryFolder } from '../backends/support.js';

const tiny = { width: 24, height: 18, columns: 16, rows: 8, samples: 1, threads: 1 };
const sceneOf = (animation) => new Scene({ animation }).add(box(), { name: 'box' });
const pathOf = (name) => join(temporaryFolder(), name);

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

const sequences = {
  renderFrames: (scene, options) => collect(renderFrames(scene, options)),
  renderAsciiFrames: (scene, options) => collect(renderAsciiFrames(scene, options)),
  'numbered PNGs': (scene, options) => saveAnimation(scene, pathOf('##.png'), options),
  'a GIF': (scene, options) => saveAnimation(scene, pathOf('a.gif'), options),
  'a GIF of text': (scene, options) => saveAscii(scene, pathOf('a.gif'), options),
  'an asciicast': (scene, options) => saveAscii(scene, pathOf('a.cast'), options),
  'pages of text': (scene, options) => collect(encodeAscii(scene, 'txt', { ...options, frames: [0, 1, 2, 3] })),
};

// A GIF can't hold 100 frames a second, and drops every other one.
test.each(Object.keys(sequences))('%s calls it once for each frame, in order, and waits for it', async (name) => {
  const calls = [];
  const onFrame = async (when) => {
    await new Promise(setImmediate);
    calls.push(when);
  };
  await sequences[name](sceneOf({ frames: 4, fps: 100 }), { ...tiny, onFrame });
  expect(calls).toEqual([0, 1, 2, 3].map((frame) => ({ frame, time: frame / 100, t: frame / 4 })));
});

test('a script gives a still scene the usual length', () => {
  expect(timeline(sceneOf({}), { onFrame() {} }).frames).toBe(120);
});

test('a scripted frame of text is the same alone as in a sequence', async () => {
  const draw = (frames) => {
    const scene = sceneOf({ frames: 4 });
    const onFrame = ({ t }) => {
      Object.assign(scene.get('box'), { material: [1 - t, 1 - t, 1 - t], transform: [{ rotate: 60 * t, axis: 'x' }] });
    };
    return collect(renderAsciiFrames(scene, { ...tiny, frames, onFrame }));
  };
  const all = await draw(undefined);
  expect(new Set(all).size).toBe(4);
  expect(await draw([3])).toEqual([all[3]]);
});

test('a GIF shows colours that only the script knows of', async () => {
  const colors = [
    [200, 90, 40],
    [40, 90, 200],
    [40, 90, 200],
    [90, 200, 40],
  ];
  const [scene, path] = [sceneOf({ frames: 4 }), pathOf('a.gif')];
  const onFrame = ({ frame }) => {
    scene.background = `rgb(${colors[frame]})`;
  };
  await saveAnimation(scene, path, { ...tiny, onFrame });
  expect(decodeGif(readFileSync(path)).frames.map((frame) => [...frame.subarray(0, 3)])).toEqual(colors);
});

test('what is not a function is refused', async () => {
  await expect(collect(renderFrames(box(), { ...tiny, onFrame: 3 }))).rejects.toThrow('onFrame: expected a function');
});
