import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';

// Data flows down this list, so a folder may import only from itself and those before it.
const LAYERS = [
  'error.ts',
  'memory.ts',
  'limits.ts',
  'cached.ts',
  'slices.ts',
  'maths',
  'check',
  'mesh',
  'shapes',
  'scene',
  'formats',
  'loader',
  'kernel',
  'render',
  'diff',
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
      ([, name]) => {
        const target = name.startsWith('.')
          ? posix.join(posix.dirname(file), name).replace(/(\.js)?$/, '.ts')
          : undefined;
        return { file, name, target, from: file.split('/')[0], to: target?.split('/')[0] };
      },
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

/** The files and subfolders that import themselves by way of their siblings. A subfolder counts as one node. */
function nodesInCycles(edges) {
  const graph = new Map();
  for (const { file, target } of edges) {
    const [from, to] = [file.split('/'), target.split('/')];
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const [importer, imported] = [from, to].map((path) => path.slice(0, depth).join('/'));
    graph.set(importer, [...(graph.get(importer) ?? []), imported]);
  }
  return [...graph.keys()].filter((node) => {
    const reached = new Set(graph.get(node));
    for (const next of reached) for (const further of graph.get(next) ?? []) reached.add(further);
    return reached.has(node);
  });
}

it('has no cycle among the files and subfolders of any folder, even through types', () => {
  const edges = imports.filter(({ target }) => target);
  expect(nodesInCycles(edges)).toEqual([]);
});

it('finds a cycle that goes into a subfolder by one file and out by another', () => {
  const edges = [
    { file: 'a/top.ts', target: 'a/inner/one.ts' },
    { file: 'a/inner/two.ts', target: 'a/top.ts' },
    { file: 'a/other.ts', target: 'a/top.ts' },
  ];
  expect(nodesInCycles(edges)).toEqual(['a/top.ts', 'a/inner']);
});
