import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { spinning, tiny, triangleObj, workspace } from './run.js';

const patience = { timeout: 100_000, interval: 20 };
const endless = ['--fps', '100', '--duration', '900'];

test('--time-limit reports a sample count that gives the same picture', async () => {
  const here = workspace({ 'spin.json': spinning() });
  const path = ['render', 'spin.json', '--size', '24x16', '--mode', 'path'];
  const { stderr } = await here.run(path, '--time-limit', '0.2', '-o', 'timed.png');
  await here.run(path, /--samples \d+/.exec(stderr)[0].split(' '), '-o', 'counted.png');
  expect(here.read('timed.png')).toEqual(here.read('counted.png'));
});

test('a closed pipe ends the command quietly', async () => {
  const { child, done } = workspace({ 'spin.json': spinning() }).start(['ascii', 'spin.json', ...endless]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await done).toMatchObject({ status: 0, stderr: '' });
});

test('--watch renders each edit, and outlives a broken one', async () => {
  const here = workspace({ 'spin.json': spinning() });
  const { stderr } = here.start(['render', 'spin.json', '--watch', '-o', 'a.png', ...tiny]);
  await expect.poll(stderr, patience).toMatch(/Watching/);
  const red = here.read('a.png');
  here.write('spin.json', '{');
  await expect.poll(stderr, patience).toMatch(/spin\.json:1.*\nWatching/);
  expect(here.read('a.png')).toEqual(red);
  here.write('spin.json', spinning('blue'));
  await expect.poll(() => here.read('a.png'), patience).not.toEqual(red);
});

test('--watch follows a side file that is missing or broken from the start', async () => {
  const here = workspace({ 'boat.json': '{ "objects": [{ "model": "sail.obj" }] }' });
  const { stderr } = here.start(['render', 'boat.json', '--watch', '-o', 'a.png', ...tiny]);
  await expect.poll(stderr, patience).toMatch(/^[^\n]*no such file\nWatching[^\n]*\n$/);
  here.write('sail.obj', 'v 0 0 0\nf 1 2 3\n');
  await expect.poll(stderr, patience).toMatch(/\n.*sail\.obj.*\nWatching/);
  here.write('sail.obj', triangleObj);
  await expect.poll(stderr, patience).toMatch(/Saved a\.png/);
});

describe.skipIf(process.platform === 'win32')('on Unix', () => {
  test('Ctrl-C saves the path-traced picture so far', async () => {
    const here = workspace({ 'spin.json': spinning() });
    const path = ['render', 'spin.json', '--size', '96x96', '--mode', 'path'];
    const { child, done } = here.start([...path, '--samples', '65536', '-o', 'out/stopped.png']);
    // The output's folder is made just before the render starts.
    await expect.poll(() => existsSync(here.path('out')), patience).toBe(true);
    child.kill('SIGINT');
    const { status, stderr } = await done;
    expect(status).toBe(130);
    await here.run(path, /--samples \d+/.exec(stderr)[0].split(' '), '-o', 'counted.png');
    expect(here.read('out/stopped.png')).toEqual(here.read('counted.png'));
  });

  test.each([
    ['SIGKILL', [expect.stringMatching(/^\.meshray-.*\.tmp$/), 'a.gif']],
    ['SIGTERM', ['a.gif']],
    ['SIGINT', ['a.gif']],
  ])('%s in mid-write leaves the earlier output', async (signal, left) => {
    const here = workspace({ 'spin.json': spinning(), 'out/a.gif': 'earlier' });
    const { child, done } = here.start(['render', 'spin.json', '-o', 'out/a.gif', ...endless, ...tiny]);
    await expect.poll(() => here.read(`out/${here.list('out')[0]}`).toString('latin1', 0, 3), patience).toBe('GIF');
    child.kill(signal);
    await done;
    expect(here.list('out')).toEqual(left);
    expect(here.read('out/a.gif').toString()).toBe('earlier');
    await here.run('render', 'spin.json', '-o', 'out/a.gif', ...tiny);
    expect(here.list('out')).toEqual(['a.gif']);
  });

  test('a write that is cut short leaves the earlier output, and says why', async () => {
    const here = workspace({ 'spin.json': spinning(), 'out/a.png': 'earlier' });
    const launcher = ['sh', '-c', 'ulimit -f 1 && exec "$@"', 'sh'];
    const { status, stderr } = await here.start(['render', 'spin.json', '--size', '200x200', '-o', 'out/a.png'], {
      launcher,
    }).done;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^cannot save out\/a\.png: file too large/)]);
    expect([here.list('out'), here.read('out/a.png').toString()]).toEqual([['a.png'], 'earlier']);
  });

  test.runIf(existsSync('/dev/full'))('a full disk is named', async () => {
    const { status, stderr } = await workspace({ 'spin.json': spinning() }).run(
      'render',
      'spin.json',
      tiny,
      '-o',
      '/dev/full',
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/the disk is full/)]);
  });
});
