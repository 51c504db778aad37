// The files are as the kernel's proc documentation lays them out.
import { expect, test } from 'vitest';
import { findAddressLimit } from '../../src/node/machine.js';

const reader = (files) => (path) => files[path] ?? '';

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
