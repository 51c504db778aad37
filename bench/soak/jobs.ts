// The soak's own process, where no loader adds time or memory. It prints its outcome as JSON.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { meshray } from '../support/meshray.js';
import { seededRandom } from '../support/random.js';

export interface Input {
  path: string;
  /** How often it comes up. */
  weight: number;
}

export interface Outcome {
  counts: Record<string, number>;
  /** Good files that failed or changed, and damaged ones that gave an error other than a MeshrayError. */
  faults: string[];
  /** Resident bytes after each tenth of the jobs. */
  memory: number[];
  /** In seconds. */
  longestStall: number;
  slowestAbort: number;
  /** The same stall in this thread's own processor time, which a busy machine doesn't stretch. 0 unless on Linux. */
  longestWork: number;
}

interface Upload {
  name: string;
  bytes: Uint8Array;
  digest: string;
  /** Of its first run, in milliseconds. */
  time: number;
}

const AT_ONCE = 4;
const [ABORTED_SHARE, DAMAGED_SHARE] = [0.15, 0.15];
const DAMAGED_DEADLINE = 10_000;
const limits = { triangles: 1_000_000, instances: 100_000, texturePixels: 2048 ** 2 };

const { jobs, inputs }: { jobs: number; inputs: Input[] } = JSON.parse(process.argv[2]);
const random = seededRandom();
const outcome: Outcome = { counts: {}, faults: [], memory: [], longestStall: 0, slowestAbort: 0, longestWork: 0 };

async function thumbnail(name: string, bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  const load = name.endsWith('.json') ? meshray.parseScene : meshray.loadModel;
  const scene = await load(bytes, { name, signal, limits });
  const { data } = await meshray.render(scene, { width: 64, height: 48, samples: 4, signal });
  return createHash('sha256').update(data).digest('hex');
}

/** Cuts a file short, or changes a few of its bytes. */
function damage(bytes: Uint8Array): Uint8Array {
  const anywhere = () => Math.floor(random() * bytes.length);
  if (random() < 0.3) return bytes.subarray(0, anywhere());
  const copy = new Uint8Array(bytes);
  for (let left = 1 + 4 * random(); left >= 1; left--) copy[anywhere()] = 256 * random();
  return copy;
}

async function runJob({ name, bytes, digest, time }: Upload): Promise<string> {
  const lot = random();
  const kind = lot < ABORTED_SHARE ? 'aborted' : lot < ABORTED_SHARE + DAMAGED_SHARE ? 'damaged' : 'good';
  const delay = { aborted: random() * time, damaged: DAMAGED_DEADLINE, good: 600_000 }[kind];
  const [stop, due] = [new AbortController(), performance.now() + delay];
  const timer = setTimeout(() => stop.abort(), delay);
  try {
    const found = await thumbnail(name, kind === 'damaged' ? damage(bytes) : bytes, stop.signal);
    if (kind === 'damaged') return 'damaged, and drawn';
    if (found !== digest) outcome.faults.push(`${name} gave other bytes`);
    return 'good, and drawn';
  } catch (error) {
    if (error === stop.signal.reason && kind !== 'good') {
      outcome.slowestAbort = Math.max(outcome.slowestAbort, (performance.now() - due) / 1000);
      return kind === 'damaged' ? 'damaged, and out of time' : 'aborted';
    }
    if (kind === 'damaged' && error instanceof meshray.MeshrayError) return 'damaged, and refused';
    outcome.faults.push(`${name}, ${kind}: ${error}`);
    return 'failed';
  } finally {
    clearTimeout(timer);
  }
}

const schedulerFile = '/proc/thread-self/schedstat';

/** Gives a timer to clear. */
function watchWork() {
  if (!existsSync(schedulerFile)) return undefined;
  const secondsRun = () => Number.parseInt(readFileSync(schedulerFile, 'latin1'), 10) / 1e9;
  let before = secondsRun();
  return setInterval(() => {
    const now = secondsRun();
    outcome.longestWork = Math.max(outcome.longestWork, now - before);
    before = now;
  }, 2);
}

const uploads: Upload[] = [];
for (const { path, weight } of inputs) {
  const [name, bytes, start] = [basename(path), readFileSync(path), performance.now()];
  const digest = await thumbnail(name, bytes, new AbortController().signal);
  uploads.push(...Array(weight).fill({ name, bytes, digest, time: performance.now() - start }));
}

for (let tenth = 1; tenth <= 10; tenth++) {
  let left = Math.ceil(jobs / 10);
  const delays = monitorEventLoopDelay({ resolution: 5 });
  delays.enable();
  const watcher = watchWork();
  const work = async () => {
    while (left-- > 0) {
      const result = await runJob(uploads[Math.floor(random() * uploads.length)]);
      outcome.counts[result] = (outcome.counts[result] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  delays.disable();
  clearInterval(watcher);
  outcome.longestStall = Math.max(outcome.longestStall, delays.max / 1e9);
  // What is still held once idle threads have ended is what a leak would add to.
  await new Promise((resolve) => setTimeout(resolve, 4000));
  globalThis.gc?.();
  outcome.memory.push(process.memoryUsage.rss());
  console.error(`${10 * tenth}%`);
}
console.log(JSON.stringify(outcome));
