import { cpSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { spinning, tiny, triangleObj, workspace } from './run.js';

test('shards of an animation together give the bytes of one run', async () => {
  const here = workspace({ 'spin.json': spinning() });
  await here.run('render', 'spin.json', tiny, '-o', 'whole/##.png');
  await here.run('render', 'spin.json', tiny, '-o', 'shared/##.png', '--shard', '2/4');
  expect(here.list('shared')).toEqual(['01.png', '05.png']);
  for (const shard of ['1/4', '3/4', '4/4'])
    await here.run('render', 'spin.json', tiny, '-o', 'shared/##.png', '--shard', shard);
  const contents = (folder) => here.list(folder).map((name) => here.read(`${folder}/${name}`));
  expect(contents('shared')).toHaveLength(6);
  expect(contents('shared')).toEqual(contents('whole'));
});

test('shards of a batch take whole files, under the names of one run', async () => {
  const here = workspace({ 'a.json': spinning(), 'a.obj': triangleObj, 'b.json': spinning() });
  await here.run('render', 'a.json', 'a.obj', 'b.json', tiny, '--frames', '0-1', '--shard', '1/2');
  expect(here.list('output')).toEqual(['a.json-0000.png', 'a.json-0001.png', 'b-0000.png', 'b-0001.png']);
});

test('--resume renders only frames that are missing, damaged or stale', async () => {
  const here = workspace({ 'spin.json': spinning() });
  const render = async (...flags) => (await here.run('render', 'spin.json', tiny, '-o', 'f/##.png', flags)).stderr;
  await render();
  const whole = here.read('f/01.png');
  expect(await render('--resume', '--threads', '1', '--frames', '0-5')).toMatch(/^Kept .*6 frames/);

  here.write('f/01.png', whole.subarray(0, -1));
  here.write('f/02.png', whole);
  rmSync(here.path('f/03.png'));
  expect(await render('--resume')).toMatch(/\(3 frames.*and kept 3/);
  expect(here.read('f/01.png')).toEqual(whole);

  here.write('spin.json', spinning('blue'));
  expect(await render('--resume')).toMatch(/^Saved .*6 frames/);
  expect(await render('--resume', '--zoom', '2')).toMatch(/^Saved .*6 frames/);
});

test("--resume notices a change to a model's side file, but not a move of the whole job", async () => {
  const here = workspace({
    'a/m.obj': `mtllib m.mtl\nusemtl paint\n${triangleObj}`,
    'a/m.mtl': 'newmtl paint\nKd 1 0 0\n',
  });
  const render = async (folder) => (await here.run('render', `${folder}/m.obj`, tiny, '-o', folder, '--resume')).stderr;
  expect(await render('a')).toMatch(/^Saved/);
  cpSync(here.path('a'), here.path('b'), { recursive: true });
  expect(await render('b')).toMatch(/^Kept/);
  here.write('b/m.mtl', 'newmtl paint\nKd 0 1 0\n');
  expect(await render('b')).toMatch(/^Saved/);
});

test('--resume notices two side files that have swapped contents', async () => {
  const objects = [{ model: 'a.obj', material: 'red' }, { model: 'b.obj' }];
  const other = triangleObj.replace('4', '-4');
  const here = workspace({ 's.json': JSON.stringify({ objects }), 'a.obj': triangleObj, 'b.obj': other });
  const render = async () => (await here.run('render', 's.json', tiny, '--resume')).stderr;
  await render();
  expect(await render()).toMatch(/^Kept/);
  here.write('a.obj', other);
  here.write('b.obj', triangleObj);
  expect(await render()).toMatch(/^Saved/);
});

test.skipIf(process.platform === 'win32')(
  'a receipt is for the bytes that were read, not those there later',
  async () => {
    const here = workspace({ 'red.json': spinning('red'), 'blue.json': spinning('blue') });
    // A pipe is empty at a second reading, whatever it held at the first.
    const render = async (file) => {
      const launcher = ['sh', '-c', `cat ${file} | "$@"`, 'sh'];
      return (await here.start(['render', '/dev/stdin', '-o', 'a.png', '--resume', ...tiny], { launcher }).done).stderr;
    };
    await render('red.json');
    expect(await render('red.json')).toMatch(/^Kept/);
    expect(await render('blue.json')).toMatch(/^Saved/);
  },
);
