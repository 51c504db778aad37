import { expect, test } from 'vitest';
import { perspective, showroom } from '../formats/showroom.js';
import { tiny, triangleObj, workspace } from './run.js';

/** Its camera sees nothing but the square, and its sun shows white as 0.5. */
function model(name = 'Close') {
  const file = showroom();
  file.addCamera(perspective(name), { translation: [0, 0, 0.25] });
  file.addLight({ type: 'directional', name, intensity: Math.PI / 2 });
  file.json.extensions.KHR_materials_variants.variants[2].name = name;
  return file.bytes();
}

const choices = ['--variant', 'navy', '--camera', '0', '--lights', 'file'];

test('the choices apply to each model in a folder, and one that lacks them fails alone', async () => {
  const here = workspace({ 'in/a.gltf': model(), 'in/b.obj': triangleObj, 'in/c.gltf': model() });
  const { status, stderr } = await here.run('render', 'in', '-o', 'out/', tiny, choices);
  expect([status, stderr]).toEqual([1, expect.stringContaining('b.obj: it has no variant "navy"')]);
  expect(here.list('out')).toEqual(['a.png', 'c.png']);
  for (const name of here.list('out')) {
    expect(new Set(here.picture(`out/${name}`).data)).toEqual(new Set([0, 188, 255]));
    expect([...here.picture(`out/${name}`).data.subarray(0, 3)]).toEqual([0, 0, 188]);
  }
});

test('--resume does a picture again for another choice', async () => {
  const here = workspace({ 'a.gltf': model() });
  for (const variant of ['navy', 'cherry red']) {
    await here.run('render', 'a.gltf', '-o', 'a.png', '--resume', tiny, choices, '--variant', variant);
  }
  expect([...here.picture('a.png').data.subarray(0, 3)]).toEqual([188, 0, 0]);
});

test.each(['ascii', 'play'])('%s takes them', async (command) => {
  const here = workspace({ 'a.gltf': model() });
  const { stdout, stderr } = await here.run(command, 'a.gltf', '--size', '8x4', '--ramp', 'xx', choices);
  expect([stdout, stderr]).toEqual(['xxxxxxxx\n'.repeat(4), '']);
});

test('info takes them, and lists them', async () => {
  const { stdout } = await workspace({ 'a.gltf': model() }).run('info', 'a.gltf', choices);
  expect(stdout).toContain('parts      blue (2)');
  expect(stdout).toContain(
    'variants   Cherry Red, Navy, Close\nclips      none\ncameras    0: Close (perspective)\nlights     Close (directional)\n',
  );
});

test('names from a file stay text', async () => {
  const here = workspace({ 'a.gltf': model('x\x1b[2J\u009b31m\x07') });
  for (const args of [[], ['--json'], ['--variant', 'none'], ['--camera', 'none']]) {
    const { stdout, stderr } = await here.run('info', 'a.gltf', args);
    expect(stdout + stderr).toContain('[2J');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});
