import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
export const tool = (name) => join(checkout, 'node_modules/.bin', name);

export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 500_000,
      env: { ...process.env, TERM: 'xterm' },
    });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Packs the checkout into a scratch folder that lasts as long as the test file. */
export function usePackedPackage() {
  const scratch = mkdtempSync(join(tmpdir(), 'meshray-package-'));
  beforeAll(() => void run(checkout, 'npm', 'pack', '--pack-destination', scratch));
  afterAll(() => rmSync(scratch, { recursive: true, force: true }));
  return { scratch, tarball: join(scratch, `meshray-${manifest.version}.tgz`) };
}

/** Makes a project that depends on `source`. */
export function install(project, source, ...flags) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...flags, source);
}
