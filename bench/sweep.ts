// Every feature at one size and at ten times it, to catch time or memory that grows faster than the job.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Cost, isInstalled, race, runProcess, runWithMemory } from './support/measure.js';
import { command, libraryUrl } from './support/meshray.js';
import { atMost, duration, megabytes, printTable, type Row } from './support/report.js';
import { compileScript } from './support/script.js';
import { threads, type Wanted } from './support/suite.js';
import { workFile, workPath } from './support/work.js';
import type { Case, FileJob } from './sweep/case.js';
import { fileCases } from './sweep/file-cases.js';
import { libraryCases } from './sweep/library-cases.js';

/** For ten times the job: n log n, with a little for the processor's caches. */
const GROWTH = 15;
/** A streamed job's peak may rise this much, as the garbage collector settles. */
const STREAMED_GROWTH = 1.5;
/** A time, and the memory beyond an idle process's, count as at least these, since less is within the noise. */
const MIN_SECONDS = 0.01;
const MIN_BYTES = 10e6;

export async function run(wanted: Wanted): Promise<void> {
  if (wanted('start-up')) await timeStartUp();
  if (!isInstalled('time')) return;
  const script = compileScript(new URL('sweep/sweep-job.ts', import.meta.url));
  const idle = runWithMemory([...command, '--version']).peak;
  const outputs = workPath('sweep/out');

  function throughLibrary(...words: string[]): Cost {
    const { output, ...cost } = runWithMemory([...script, ...words]);
    return { ...cost, seconds: Number(output) };
  }

  const tables: Record<'command' | 'library', Row[]> = { command: [], library: [] };
  for (const [name, feature] of Object.entries(fileCases)) {
    const costs: Record<'command' | 'library', Cost[]> = { command: [], library: [] };
    const ways = (['command', 'library'] as const).filter((way) => wanted(`${way} ${name}`));
    for (const size of ways.length > 0 ? [feature.size, feature.size * 10] : []) {
      const job = await feature.prepare(size);
      job.output &&= join(outputs, job.output);
      for (const way of ways) {
        costs[way].push(way === 'command' ? throughCommand(job) : throughLibrary(JSON.stringify(job)));
        rmSync(outputs, { recursive: true, force: true });
      }
    }
    for (const way of ways) tables[way].push(growthRow(name, feature, costs[way], idle));
  }
  for (const [name, feature] of Object.entries(libraryCases)) {
    if (!wanted(`library ${name}`)) continue;
    const costs = [feature.size, feature.size * 10].map((size) => throughLibrary(name, String(size)));
    tables.library.push(growthRow(name, feature, costs, idle));
  }
  printTable('Through the command: the whole process', tables.command);
  printTable('Through the library: the calls alone', tables.library);
}

function throughCommand({ verb, input, output, allFrames, image }: FileJob): Cost {
  const flags = output ? ['-o', output, '--quiet', '--threads', String(threads)] : [];
  if (allFrames) flags.push('--frames', 'all');
  if (image) flags.push('--size', `${image.width}x${image.height}`);
  return runWithMemory([...command, verb, input, ...flags]);
}

function growthRow(name: string, { size, unit, isStreamed }: Case, [small, large]: Cost[], idle: number): Row {
  const extra = ({ peak }: Cost): number => Math.max(peak - idle, MIN_BYTES);
  return {
    Feature: name,
    Size: `${size.toLocaleString('en-US')} ${unit}`,
    Time: duration(small.seconds),
    'At 10×': duration(large.seconds),
    Growth: atMost(large.seconds / Math.max(small.seconds, MIN_SECONDS), GROWTH),
    "Process's CPU": duration(small.cpuSeconds),
    'CPU at 10×': duration(large.cpuSeconds),
    'Peak memory': megabytes(small.peak),
    'Peak at 10×': megabytes(large.peak),
    'Memory growth': isStreamed
      ? atMost(large.peak / small.peak, STREAMED_GROWTH)
      : atMost(extra(large) / extra(small), GROWTH),
  };
}

async function timeStartUp(): Promise<void> {
  const script = (name: string, code: string): string[] => [process.execPath, workFile(`sweep/${name}.mjs`, code)];
  const importing = `import * as meshray from ${JSON.stringify(libraryUrl)};`;
  const jobs = {
    'Node alone': script('empty', ''),
    'library: import': script('import', importing),
    'library: import and a 64×48 render': script(
      'tiny',
      `${importing} await meshray.render(meshray.box(), { width: 64, height: 48 });`,
    ),
    'command: --help': [...command, '--help'],
    'command: info donut': [...command, 'info', 'donut'],
    'command: ascii donut': [...command, 'ascii', 'donut'],
    'command: render donut at 64×48': [...command, 'render', 'donut', '--size', '64x48', '-o', 'sweep/tiny.png'],
  };
  const trials = Object.entries(jobs).map(([name, words]) => [name, () => runProcess(words).seconds] as const);
  const seconds = await race(7, Object.fromEntries(trials));
  printTable(
    'Start-up: the whole process',
    Object.entries(seconds).map(([name, time]) => ({ Job: name, Time: duration(time) })),
  );
}
