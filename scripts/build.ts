// Builds dist/: the library for each platform, the command, the type declarations and the scene files' JSON Schema.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type BuildOptions, build, type Metafile } from 'esbuild';

// These write the modules in src/**/generated, so nothing from src/ can be imported before them.
await import('./build-kernel.js');
await import('./build-font.js');
await import('./build-browser.js');

rmSync('dist', { recursive: true, force: true });

// Node loads a few large files many times faster than the hundreds that the dependencies come in. The image decoders'
// scripts are bundled while their WebAssembly is read from their packages, so package.json pins those exactly.
const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['draco3dgltf'],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

const bundles = await Promise.all([
  // Whole in itself, so that a page needs no bundler, and a bundler meets no Node module or WebAssembly file.
  build({
    entryPoints: ['src/browser/index.ts'],
    outdir: 'dist/browser',
    bundle: true,
    format: 'esm',
    splitting: true,
    target: 'es2022',
    external: ['node:fs'],
    // The decoders are handed their WebAssembly, but still work out its URL, which bundlers would try to follow.
    define: { 'import.meta.url': '"file:///"' },
    logOverride: { 'assign-to-define': 'silent' },
    metafile: true,
    logLevel: 'warning',
  }),
  build({
    ...forNode,
    entryPoints: ['src/node/index.ts'],
    outdir: 'dist/node',
    format: 'esm',
    splitting: true,
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  // The command is one function, which src/cli/main.ts compiles and calls. It never starts Node's ES module loader.
  build({
    ...forNode,
    entryPoints: ['src/cli/program.ts'],
    outdir: 'dist/cli',
    format: 'cjs',
    minify: true,
    legalComments: 'none',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "(function (require, bundleUrl) { 'use strict';" },
    footer: { js: '})' },
  }),
  build({ ...forNode, entryPoints: ['src/cli/main.ts'], outdir: 'dist/cli', format: 'cjs' }),
]);
// This lets an app's bundler leave out what the app doesn't call, above all the PNG encoder.
writeFileSync('dist/browser/package.json', '{ "type": "module", "sideEffects": ["./index.js"] }\n');
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/third-party-licenses.txt', licensesOf(bundles.map(({ metafile }) => metafile)));

const { sceneJsonSchema } = await import('../src/formats/scene-file/json-schema.js');
writeFileSync('dist/scene.schema.json', `${JSON.stringify(sceneJsonSchema(), null, 2)}\n`);

execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });

/** The licence of each package that has code or glyphs in the bundles. */
function licensesOf(metafiles: Metafile[]): string {
  const sources = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(sources.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  folders.add('node_modules/dejavu-fonts-ttf').add('node_modules/@jsquash/png');
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    // An image decoder's WebAssembly has a licence of its own, in a folder.
    const texts = readdirSync(folder, { recursive: name.startsWith('@jsquash/'), encoding: 'utf8' })
      .filter((entry) => /^licen[cs]e/i.test(basename(entry)))
      .map((entry) => readFileSync(`${folder}/${entry}`, 'utf8').trim());
    if (name === 'draco3dgltf')
      texts.push('Copyright The Draco Authors. The Apache License 2.0 is given in full above.');
    if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on`);
    return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
  });
  return ['meshray bundles parts of these packages.\n', ...notices].join(`\n${'='.repeat(80)}\n`);
}
