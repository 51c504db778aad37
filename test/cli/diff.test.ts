import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { plate, square, stlOf } from '../diff/parts.js';
import { command, tiny, workspace } from './run.js';

const files = { 'a.stl': stlOf(plate(square(20, 20, 10))), 'b.stl': stlOf(plate(square(60, 20, 10))) };

test('saves the picture, and prints how much changed', async () => {
  const here = workspace(files);
  const { status, stdout } = await here.run('diff', 'a.stl', 'b.stl', '-o', 'out/', '--tolerance', '0', tiny);
  expect([status, here.picture('out/b-diff.png').width]).toEqual([0, 24]);
  // Four walls of 10 × 8 and two lids of 10 × 10, out of 14,680.
  expect(stdout).toMatch(/^added +520 \(3.54% of the new surface\)\nremoved +520 /);
});

test('--json prints only JSON, and saves nothing unasked', async () => {
  const here = workspace(files);
  const { stdout } = await here.run('diff', '/dev/null', 'b.stl', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ changed: true, added: 14_680, removed: 0, unit: null });
  expect(here.list()).toEqual(['a.stl', 'b.stl']);
});

test('with -o -, standard output is only the picture', async () => {
  const { bytes, stderr } = await workspace(files).run('diff', 'a.stl', 'b.stl', '-o', '-', tiny);
  expect([bytes.toString('latin1', 1, 4), bytes.subarray(-8, -4).toString()]).toEqual(['PNG', 'IEND']);
  expect(stderr).toContain('added');
});

test.each([[[]], [['--play']]])('prints green and red in the terminal, given %j', async (flags) => {
  const { stdout } = await workspace(files).run(
    'diff',
    'a.stl',
    'b.stl',
    '--color',
    'true',
    '--elevation',
    '80',
    flags,
  );
  const colors = [...stdout.matchAll(/[34]8;2;(\d+);(\d+)/g)].map(([, red, green]) => red - green);
  expect([Math.min(...colors) < -60, Math.max(...colors) > 60]).toEqual([true, true]);
});

test.each([
  [['a.stl', 'a.stl', '--json'], 0, /^$/],
  [['a.stl', 'b.stl', '--json'], 1, /^$/],
  [['a.stl', 'c.stl'], 2, /c.stl: there is no such file/],
  [['a.stl'], 2, /missing required argument/],
  [['a.stl', 'b.stl', '--tolerance', '-1'], 2, /^--tolerance: /],
  [['a.stl', 'b.stl', '--size', '800x600'], 2, /add -o diff.png/],
  [['/dev/null', '/dev/null'], 2, /neither version exists/],
])('--exit-code with %j gives %i', async (args, status, message) => {
  const result = await workspace(files).run('diff', args, '--exit-code');
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

const hasGit = process.platform !== 'win32' && spawnSync('git', ['--version']).status === 0;

test.runIf(hasGit)("the manual's git recipes show changed, added and deleted files", { timeout: 60_000 }, () => {
  const here = workspace({ 'my part.stl': files['a.stl'], 'gone.stl': files['a.stl'] });
  here.write('.bin/meshray', `#!/bin/sh\nexec "${process.execPath}" "${command}" "$@"\n`);
  const env = {
    PATH: here.path('.bin') + delimiter + process.env.PATH,
    HOME: here.path('.'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const shell = (script) => execFileSync('sh', ['-ec', script], { cwd: here.path('.'), env, encoding: 'utf8' });
  shell(
    'chmod +x .bin/meshray; git init -q; git add *.stl; git -c user.name=A -c user.email=a@example.com commit -qm A',
  );
  rmSync(here.path('gone.stl'));
  here.write('my part.stl', files['b.stl']);
  here.write('new.stl', stlOf(plate('', 2)));
  shell("git add --all -- '*.stl'");

  const manual = readFileSync(new URL('../../docs/diff.md', import.meta.url), 'utf8');
  const recipes = [...manual.matchAll(/^```sh\n(git config.*?)^```/gms)].map(([, script]) => script);
  expect(recipes).toHaveLength(2);
  for (const recipe of recipes) {
    const shares = [...shell(recipe).matchAll(/^(?:added|removed) +(?:none|\S+ \((\d+))/gm)].map(([, share]) => share);
    expect(shares).toEqual([undefined, '100', '3', '3', '100', undefined]);
  }
});
