// Builds dist/: the library for each platform, the command, the type declarations and the scene files' JSON Schema.
import { execSync } from 'node:child_process';
import { chmodSync, existsSync, globSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import * as rolldown from 'rolldown';
import { builtinsAsImports, nowhere, readEmbedded, shareEmbedded } from './bundler-plugins.js';

// These write the modules in src/**/generated, so what imports those can't be loaded before them.
await import('./build-kernel.js');
await import('./build-font.js');
await import('./build-basis.js');
const { codecTexts } = await import('./build-codecs.js');
await import('./build-three.js');
await import('./build-browser.js');
const { loaderScript } = await import('./build-loader.js');

rmSync('dist', { recursive: true, force: true });

// Node loads a few large files many times faster than the hundreds that the dependencies come in.
const forNode = { target: 'node26', mainFields: ['module', 'main'] };

// Names are kept, for stack traces and profiles.
const compact = { minifyWhitespace: true, minifySyntax: true, lineLimit: 160, legalComments: 'none' } as const;

/** For packages that are published with no licence file. */
const missingNotices: Record<string, string[]> = {
  draco3dgltf: ['Copyright The Draco Authors. The Apache License 2.0 is given in full above.'],
  saxes: [
    'Copyright (c) Isaac Z. Schlueter, Louis-Dominique Dubeau and contributors. The ISC License is given in full above.',
  ],
};

const libraries = await Promise.all([
  // Whole in itself, so that a page needs no bundler, and a bundler meets no Node module or WebAssembly file.
  build({
    entryPoints: ['src/browser/index.ts'],
    outdir: 'dist/browser',
    bundle: true,
    format: 'esm',
    splitting: true,
    target: 'es2024',
    external: ['node:fs'],
    define: nowhere,
    ...compact,
    plugins: [shareEmbedded('./embedded')],
    metafile: true,
    logLevel: 'warning',
  }),
  // As plain: it never asks where it is, so an app's bundler may move it, or turn it into CommonJS.
  build({
    ...forNode,
    entryPoints: ['src/node/index.ts'],
    outdir: 'dist/node',
    bundle: true,
    platform: 'node',
    format: 'esm',
    splitting: true,
    define: nowhere,
    ...compact,
    plugins: [shareEmbedded('../browser/embedded'), builtinsAsImports],
    metafile: true,
    logLevel: 'warning',
  }),
]);

// Compacting drops the comments that keep an app's bundler away from the optional package.
const nodeEntry = readFileSync('dist/node/index.js', 'utf8');
const unbundledImport = /function importUnbundled\(\w+\)\s*\{\s*return import\(/;
if (!unbundledImport.test(nodeEntry)) throw new Error('importUnbundled is not in the Node build as expected');
writeFileSync(
  'dist/node/index.js',
  nodeEntry.replace(unbundledImport, '$&/* webpackIgnore: true */ /* @vite-ignore */'),
);

// The command starts soonest as CommonJS, in chunks that hold only what a job runs. esbuild can't split CommonJS.
const command = await rolldown.build({
  input: 'src/cli/main.ts',
  platform: 'node',
  plugins: [readEmbedded('../browser/embedded')],
  // A scripted example imports the library by name, and saves its own picture only when it is run.
  resolve: { mainFields: forNode.mainFields, alias: { meshray: resolve('src/node/index.ts') } },
  transform: { target: forNode.target, define: { 'import.meta.main': 'false' } },
  treeshake: { moduleSideEffects: hasSideEffects },
  output: { dir: 'dist/cli', format: 'cjs', strict: true, dynamicImportInCjs: false, minify: true, comments: false },
});
chmodSync('dist/cli/main.js', 0o755);

// The three builds share one copy of the kernel, each codec and the loader. It is with the browser's, whose folder must be whole in itself.
mkdirSync('dist/browser/embedded');
const { default: kernelText } = await import('../src/render/generated/embedded/kernel.js');
for (const [name, text] of [...codecTexts, ['kernel', kernelText], ['loader', loaderScript]])
  writeFileSync(`dist/browser/embedded/${name}.js`, `export default ${JSON.stringify(text)}\n`);

// This lets an app's bundler leave out what the app doesn't call, above all the PNG encoder.
writeFileSync('dist/browser/package.json', '{ "type": "module", "sideEffects": ["./index.js"] }\n');
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
const bundled = [
  ...libraries.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  ...command.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])).map(toProjectPath),
];
writeFileSync('dist/third-party-licenses.txt', licensesOf(bundled));

const { sceneJsonSchema } = await import('../src/formats/scene-file/json-schema.js');
writeFileSync('dist/scene.schema.json', `${JSON.stringify(sceneJsonSchema(), null, 2)}\n`);

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
removeUnreachedTypes(['dist/types/node/index.d.ts', 'dist/types/browser/index.d.ts']);

/** tsc declares every file that the entries run, though their types lead to only some. */
function removeUnreachedTypes(entries: string[]): void {
  const reached = new Set(entries.map((path) => resolve(path)));
  for (const path of reached) {
    for (const [, stem] of readFileSync(path, 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.js['"]/g)) {
      const target = resolve(dirname(path), `${stem}.d.ts`);
      if (existsSync(target)) reached.add(target);
    }
  }
  for (const path of globSync('dist/types/**/*.d.ts')) if (!reached.has(resolve(path))) rmSync(path);
}

/**
 * Whether a file must run even if none of its names is used. Of ours, only those that export nothing or import such a
 * file must, so taking one name from the library's index doesn't load all the rest.
 */
function hasSideEffects(path: string): boolean {
  if (!toProjectPath(path).startsWith('src/')) return true;
  const source = readFileSync(path, 'utf8');
  return !/^export /m.test(source) || /^import '/m.test(source);
}

function toProjectPath(path: string): string {
  return relative('.', path).replaceAll(sep, '/');
}

/** The licence of each package that has code or glyphs in the bundles. */
function licensesOf(sources: string[]): string {
  const folders = new Set(sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  folders.add('node_modules/dejavu-fonts-ttf').add('node_modules/@jsquash/png');
  folders.add('node_modules/three').add('node_modules/fflate');
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    // An image decoder's WebAssembly has a licence of its own, in a folder.
    const texts = readdirSync(folder, { recursive: name.startsWith('@jsquash/'), encoding: 'utf8' })
      .filter((entry) => /^licen[cs]e/i.test(basename(entry)))
      .map((entry) => readFileSync(`${folder}/${entry}`, 'utf8').trim());
    texts.push(...(missingNotices[name] ?? []));
    if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on`);
    return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
  });
  // three.js carries this with no licence file.
  const basis = `Basis Universal transcoder (Apache-2.0), as built for three.js

Copyright Binomial LLC. "Basis Universal" is a trademark of Binomial LLC. The Apache License 2.0 is given in full above.
meshray changes the script that loads it, so that it makes no code at run time.

It includes Zstandard's decoder (BSD-3-Clause): Copyright Meta Platforms, Inc. and affiliates. All rights reserved. The
conditions and the disclaimer are those of the 3-clause BSD License given in full above.
`;
  return ['meshray bundles parts of these packages.\n', ...notices, basis].join(`\n${'='.repeat(80)}\n`);
}
