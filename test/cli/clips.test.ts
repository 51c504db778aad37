import { expect, test } from 'vitest';
import { hinge } from '../formats/animated.js';
import { tiny, workspace } from './run.js';

test('info lists the clips, and a wrong name is an error that does too', async () => {
  const here = workspace({ 'a.gltf': hinge().bytes() });
  expect((await here.run('info', 'a.gltf')).stdout).toMatch(/clips +0: Bend \(1 s\)\n[^$]*animation +30 frames/);
  expect((await here.run('info', 'a.gltf', '--clip', 'none')).stdout).toMatch(/animation +none/);
  const { status, stderr } = await here.run('render', 'a.gltf', '--clip', 'Run');
  expect([status, stderr]).toEqual([1, expect.stringContaining('it has no clip "Run". Choose from 0 ("Bend").')]);
});

test("a still is the clip's first frame, and --fps sets how many it has", async () => {
  const here = workspace({ 'a.gltf': hinge().bytes() });
  await here.run('render', 'a.gltf', '-o', 'still.png', '--fps', '3', tiny);
  await here.run('render', 'a.gltf', '-o', 'out/##.png', '--fps', '3', tiny);
  expect(here.list('out')).toEqual(['00.png', '01.png', '02.png']);
  expect(here.picture('still.png').data).toEqual(here.picture('out/00.png').data);
  expect(here.picture('still.png').data).not.toEqual(here.picture('out/02.png').data);
});
