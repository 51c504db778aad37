import { spawnSync } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test, vi } from 'vitest';
import { workspace } from '../cli/run.js';

const machine = vi.hoisted(() => ({ name: '', namespace: '' }));
vi.mock('node:os', async (original) => ({ ...(await original()), hostname: () => machine.name }));
vi.mock('node:fs/promises', async (original) => ({ ...(await original()), readlink: async () => machine.namespace }));

const deadPid = spawnSync(process.execPath, ['--version']).pid;
const DAY = 86_400;

/** Starts a draft as a new process would, and gives its name. It was last written to `age` seconds ago. */
async function startDraft(target, { name = 'here', namespace = 'pid:[1]', pid = process.pid, age = 0 } = {}) {
  Object.assign(machine, { name, namespace });
  vi.resetModules();
  const { prepareTempFile } = await import('../../src/node/temp-files.js');
  const draft = (await prepareTempFile(target)).replace(`-${process.pid}-`, `-${pid}-`);
  writeFileSync(draft, 'half');
  utimesSync(draft, Date.now() / 1000 - age, Date.now() / 1000 - age);
  return basename(draft);
}

test.each([
  ['a live process', { pid: process.ppid, age: 2 * DAY }, true],
  ['another thread', {}, true],
  ['a dead process', { pid: deadPid }, false],
  ['an earlier process with this id', { age: DAY / 2 }, false],
  ['another host, with this id', { name: 'there', age: DAY / 2 }, true],
  ['another host, with an id that is free here', { name: 'there', pid: deadPid }, true],
  ["a container that has this host's name", { namespace: 'pid:[2]', pid: deadPid }, true],
  ['another host, two days ago', { name: 'there', age: 2 * DAY }, false],
])('a draft of the same output by %s', async (_, writer, isKept) => {
  const here = workspace();
  const theirs = await startDraft(here.path('a.png'), writer);
  await startDraft(here.path('a.png'));
  expect(here.list().includes(theirs)).toBe(isKept);
});

test.each([
  ['部品.png', '模型.png'],
  ['a b.png', 'a-b.png'],
  [`a${'x'.repeat(200)}.png`, `b${'x'.repeat(200)}.png`],
])('a draft of another output is left alone, however alike the names', async (theirs, ours) => {
  const here = workspace();
  const drafts = [await startDraft(here.path(theirs), { pid: deadPid }), await startDraft(here.path(ours))];
  expect(here.list()).toEqual(drafts.sort());
});

test('saves of one output that overlap in one thread all finish', async () => {
  const here = workspace();
  const { saveFile } = await import('../../src/node/save.js');
  await Promise.all([1, 2, 3].map(() => saveFile(here.path('a.txt'), Buffer.from('whole'))));
  expect([here.list(), here.read('a.txt').toString()]).toEqual([['a.txt'], 'whole']);
});
