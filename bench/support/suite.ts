import { availableParallelism } from 'node:os';

/** Whether the words after the suite's name on the command line ask for this row. */
export type Wanted = (row: string) => boolean;

/** A suite prints its own tables. */
export type Suite = (wanted: Wanted) => Promise<void>;

/** Every program in a comparison gets this many threads, unless the table says one. */
export const threads = Number(process.env.BENCH_THREADS ?? availableParallelism());
