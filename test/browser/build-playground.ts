import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';

/** Builds the playground once, for all its test files. */
export default async function setup({ provide }) {
  const outDir = mkdtempSync(join(tmpdir(), 'meshray-playground-'));
  await build({ root: 'playground', logLevel: 'error', build: { outDir, emptyOutDir: true } });
  provide('playground', outDir);
  return () => rmSync(outDir, { recursive: true, force: true });
}
