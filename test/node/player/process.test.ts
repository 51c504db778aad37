import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Shell, until } from './support.js';

function start(script, ...args) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const child = spawn(process.execPath, [path, ...args], { env: { TERM: 'xterm-256color' } });
  onTestFinished(() => child.kill('SIGKILL'));
  const run = { child, stdout: '', stderr: '', ended: once(child, 'close') };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  return run;
}

async function expectRestored(run) {
  const shell = new Shell(80, 24);
  expect(run.stdout).toContain('\x1b[?1049h');
  await shell.write(run.stdout);
  await shell.expectRestored();
  expect(run.stderr.match(/^raw .*/gm)).toEqual(['raw true', 'raw false']);
}

test('Ctrl-C twice during a slow frame restores the terminal, and needs no signal', async () => {
  const run = start('child.mjs', 'slow frame');
  await until(() => expect(run.stderr).toContain('started'));
  run.child.stdin.write('\x03\x03');
  expect(await run.ended).toEqual([0, null]);
  await expectRestored(run);
});

test.skipIf(process.platform === 'win32').each(['SIGTERM', 'SIGINT', 'SIGHUP'])(
  '%s restores the terminal',
  async (signal) => {
    const run = start('child.mjs');
    await until(() => expect(run.stdout).toContain('@'));
    run.child.kill(signal);
    expect(await run.ended).toEqual([null, signal]);
    await expectRestored(run);
  },
);

test.each([
  ['error in onFrame', 1],
  ['error elsewhere', 1],
  ['process.exit', 7],
])('%s restores the terminal', async (ending, code) => {
  const run = start('child.mjs', ending);
  expect(await run.ended).toEqual([code, null]);
  await expectRestored(run);
  // The message must come afterwards, or it would vanish with the alternate screen.
  if (code === 1) expect(run.stderr).toMatch(/raw false\n[\s\S]*the script broke/);
});

const COMMAND = '../../../dist/cli/main.js';

test.each(['play', 'ascii'])('%s with no terminal gives one frame at 80×24 with no escape codes', async (command) => {
  const run = start(COMMAND, command, 'donut');
  expect(await run.ended).toEqual([0, null]);
  expect(run.stdout).toMatch(/^([ -~]{80}\n){24}$/);
  expect(run.stdout).toContain('@');
});

test.each([
  ['play', '--size', '2000x500'],
  ['ascii', '--frames', 'all', '--size', '400x100'],
])('%s exits quietly when its reader leaves, as head does', async (command, ...flags) => {
  const run = start(COMMAND, command, 'donut', ...flags);
  await once(run.child.stdout, 'data');
  run.child.stdout.destroy();
  expect(await run.ended).toEqual([0, null]);
  expect(run.stderr).toBe('');
});
