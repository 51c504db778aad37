import { cpus } from 'node:os';
import { type Suite, threads } from './support/suite.js';

const suites: Record<string, () => Promise<{ run: Suite }>> = {
  defaults: () => import('./defaults.js'),
  ospray: () => import('./ospray.js'),
  kernel: () => import('./kernel.js'),
  renders: () => import('./renders.js'),
  terminal: () => import('./terminal.js'),
  models: () => import('./models.js'),
  diff: () => import('./diff.js'),
  sweep: () => import('./sweep.js'),
  cycles: () => import('./cycles.js'),
  finishes: () => import('./finishes.js'),
  drawings: () => import('./drawings.js'),
  soak: () => import('./soak.js'),
  denoise: () => import('./denoise.js'),
};

/** `kernel 202k renders` runs the rows of `kernel` whose names hold "202k", then all of `renders`. */
function parseChoices(words: string[]): Map<string, string[]> {
  const choices = new Map<string, string[]>();
  let filters: string[] | undefined;
  for (const word of words.length > 0 ? words : Object.keys(suites)) {
    if (Object.hasOwn(suites, word)) {
      filters = [];
      choices.set(word, filters);
    } else if (filters) {
      filters.push(word.toLowerCase());
    } else {
      console.error(`There is no suite "${word}". The suites are: ${Object.keys(suites).join(', ')}.`);
      process.exit(2);
    }
  }
  return choices;
}

const choices = parseChoices(process.argv.slice(2));
console.log(`${cpus()[0].model}, ${threads} threads, Node ${process.version}`);
for (const [name, filters] of choices) {
  console.log(`\n## ${name}`);
  const start = performance.now();
  try {
    const { run } = await suites[name]();
    await run((row) => filters.length === 0 || filters.some((word) => row.toLowerCase().includes(word)));
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  console.log(`\n${name} took ${Math.round((performance.now() - start) / 1000)} s.`);
}
