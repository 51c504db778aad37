// Writes the loader thread's script for each platform. It is embedded as text, so that no bundler has a file to lose.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const entries = { node: 'src/node/loader-worker.ts', browser: 'src/browser/workers/loader.ts' };

await Promise.all(
  (['node', 'browser'] as const).map(async (platform) => {
    const { outputFiles } = await build({
      entryPoints: [entries[platform]],
      platform,
      mainFields: platform === 'node' ? ['module', 'main'] : undefined,
      target: 'es2022',
      bundle: true,
      minify: true,
      legalComments: 'none',
      external: ['node:fs'],
      // The decoders are handed their WebAssembly, but still work out its URL.
      define: { 'import.meta.url': '"file:///"' },
      logOverride: { 'assign-to-define': 'silent' },
      write: false,
    });
    const source = `export const loaderSource: string = ${JSON.stringify(outputFiles[0].text)};\n`;
    writeFileSync(`src/${platform}/generated/loader.ts`, source);
  }),
);
