import { stepCylinders } from '../test/formats/cad-files.js';
import { ringFile } from './support/inputs.js';
import { race, runWithMemory } from './support/measure.js';
import { command } from './support/meshray.js';
import { atMost, duration, printTable, type Row, times } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, keptFile, workPath } from './support/work.js';

const models: Record<string, () => Promise<string> | string | undefined> = {
  'STL part, 7k': () => corpusFile('stl/ADIS16480.STL'),
  'STEP, 30 pins': () => keptFile('drawings/pins.step', () => stepCylinders({ count: 30 })),
  'bunny, 69k': () => corpusFile('bench/bun_zipper.ply'),
  'STL ring, 200k': () => ringFile('binary STL', 200_000),
  'STL ring, 1M': () => ringFile('binary STL', 1_000_000),
};

const jobs = {
  plain: [],
  edges: ['--edges'],
  section: ['--section', 'x'],
  oneView: ['--view', 'iso'],
  fourViews: ['--view', 'front,top,right,iso'],
  drawing: ['--view', 'front,top,right,iso', '--edges', '--dimensions'],
};

async function measure(name: string, path: string): Promise<Row> {
  const trials = Object.entries(jobs).map(([job, flags]) => {
    const output = workPath(`drawings/${name.replace(/\W+/g, '-')}-${job}.png`);
    const line = [...command, 'render', path, '-o', output, '--threads', String(threads), ...flags];
    return [job, () => runWithMemory(line).cpuSeconds] as const;
  });
  const { plain, edges, section, oneView, fourViews, drawing } = await race(5, Object.fromEntries(trials));
  return {
    Model: name,
    Default: duration(plain),
    Edges: atMost(edges / plain, 1.3),
    Section: times(section / plain),
    // Loading and building for each view would make this about 4.
    'Four views beside one': atMost(fourViews / oneView, 1.5),
    'Whole drawing': times(drawing / plain),
  };
}

export async function run(wanted: Wanted): Promise<void> {
  const rows: Row[] = [];
  for (const [name, find] of Object.entries(models)) {
    const path = wanted(name) && (await find());
    if (path) rows.push(await measure(name, path));
  }
  printTable('Processor time of the whole command, at 800×600', rows);
}
