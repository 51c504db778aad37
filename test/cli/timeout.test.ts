import { expect, it } from 'vitest';
import { spinning, tiny, triangleObj, workspace } from './run.js';

const endless = JSON.stringify({ objects: [{ shape: 'torus' }], render: { mode: 'path', samples: 65_536 } });

it('gives up on one input of a batch, saves nothing for it, and goes on', async () => {
  const { run, list } = workspace({ 'a.json': endless, 'b.obj': triangleObj });
  const { status, stderr } = await run('render', 'a.json', 'b.obj', '-o', 'out/', '--size', '96x96', '--timeout', '4');
  expect([status, list('out')]).toEqual([1, ['b.png']]);
  expect(stderr).toMatch(/^a.json: stopped after --timeout 4$.*1 of 2 inputs failed/ms);
});

it.each(['ascii', 'info'])('stops %s while it loads', async (command) => {
  const { status, stderr } = await workspace({ 'a.obj': triangleObj }).run(command, 'a.obj', '--timeout', '0.001');
  expect([status, stderr]).toEqual([1, 'a.obj: stopped after --timeout 0.001\n']);
});

it('changes nothing in a picture that is in time, so --resume keeps it', async () => {
  const { run, read } = workspace({ 'a.json': spinning() });
  await run('render', 'a.json', '-o', 'plain.png', '--resume', tiny);
  await run('render', 'a.json', '-o', 'timed.png', '--timeout', '1e9', tiny);
  expect(read('timed.png')).toEqual(read('plain.png'));
  expect((await run('render', 'a.json', '-o', 'plain.png', '--resume', '--timeout', '99', tiny)).stderr).toMatch(
    /^Kept/,
  );
});
