import { expect, it } from 'vitest';
import { loadModel, render } from '../../src/node/index.js';
import { triangleObj, workspace } from './run.js';

const flags = ['--view', 'front,top', '--edges', '--wireframe', '--dimensions', '--section', '-x=1'];
const options = { view: 'front,top', edges: true, wireframe: true, dimensions: true, section: '-x=1' };

it('draws each model of a folder as the library does', async () => {
  const { run, picture, path } = workspace({
    'parts/a.obj': triangleObj,
    'parts/b.obj': triangleObj.replace('4', '9'),
  });
  expect((await run('render', 'parts', '-o', 'out/', '--size', '200x150', flags)).status).toBe(0);
  for (const name of ['a', 'b']) {
    const frame = await render(await loadModel(path(`parts/${name}.obj`)), { width: 200, height: 150, ...options });
    expect(Buffer.compare(picture(`out/${name}.png`).data, frame.data)).toBe(0);
  }
});

it.each([
  ['ascii', 'a.obj'],
  ['diff', 'a.obj', 'a.obj', '--ascii'],
])('%s writes a sheet as text', async (...command) => {
  const { stdout } = await workspace({ 'a.obj': triangleObj }).run(command, '--size', '80x30', flags);
  expect(stdout).toMatch(/TOP[\s\S]*FRONT[\s\S]*Section at X = 1 .* 4 x 3 x 0/);
});

it('refuses a wrong view before it reads anything', async () => {
  const { status, stderr } = await workspace().run('render', 'missing.stl', '--view', 'front,side');
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining('unknown view "side"')]);
});
