import { expect, test } from 'vitest';
import { encodeGif, render, renderFrames, torus } from '../../src/node/index.js';

const frame = await render(torus(), { width: 4, height: 4 });

test.each([
  [[frame, frame], /frames that are already rendered/],
  [frame, /frames that are already rendered/],
  [renderFrames(torus()), /frames that are already rendered/],
  ['part.stl', /text\. Read a file with loadModel/],
  [Promise.resolve(torus()), /"await"/],
  [undefined, /but got undefined/],
])('what is given in place of a scene is named: %#', async (given, message) => {
  await expect(render(given)).rejects.toThrow(message);
  await expect(encodeGif(given).next()).rejects.toThrow(message);
});
