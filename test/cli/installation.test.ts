import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tiny, workspace } from './run.js';

function install() {
  const here = workspace();
  for (const name of ['dist/cli', 'dist/browser/embedded', 'scenes', 'package.json']) {
    cpSync(name, here.path(`meshray/${name}`), { recursive: true });
  }
  const run = (...args) =>
    execFileSync(process.execPath, ['meshray/dist/cli/main.js', ...args], { cwd: here.path('.'), encoding: 'utf8' });
  return { here, run, list: () => readdirSync(here.path('meshray'), { recursive: true }).sort() };
}

test('no command writes into the installation', () => {
  const { run, list } = install();
  const before = list();
  for (const command of ['render', 'ascii', 'play']) run(command, 'donut', '--quiet', ...tiny);
  run('info', 'donut');
  run('--help');
  expect(list()).toEqual(before);
});

test('an edit of the same length runs at once', () => {
  const { here, run, list } = install();
  expect(run('--help')).toContain('Ray traces scenes');
  for (const name of list().filter((name) => name.endsWith('.js'))) {
    const path = `meshray/${name}`;
    here.write(path, here.read(path).toString().replace('Ray traces scenes', 'Ray traces worlds'));
  }
  expect(run('--help')).toContain('Ray traces worlds');
});
