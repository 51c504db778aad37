// Writes the modules in src/browser/generated: the workers' scripts and the decoders' WebAssembly, as text.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { codecFiles } from '../src/formats/codecs.js';

const FOLDER = 'src/browser/generated';
mkdirSync(FOLDER, { recursive: true });

// The coordinator starts helpers, so it holds their script.
for (const name of ['helper', 'coordinator']) {
  const entryPoints = [`src/browser/workers/${name}.ts`];
  const [{ text }] = buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles;
  writeFileSync(`${FOLDER}/${name}.ts`, `export const ${name}Source: string = ${JSON.stringify(text)};\n`);
}

const importers = Object.entries(codecFiles).map(([codec, path]) => {
  const base64 = readFileSync(createRequire(import.meta.url).resolve(path), 'base64');
  writeFileSync(`${FOLDER}/${codec}-wasm.ts`, `export default '${base64}' as string;\n`);
  return `  ${codec}: () => import('./${codec}-wasm.js'),\n`;
});
writeFileSync(`${FOLDER}/codecs.ts`, `export const importCodec = {\n${importers.join('')}};\n`);
