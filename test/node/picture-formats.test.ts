import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { planOutputs } from '../../src/cli/outputs.js';
import { renderOutput } from '../../src/cli/render-output.js';
import { setFlags } from '../../src/cli/report.js';
import { saveAnimation } from '../../src/node/index.js';
import { pictureFormats } from '../../src/node/picture-formats.js';
import { spinningTorus, temporaryFolder } from '../backends/support.js';

const size = { width: 4, height: 2 };
const input = { name: 'ring' };

beforeAll(() => {
  setFlags({ quiet: true });
  const toFloats = async ({ linear }) => new Uint8Array(linear.buffer);
  async function* listFrames(_, { frames }) {
    yield Buffer.from(`${frames}`);
  }
  pictureFormats.floats = { isAnimation: false, fixed: { linear: true }, load: async () => toFloats };
  pictureFormats.list = { isAnimation: true, load: async () => listFrames };
});
afterAll(() => {
  delete pictureFormats.floats;
  delete pictureFormats.list;
});

async function renderTo(output) {
  const [planned] = planOutputs([input], { output });
  await renderOutput({ ...planned, scene: spinningTorus({ frames: 2 }), flags: {}, options: size, saveOptions: {} });
}

test('a row is all that a still format needs, for one file or numbered ones', async () => {
  const folder = temporaryFolder();
  await renderTo(join(folder, 'a.floats'));
  await renderTo(join(folder, 'b-##.floats'));
  await saveAnimation(spinningTorus({ frames: 2 }), join(folder, 'c-#.floats'), size);
  const names = readdirSync(folder);
  expect(names).toEqual(['a.floats', 'b-00.floats', 'b-01.floats', 'c-0.floats', 'c-1.floats']);
  for (const name of names) expect(readFileSync(join(folder, name))).toHaveLength(4 * 2 * 16);
});

test('a row is all that an animation format needs', async () => {
  const [first, second] = ['a.list', 'b.list'].map((name) => join(temporaryFolder(), name));
  await renderTo(first);
  await saveAnimation(spinningTorus(), second, { frames: [3, 5] });
  expect([first, second].map((path) => readFileSync(path, 'utf8'))).toEqual(['0,1', '3,5']);
});

test('errors offer the formats in the table', () => {
  expect(() => planOutputs([input], { output: 'a.xyz' })).toThrow(/\.png, .*\.floats or \.list/);
  expect(() => planOutputs([input], { output: '##.list' })).toThrow('.png or .floats');
});
