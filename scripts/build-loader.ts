// Writes the loader thread's script for each platform. It is embedded as text, so that no bundler has a file to lose.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { nowhere } from './bundler-plugins.js';

const entries = { node: 'src/node/loader-worker.ts', browser: 'src/browser/workers/loader.ts' };

await Promise.all(
  (['node', 'browser'] as const).map(async (platform) => {
    const { outputFiles } = await build({
      entryPoints: [entries[platform]],
      platform,
      mainFields: platform === 'node' ? ['module', 'main'] : undefined,
      target: 'es2024',
      bundle: true,
      minify: true,
      legalComments: 'none',
      external: ['node:fs'],
      define: nowhere,
      write: false,
    });
    const source = `export const loaderSource: string = ${JSON.stringify(outputFiles[0].text)};\n`;
    writeFileSync(`src/${platform}/generated/loader.ts`, source);
  }),
);
