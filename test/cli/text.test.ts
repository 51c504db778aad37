import { readFileSync } from 'node:fs';
import { render } from 'meshray';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { glazedDonut } from '../../scenes/glazed-donut.js';
import { describeProgress } from '../../src/cli/progress.js';
import { spinning, triangleObj, workspace } from './run.js';

test.each(['ascii', 'play'])('%s into a pipe prints one plain 80×24 frame', async (name) => {
  const { status, stdout } = await workspace({ 'spin.json': spinning() }).run(name, 'spin.json');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^([ -~]{0,80}\n){24}$/);
  expect(stdout.trim()).not.toBe('');
});

test('ascii parts frames with a form feed, uses the ramp given, and saves what it prints', async () => {
  const here = workspace({ 'spin.json': spinning() });
  const args = ['ascii', 'spin.json', '--size', '20x8', '--frames', '1-3', '--ramp', 'ab'];
  const { stdout } = await here.run(args);
  expect(stdout.split('\f')).toEqual(new Array(3).fill(expect.stringMatching(/^[ \n]*[ab][ab \n]*$/)));
  await here.run(args, '-o', 'spin.txt');
  expect(here.read('spin.txt').toString()).toBe(stdout);
  expect((await here.run(args, '--color', '256')).stdout).toContain('\x1b[38;5;');
});

test("a bad value is blamed on its flag, not the library's option", async () => {
  const { status, stderr } = await workspace().run('ascii', 'donut', '--cell-aspect', '0');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^--cell-aspect: must be at least/)]);
});

test('info measures what is placed', async () => {
  const objects = [
    { shape: 'box', size: 2, transform: [{ rotate: 45, axis: 'y' }] },
    { model: 'sail.obj', transform: [{ scale: 2 }, { translate: [0, 0, 5] }] },
    { model: 'sail.obj' },
  ];
  const here = workspace({ 'a.json': JSON.stringify({ objects }), 'sail.obj': triangleObj });
  expect(JSON.parse((await here.run('info', 'a.json', '--json')).stdout)).toMatchObject({
    triangles: 14,
    distinctTriangles: 13,
    objects: 3,
    area: expect.closeTo(24 + 24 + 6),
    bounds: { min: [expect.closeTo(-Math.SQRT2), -1, expect.closeTo(-Math.SQRT2)], max: [8, 6, 5] },
    closed: false,
  });
  expect((await here.run('info', 'sail.obj')).stdout).toMatch(/^size +4 x 3 x 0$/m);
});

test('control codes in files and arguments never reach the terminal', async () => {
  const name = 'x\x1b[2J\u009b31m\x07';
  const here = workspace({ 'a.obj': `mtllib ${name}.mtl\no ${name}\nusemtl ${name}\n${triangleObj}` });
  for (const args of [['a.obj'], ['a.obj', '--json'], [`${name}.stl`], ['a.obj', `--${name}`]]) {
    const { stdout, stderr } = await here.run('info', args);
    expect(stdout + stderr).toContain('[2J');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});

test('examples lists the scenes, and prints one that works from anywhere', async () => {
  const here = workspace();
  expect((await here.run('examples')).stdout).toMatch(/^beveled-cube +\w/m);
  here.write('mine.json', (await here.run('examples', 'donut')).stdout);
  const [copy, original] = [await here.run('ascii', 'mine.json'), await here.run('ascii', 'donut')];
  expect([copy.status, copy.stdout]).toEqual([0, original.stdout]);
});

test('the manual and --help name the same flags', async () => {
  const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g))].sort();
  const here = workspace();
  const help = await Promise.all(
    ['', 'render', 'ascii', 'play', 'diff', 'info'].map((name) => here.run(name || [], '--help')),
  );
  const manual = readFileSync(new URL('../../docs/command-line.md', import.meta.url), 'utf8');
  expect(flagsIn(manual)).toEqual(flagsIn(help.map(({ stdout }) => stdout).join('\n')));
});

test('the progress line works out the time left', () => {
  expect(describeProgress(0.25, 30)).toBe(' 25% 1 min 30 s left [######..................]');
});

test('a scripted example renders as its script does', async () => {
  const here = workspace();
  expect((await here.run('examples')).stdout).toMatch(/^glazed-donut +A glazed donut/m);
  await here.run('render', 'glazed-donut', '--size', '32x24', '--samples', '2');
  const frame = await render(glazedDonut(), { width: 32, height: 24, samples: 2 });
  expect(PNG.sync.read(here.read('output/glazed-donut.png')).data.equals(frame.data)).toBe(true);
  expect((await here.run('render', 'glazed-donut', '--smooth', '0')).stderr).toMatch(/--smooth is for files/);
});

test('a script as input is named as one', async () => {
  const here = workspace();
  here.write('spin.ts', "// A torus\nimport { torus } from 'meshray';\n");
  const { status, stderr } = await here.run('render', 'spin.ts');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/spin\.ts: this is a script.*Run it with node/)]);
});
