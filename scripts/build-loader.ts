// Writes the loader thread's script, as text, so that no bundler has a file to lose. Node runs the browser's too.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { nowhere } from './bundler-plugins.js';

const { outputFiles } = await build({
  entryPoints: ['src/browser/workers/loader.ts'],
  target: 'es2024',
  bundle: true,
  minify: true,
  legalComments: 'none',
  external: ['node:fs'],
  define: nowhere,
  write: false,
});

export const loaderScript = outputFiles[0].text;

mkdirSync('src/loader/generated/embedded', { recursive: true });
writeFileSync('src/loader/generated/embedded/loader.ts', `export default ${JSON.stringify(loaderScript)} as string;\n`);
