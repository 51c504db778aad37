import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// This holds both for src/cli and for the bundle in dist/cli.
const packageRoot = new URL('../../', import.meta.url);

export const version: string = JSON.parse(readFileSync(new URL('package.json', packageRoot), 'utf8')).version;

/** The path of each bundled example, by its name. */
export function listExamples(): Map<string, string> {
  const folder = new URL('scenes/', packageRoot);
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  const names = files.map((file) => file.slice(0, -'.json'.length)).sort();
  return new Map(names.map((name) => [name, fileURLToPath(new URL(`${name}.json`, folder))]));
}
