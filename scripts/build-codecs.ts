// Writes each of `codecFiles` to src/formats/generated/embedded as base64 in a module, with a table that imports them.
// No bundler loses a module, or needs a setting for one, as it would for a .wasm file.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { codecFiles } from '../src/formats/codecs.js';

const FOLDER = 'src/formats/generated';
mkdirSync(`${FOLDER}/embedded`, { recursive: true });

/** Each codec's base64. */
export const codecTexts = new Map<string, string>();
for (const [codec, path] of Object.entries(codecFiles)) {
  const text = readFileSync(createRequire(import.meta.url).resolve(path), 'base64');
  codecTexts.set(codec, text);
  writeFileSync(`${FOLDER}/embedded/${codec}.ts`, `export default '${text}' as string;\n`);
}

const rows = [...codecTexts.keys()].map((codec) => `  '${codec}': () => import('./embedded/${codec}.js'),\n`);
writeFileSync(
  `${FOLDER}/codecs.ts`,
  `export const importCodec: Record<string, () => Promise<{ default: string }>> = {\n${rows.join('')}};\n`,
);
