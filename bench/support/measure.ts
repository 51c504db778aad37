import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { skip } from './report.js';
import { workPath } from './work.js';

/** Does a job once, and gives the seconds that it took. */
export type Trial = () => number | Promise<number>;

export async function secondsOf(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Runs the trials in turn, round after round, so that a busy spell slows them all. Gives each one's median, and
 * nothing for a trial that is `undefined`. BENCH_RUNS overrides `runs`.
 *
 * @example
 * const { ours, theirs } = await race(3, { ours: () => secondsOf(draw), theirs: () => runProcess(peer).seconds });
 */
export async function race<Trials extends Record<string, Trial | undefined>>(
  runs: number,
  trials: Trials,
): Promise<{ [Name in keyof Trials]: Trials[Name] extends Trial ? number : number | undefined }> {
  const entries = Object.entries(trials).flatMap(([name, trial]) =>
    trial ? [{ name, trial, seconds: [] as number[] }] : [],
  );
  for (let round = 0; round < Number(process.env.BENCH_RUNS ?? runs); round++) {
    for (const { trial, seconds } of entries) seconds.push(await trial());
  }
  return Object.fromEntries(entries.map(({ name, seconds }) => [name, median(seconds)])) as never;
}

/** Runs a program in bench/work, timing it from start to exit. Throws if it fails. */
export function runProcess([program, ...args]: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: workPath('.'),
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  const seconds = (performance.now() - start) / 1000;
  if (error || status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${error ?? stderr.slice(-2000)}`);
  return { seconds, output: stdout };
}

export interface Cost {
  seconds: number;
  /** Processor time, summed over the threads. */
  cpuSeconds: number;
  /** The most memory that the process held, in bytes. */
  peak: number;
}

/** Like `runProcess`, under GNU time. */
export function runWithMemory(command: string[]): Cost & { output: string } {
  const log = workPath(`cost-${process.pid}.txt`);
  const result = runProcess(['time', '--format=%U %S %M', `--output=${log}`, ...command]);
  const [user, system, kibibytes] = readFileSync(log, 'utf8').split(' ').map(Number);
  rmSync(log);
  return { ...result, cpuSeconds: user + system, peak: kibibytes * 1024 };
}

/** Whether a program is on the path. One that isn't is skipped by name. */
export function isInstalled(program: string): boolean {
  const isFound = spawnSync('which', [program]).status === 0;
  if (!isFound) skip(program, "it isn't installed");
  return isFound;
}
