// Thousands of overlapping uploads in one process, as a server would have them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { instancedGltf, uploads } from '../test/loader/uploads.js';
import type { Input, Outcome } from './soak/jobs.js';
import { atMost, duration, megabytes, printTable, times } from './support/report.js';
import { compileScript } from './support/script.js';
import type { Suite } from './support/suite.js';
import { workFile } from './support/work.js';

const jobs = Number(process.env.SOAK_JOBS ?? 10_000);

/** A wavy sheet of 180,000 triangles, which takes long enough for an abort to land in any stage. */
function largeObj(side = 300): string {
  const lines: string[] = [];
  for (let y = 0; y <= side; y++) {
    for (let x = 0; x <= side; x++) lines.push(`v ${x} ${(20 * Math.sin(x / 30) * Math.cos(y / 20)).toFixed(3)} ${y}`);
  }
  for (let y = 0; y < side; y++) {
    for (let x = 0, at = y * (side + 1) + 1; x < side; x++, at++) {
      lines.push(`f ${at} ${at + side + 1} ${at + side + 2} ${at + 1}`);
    }
  }
  return lines.join('\n');
}

const files = {
  ...uploads,
  'large.obj': largeObj,
  'crowd.gltf': () => instancedGltf(500, 100),
  'scene.json': () => readFileSync(new URL('../scenes/donut.json', import.meta.url)),
};
/** These take a second or so each, and so come up a tenth as often. */
const isSlow = (name: string) => /^(large|crowd)|\.(step|iges)$/.test(name);

export const run: Suite = async (wanted) => {
  const inputs: Input[] = [];
  for (const [name, make] of Object.entries(files)) {
    if (wanted(name)) inputs.push({ path: workFile(`soak/${name}`, await make()), weight: isSlow(name) ? 1 : 10 });
  }
  const [node, script] = compileScript(new URL('soak/jobs.ts', import.meta.url));
  const printed = execFileSync(node, ['--expose-gc', script, JSON.stringify({ jobs, inputs })], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { counts, faults, memory, longestStall, longestWork, slowestAbort }: Outcome = JSON.parse(printed.toString());

  // The first fifth is the warm-up.
  const growth = Math.max(...memory.slice(-3)) / Math.max(...memory.slice(2, 5));
  printTable(`${jobs.toLocaleString('en-US')} jobs on ${inputs.length} files`, [
    ...Object.entries(counts).map(([measure, count]) => ({ measure, result: String(count) })),
    { measure: 'memory after each tenth', result: memory.map(megabytes).join(', ') },
    { measure: 'growth', result: atMost(growth, 1.1, times) },
    { measure: 'longest stall', result: atMost(longestStall, 0.1, duration) },
    { measure: 'the same in processor time', result: longestWork ? atMost(longestWork, 0.1, duration) : undefined },
    { measure: 'slowest abort', result: atMost(slowestAbort, 0.1, duration) },
  ]);
  for (const fault of faults) console.log(`DISAGREE: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
};
