// Writes the modules in src/browser/generated: the workers' scripts, as text.
import { mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const FOLDER = 'src/browser/generated';
mkdirSync(FOLDER, { recursive: true });

// The coordinator starts helpers, so it holds their script.
for (const name of ['helper', 'coordinator']) {
  const entryPoints = [`src/browser/workers/${name}.ts`];
  const [{ text }] = buildSync({ entryPoints, bundle: true, minify: true, target: 'es2024', write: false }).outputFiles;
  writeFileSync(`${FOLDER}/${name}.ts`, `export const ${name}Source: string = ${JSON.stringify(text)};\n`);
}
