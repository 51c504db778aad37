// Writes each of `codecFiles` to src/formats/generated/wasm as base64 in a module, with a table that imports them.
// No bundler loses a module, or needs a setting for one, as it would for a .wasm file.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { codecFiles } from '../src/formats/codecs.js';

const FOLDER = 'src/formats/generated';
mkdirSync(`${FOLDER}/wasm`, { recursive: true });

/** The text of each codec's module, as JavaScript. */
export const codecModules = new Map<string, string>();
for (const [codec, path] of Object.entries(codecFiles)) {
  const text = `export default '${readFileSync(createRequire(import.meta.url).resolve(path), 'base64')}';\n`;
  codecModules.set(codec, text);
  writeFileSync(`${FOLDER}/wasm/${codec}.ts`, text.replace(/;\n$/, ' as string;\n'));
}

const rows = [...codecModules.keys()].map((codec) => `  '${codec}': () => import('./wasm/${codec}.js'),\n`);
writeFileSync(
  `${FOLDER}/codecs.ts`,
  `export const importCodec: Record<string, () => Promise<{ default: string }>> = {\n${rows.join('')}};\n`,
);
