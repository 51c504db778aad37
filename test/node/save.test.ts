import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { saveFile } from '../../src/node/save.js';
import { workspace } from '../cli/run.js';

test('a failure while the bytes are made passes through, and leaves the earlier file alone', async () => {
  const here = workspace({ 'a.txt': 'earlier' });
  const failure = new Error('a worker died');
  async function* halfway() {
    yield Buffer.from('half');
    throw failure;
  }
  await expect(saveFile(here.path('a.txt'), halfway())).rejects.toBe(failure);
  expect([here.list(), here.read('a.txt').toString()]).toEqual([['a.txt'], 'earlier']);
});

test.skipIf(process.platform === 'win32')("a link is followed, and the file's permissions are kept", async () => {
  const here = workspace({ 'real.txt': 'earlier' });
  chmodSync(here.path('real.txt'), 0o600);
  symlinkSync('real.txt', here.path('link.txt'));
  await saveFile(here.path('link.txt'), Buffer.from('later'));
  expect(lstatSync(here.path('link.txt')).isSymbolicLink()).toBe(true);
  expect([here.read('real.txt').toString(), statSync(here.path('real.txt')).mode & 0o777]).toEqual(['later', 0o600]);
});
