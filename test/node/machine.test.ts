// The files are as the kernel's cgroup and proc documentation lays them out.
import { expect, test } from 'vitest';
import { countCores, findAddressLimit } from '../../src/node/machine.js';

const reader = (files) => (path) => files[path] ?? '';
const version1 = (folder, quota) => ({
  [`/sys/fs/cgroup/${folder}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`/sys/fs/cgroup/${folder}/cpu.cfs_period_us`]: '100000\n',
});

test.each([
  ['another system', '', {}, 64],
  ['no quota', '0::/\n', { '/sys/fs/cgroup/cpu.max': 'max 100000\n' }, 64],
  ['docker --cpus 2', '0::/\n', { '/sys/fs/cgroup/cpu.max': '200000 100000\n' }, 2],
  ['a tenth of a core', '0::/\n', { '/sys/fs/cgroup/cpu.max': '10000 100000\n' }, 1],
  ['a quota beyond the cores', '0::/\n', { '/sys/fs/cgroup/cpu.max': '9000000 100000\n' }, 64],
  [
    'a tighter group above',
    '0::/pod/app\n',
    { '/sys/fs/cgroup/pod/cpu.max': '125000 50000\n', '/sys/fs/cgroup/pod/app/cpu.max': '800000 100000\n' },
    3,
  ],
  ['version 1, seen from inside', '5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n', version1('cpu,cpuacct', 400_000), 4],
  ['version 1, with no quota', '1:cpu:/job\n0::/\n', version1('cpu/job', -1), 64],
])('64 cores under %s', (_, groups, files, expected) => {
  expect(countCores(reader({ '/proc/self/cgroup': groups, ...files }), 64)).toBe(expected);
});

const limitOf = (soft) =>
  findAddressLimit(
    reader({
      '/proc/self/limits': `Max locked memory  65536  65536  bytes\nMax address space  ${soft}  unlimited  bytes\n`,
      '/proc/self/status': `VmPeak:\t 9999999 kB\nVmSize:\t ${2 ** 20} kB\n`,
    }),
  );

test('a memory may take a quarter of the address space that is free', () => {
  expect(limitOf(5 * 2 ** 30)).toMatchObject({ share: 2 ** 30, explanation: expect.stringContaining('allows 5 GB') });
});

test('no limit, or an ample one, counts as none', () => {
  expect([limitOf('unlimited'), limitOf(2 ** 40), findAddressLimit(reader({}))]).toEqual(Array(3).fill(undefined));
});
