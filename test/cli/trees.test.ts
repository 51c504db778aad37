import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { meshObject, modelXml, package3mf, zip } from '../formats/3mf-files.js';
import { stepCylinders } from '../formats/cad-files.js';
import { binaryStl, png, tetrahedron } from '../formats/samples.js';
import { command, spinning, tiny, triangleObj, workspace } from './run.js';

const stl = binaryStl(tetrahedron);
const threeMf = package3mf(modelXml(meshObject(1)));
const kit = zip({ 'a.stl': stl, 'parts/a.obj': triangleObj, '../../up.stl': stl, 'readme.txt': '' });
const onUnix = test.skipIf(process.platform === 'win32');

const picturesIn = (here, folder) =>
  readdirSync(here.path(folder), { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.png'))
    .sort();

describe('--recursive', () => {
  const tree = {
    'in/a.stl': stl,
    'in/a.3mf': threeMf,
    'in/deep/er/a.stl.gz': gzipSync(stl),
    'in/deep/upload': threeMf,
    'in/deep/LICENSE': 'text',
    'in/deep/textures/oak.png': '',
    'in/.git/a.stl': stl,
    'in/kit.zip': kit,
    'in/kit/a.stl': stl,
    'in/one.zip': zip({ 'x/y.stl': stl, 'readme.txt': '' }),
    'in/photos.zip': zip({ 'a.jpg': '', 'b.jpg': '' }),
  };
  const pictures = [
    'a.3mf',
    'a.stl',
    'deep/er/a',
    'deep/upload',
    'kit.zip/a',
    'kit.zip/parts/a',
    'kit.zip/up',
    'kit/a',
    'one',
  ].map((name) => `${name}.png`);

  test('mirrors the tree, archives included, and names what it skips', async () => {
    const here = workspace(tree);
    const { status, stderr } = await here.run('render', 'in', '--recursive', tiny, '-o', 'out');
    expect([status, picturesIn(here, 'out'), here.list()]).toEqual([0, pictures, ['in', 'out']]);
    expect(stderr.replaceAll('\\', '/')).toContain('Skipped in/deep/LICENSE, in/photos.zip:');
  });

  test('is shared out with no overlap, and resumed', async () => {
    const here = workspace(tree);
    const run = (...flags) => here.run('render', 'in', '-r', tiny, '-o', 'out', ...flags);
    const saved = ({ stderr }) => stderr.match(/^Saved \S+/gm) ?? [];
    const shares = [saved(await run('--shard', '1/2')), saved(await run('--shard', '2/2'))];
    expect([shares.map(({ length }) => length), picturesIn(here, 'out')]).toEqual([[5, 4], pictures]);
    here.write('in/deep/upload', triangleObj);
    expect(saved(await run('--resume'))).toEqual([`Saved ${join('out/deep/upload.png')}`]);
  });

  test('gives the same names and shares in any order of the arguments', async () => {
    const here = workspace({ 'x/in/a.stl': stl, 'y/in/a.stl': stl, 'y/in/b.stl': stl });
    await here.run('render', 'x/in', 'y/in', '-r', tiny, '-o', 'one', '--shard', '1/2');
    await here.run('render', 'y/in/b.stl', 'y/in', 'x/in/', '-r', tiny, '-o', 'two', '--shard', '1/2');
    for (const folder of ['one', 'two']) expect(picturesIn(here, folder)).toEqual(['x/in/a.png', 'y/in/b.png']);
  });

  onUnix('follows links, but enters each folder once, and passes over pipes', async () => {
    const here = workspace({ 'in/z/a.stl': stl, 'elsewhere/b.stl': stl, 'outside.stl': stl });
    const links = {
      'in/alias': 'z',
      'in/z/loop': '..',
      'in/up': '..',
      'in/self': 'self',
      'in/more': '../elsewhere',
      'elsewhere/back': '../in',
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, here.path(path));
    execFileSync('mkfifo', [here.path('in/pipe.stl'), here.path('in/pipe')]);
    const { status } = await here.run('render', 'in', '-r', tiny, '-o', 'out');
    expect([status, picturesIn(here, 'out')]).toEqual([0, ['more/b.png', 'z/a.png']]);
  });

  test('never replaces a texture in a subfolder', async () => {
    const texture = png(1, [[1, 2, 3]]);
    const here = workspace({
      'in/b/wood.stl': stl,
      'in/z.obj': `mtllib z.mtl\nusemtl m\n${triangleObj}`,
      'in/z.mtl': 'newmtl m\nmap_Kd b/wood.png',
      'in/b/wood.png': texture,
    });
    const { status, stderr } = await here.run('render', 'in', '-r', tiny, '-o', 'in', '--shard', '1/2');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/would replace .*wood\.png/)]);
    expect(here.read('in/b/wood.png')).toEqual(texture);
  });
});

test('an archive of several models is a batch, and --entry or a scene picks one', async () => {
  const here = workspace({
    'kit.zip': kit,
    'a.json': '{ "objects": [{ "model": "kit.zip", "entry": "parts/a.obj" }] }',
  });
  await here.run('render', 'kit.zip', tiny, '-o', 'out');
  expect(picturesIn(here, 'out')).toEqual(['kit/a.png', 'kit/parts/a.png', 'kit/up.png']);
  await here.run('render', 'kit.zip', '--entry', 'parts/a.obj', tiny, '-o', 'one.png');
  expect(here.read('one.png')).toEqual(here.read('out/kit/parts/a.png'));
  expect(JSON.parse((await here.run('info', 'a.json', '--json')).stdout).area).toBeCloseTo(6);
});

describe('content tells the format', () => {
  test.each([
    ['3MF', threeMf, 'millimeter'],
    ['gzipped STEP', gzipSync(stepCylinders({ isInches: true })), 'millimeter, from inch'],
    ['a zipped STL', zip({ 'a.stl': stl }), 'none'],
  ])('of %s on standard input', async (_, stdin, unit) => {
    const { stdout, stderr } = await workspace().start(['info', '-'], { stdin }).done;
    expect([stdout, stderr]).toEqual([expect.stringContaining(`\nunit       ${unit}\nup         z\n`), '']);
  });

  onUnix('through pipes, which are read once whatever the output folder holds', async () => {
    const here = workspace({ 'unrelated.png': 'x', 'a.png': 'x' });
    execFileSync('mkfifo', [here.path('a'), here.path('b')]);
    const writing = [writeFile(here.path('a'), threeMf), writeFile(here.path('b'), spinning())];
    const [{ status }] = await Promise.all([here.run('render', 'a', 'b', tiny, '-o', '.'), ...writing]);
    expect([status, here.picture('a.png').width, here.picture('b.png').width]).toEqual([0, 24, 24]);
  });
});

onUnix("a shard doesn't load another's inputs because of other pictures in the output folder", async () => {
  // Loading this would show, since the reader for it is only required then.
  const log =
    "process.on('exit', () => console.log(Object.keys(require.cache).some((path) => path.includes('occt-import-js'))))";
  const here = workspace({
    'in/a.stl': stl,
    'in/b.step': stepCylinders(),
    'in/logo.png': 'x',
    'out/a.png': 'x',
    'log.cjs': log,
  });
  const loadsStep = async (...flags) => {
    const launcher = ['env', `NODE_OPTIONS=--require ${here.path('log.cjs')}`];
    return JSON.parse((await here.start(['render', 'in', ...tiny, ...flags], { launcher }).done).stdout);
  };
  expect(await loadsStep('-o', 'in', '--shard', '1/2')).toBe(false);
  expect(await loadsStep('-o', 'out', '--shard', '1/2')).toBe(false);
  expect(await loadsStep('-o', 'out', '--shard', '2/2')).toBe(true);
});

test('without occt-import-js, STEP names it and other formats work', () => {
  const here = workspace({ 'a.step': stepCylinders(), 'a.3mf': threeMf });
  const root = join(dirname(command), '../..');
  for (const name of ['dist/cli', 'scenes', 'package.json'])
    cpSync(join(root, name), here.path(name), { recursive: true });
  const info = (name) =>
    execFileSync(process.execPath, ['dist/cli/main.js', 'info', name], { cwd: here.path('.'), env: {}, stdio: 'pipe' });
  expect(() => info('a.step')).toThrow(/a\.step: .*optional package occt-import-js.*npm install occt-import-js/);
  expect(String(info('a.3mf'))).toContain('triangles  4');
});

test('a batch that loads ahead gives the pictures and messages of one that does not, in order', async () => {
  const padding = '# a comment\n'.repeat(30_000);
  const here = workspace({
    'in/a.obj': padding + triangleObj,
    'in/b.obj': `${padding}mtllib gone.mtl\nusemtl red\n${triangleObj}`,
    'in/c.obj': `${padding}v 0 0 0\nf 1 2 3\n`,
    'in/d.obj': `${padding}${triangleObj}v 0 0 5\nf 1 2 4\n`,
  });
  const results = [];
  for (const threads of ['1', '12']) {
    const { status, stderr } = await here.run('render', 'in', tiny, '-o', `${threads}/`, '--threads', threads);
    const messages = stderr.split('\n').filter((line) => line.includes('in/'));
    results.push({ status, messages, pictures: ['a', 'b', 'd'].map((name) => here.read(`${threads}/${name}.png`)) });
  }
  expect(results[0].messages).toEqual([expect.stringContaining('gone.mtl'), expect.stringContaining('c.obj')]);
  expect(results[1]).toEqual(results[0]);
});
