import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Scene } from '../node/index.js';

// This holds both for src/cli and for the bundle in dist/cli.
const packageRoot = new URL('../../', import.meta.url);

export const version: string = JSON.parse(readFileSync(new URL('package.json', packageRoot), 'utf8')).version;

export interface Example {
  path: string;
  /** For one that is a script, which the build has bundled in. */
  build?: () => Promise<Scene>;
}

/** Their types come from the built package, where the bundle gives them this source. */
const scripts: Record<string, () => Promise<unknown>> = {
  'glazed-donut.ts': async () => (await import('../../scenes/glazed-donut.js')).glazedDonut(),
};

/** The bundled examples, by name. */
export function listExamples(): Map<string, Example> {
  const folder = new URL('scenes/', packageRoot);
  const files = readdirSync(folder).filter((file) => file.endsWith('.json') || file in scripts);
  const examples = files.map((file): [string, Example] => [
    file.replace(/\.\w+$/, ''),
    { path: fileURLToPath(new URL(file, folder)), build: scripts[file] as Example['build'] },
  ]);
  return new Map(examples.sort(([a], [b]) => (a < b ? -1 : 1)));
}
