import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { workPath } from './work.js';

/** Compiles a script, and gives the command that runs it in plain Node, where no loader adds time or memory. */
export function compileScript(source: URL): string[] {
  const entry = fileURLToPath(source);
  // bench/work lies as deep as bench/support, so paths relative to these modules still hold.
  const outfile = workPath(`${basename(entry, '.ts')}.mjs`);
  buildSync({ entryPoints: [entry], outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  return [process.execPath, outfile];
}
