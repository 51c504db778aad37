import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { isClosed, limits } from '../src/node/index.js';

const pages = [
  'README.md',
  'bench/README.md',
  'bench/figures.md',
  ...readdirSync('docs').map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, 'utf8');
const examples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({ page, index, code })),
);
const toJavaScript = (code) => transformSync(code, { loader: 'ts' }).code;

/** A project that has meshray installed, and the model that the examples name. */
const project = mkdtempSync(join(tmpdir(), 'meshray-docs-'));
mkdirSync(join(project, 'node_modules'));
symlinkSync(resolve('.'), join(project, 'node_modules/meshray'), 'junction');
symlinkSync(resolve('node_modules/vitest'), join(project, 'node_modules/vitest'), 'junction');
writeFileSync(
  join(project, 'part.stl'),
  'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n',
);
afterAll(() => rmSync(project, { recursive: true }));

const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: project });

describe('the examples in the docs', () => {
  const programs = examples.filter(
    ({ page, code }) => code.includes("from 'meshray'") && !code.includes('vitest') && page !== 'docs/browser.md',
  );

  it.each(programs)('$page, number $index, runs and exits by itself', async ({ page, index, code }) => {
    const name = `${page.replace(/\W/g, '-')}-${index}.mjs`;
    writeFileSync(join(project, name), toJavaScript(code));
    expect((await node(name)).stderr).toBe('');
  });

  it('include a snapshot test that passes against its own first run', async () => {
    writeFileSync(
      join(project, 'ring.test.js'),
      toJavaScript(examples.find(({ code }) => code.includes('vitest')).code),
    );
    await node('node_modules/vitest/vitest.mjs', 'run', '--update');
    expect(textOf(join(project, 'ring.txt'))).toMatch(/\S{10}/);
    expect((await node('node_modules/vitest/vitest.mjs', 'run')).stdout).toContain('1 passed');
  });

  it('include a new shape that builds', async () => {
    const { code } = examples.find(({ code }) => code.includes('defineShape'));
    // Beside the sources but ignored by git, so that its imports need only one more step up.
    const path = resolve('src/shapes/generated/pyramid.ts');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code.replace("'../", "'../../").replace("'./", "'../"));
    onTestFinished(() => rmSync(dirname(path), { recursive: true }));
    const mesh = (await import(path)).pyramid({ height: 3 });
    expect([mesh.bounds.max[1], isClosed(mesh)]).toEqual([3, true]);
  });
});

it('states every limit as the code has it', () => {
  const stated = [...textOf('docs/limits.md').matchAll(/^\| `(\w+)` +\| ([\d,]+) /gm)];
  expect(Object.fromEntries(stated.map(([, name, max]) => [name, Number(max.replaceAll(',', ''))]))).toEqual(limits);
});

it.each(pages)('%s links only to files and headings that exist', (page) => {
  const links = [...textOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?[)"]/g)];
  const headingsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = links.filter(([, file, heading]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (heading && !headingsOf(path).includes(heading));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
