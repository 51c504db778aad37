import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { MeshrayError } from '../../node/index.js';
import { listExamples } from '../installation.js';
import { print } from '../outputs.js';

export function examplesCommand(): Command {
  return new Command('examples')
    .description('list the bundled scenes, or print one to start from')
    .argument('[name]', 'the example to print')
    .addHelpText('after', '\nExample:\n  meshray examples donut > my-donut.json')
    .action(run);
}

async function run(name: string | undefined): Promise<void> {
  const examples = listExamples();
  const names = [...examples.keys()];
  if (name === undefined) {
    const width = Math.max(...names.map(({ length }) => length)) + 2;
    return print([...examples].map(([name, { path }]) => `${name.padEnd(width)}${summaryOf(path)}\n`).join(''));
  }
  const path = examples.get(name.toLowerCase().replace(/\.(json|ts)$/, ''))?.path;
  if (!path) throw new MeshrayError(`there is no example "${name}". Choose from ${names.join(', ')}.`);
  await print(readFileSync(path));
}

/** An example opens with a comment, whose first sentence says what it shows. */
function summaryOf(path: string): string {
  return /^\s*\/\/ (.+?)(\. |\.?$)/m.exec(readFileSync(path, 'utf8'))?.[1] ?? '';
}
