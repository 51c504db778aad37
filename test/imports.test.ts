import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';

// Data flows down this list, so a folder may import only from itself and those before it.
const LAYERS = [
  'error.ts',
  'limits.ts',
  'cached.ts',
  'maths',
  'check',
  'mesh',
  'shapes',
  'scene',
  'formats',
  'kernel',
  'render',
  'backends',
  'index.ts',
  'browser',
  'node',
  'cli',
];

const imports = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.ts') && !name.includes('generated'))
  .flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/^(?! \*).*?(?:\bfrom |\bimport\(?|^import )'([^']+)'/gm)].map(
      ([, name]) => ({
        file,
        name,
        from: file.split('/')[0],
        to: name.startsWith('.')
          ? posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts').split('/')[0]
          : undefined,
      }),
    ),
  );

it('imports only from earlier layers', () => {
  expect(imports.length).toBeGreaterThan(300);
  expect(imports.filter(({ from }) => !LAYERS.includes(from))).toEqual([]);
  expect(imports.filter(({ from, to }) => to && LAYERS.indexOf(to) > LAYERS.indexOf(from))).toEqual([]);
});

it('keeps Node out of what browsers load, and the reverse', () => {
  expect(imports.filter(({ from, name }) => name.startsWith('node:') && from !== 'node' && from !== 'cli')).toEqual([]);
  expect(imports.filter(({ from, to }) => to === 'browser' && from !== 'browser')).toEqual([]);
});

it('keeps the kernel to itself', () => {
  expect(imports.filter(({ from, to }) => (from === 'kernel') !== (to === 'kernel'))).toEqual([]);
});
