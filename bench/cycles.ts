import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Setup, sceneOf, setups } from './cycles/setups.js';
import { isInstalled, race, runProcess, secondsOf } from './support/measure.js';
import { meshray } from './support/meshray.js';
import { fromLight, rmsError } from './support/pictures.js';
import { agreement, atMost, duration, figure, printTable, type Row } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { keptFile, workFile, workPath } from './support/work.js';

const script = fileURLToPath(new URL('cycles/render.py', import.meta.url));
const CYCLES_SAMPLES = 64;
const CONVERGED_SAMPLES = 512;

function runCycles(setupFile: string, samples: number, seed: number): { seconds: number; bytes: Uint8Array } {
  const light = workPath('cycles/light.bin');
  const blender = ['blender', '-b', '--factory-startup', '--python-exit-code', '1', '-P', script, '--'];
  const { output } = runProcess([...blender, ...[setupFile, samples, seed, threads, light].map(String)]);
  return { seconds: Number(/^seconds: (.*)/m.exec(output)?.[1]), bytes: readFileSync(light) };
}

/** Blender's linear floats, which start with the bottom row. */
function lightFrom(bytes: Uint8Array, side: number): Float32Array {
  const floats = new Float32Array(new Uint8Array(bytes).buffer);
  const row = side * 4;
  return floats.map((_, at) => floats[(side - 1 - Math.floor(at / row)) * row + (at % row)]);
}

const brightnessOf = (light: Float32Array): number =>
  light.reduce((sum, value, at) => (at % 4 < 3 ? sum + value : sum), 0);

async function compare(name: string, setup: Setup): Promise<Row> {
  const text = JSON.stringify(setup);
  const setupFile = workFile('cycles/setup.json', text);
  const digest = createHash('sha256').update(text).update(readFileSync(script)).digest('hex').slice(0, 12);
  const convergedFile = keptFile(`cycles/${digest}.bin`, () => runCycles(setupFile, CONVERGED_SAMPLES, 1).bytes);
  const converged = lightFrom(readFileSync(convergedFile), setup.side);
  const errorOf = (light: Float32Array): number =>
    rmsError(fromLight(light, setup.side), fromLight(converged, setup.side));
  const ourLight = async (samples: number, scene = sceneOf(setup)): Promise<Float32Array> =>
    (await meshray.render(scene, { samples, threads, linear: true })).linear as Float32Array;

  const theirError = errorOf(lightFrom(runCycles(setupFile, CYCLES_SAMPLES, 0).bytes, setup.side));
  let samples = CYCLES_SAMPLES / 2;
  let light = await ourLight(samples);
  while (errorOf(light) > theirError && samples < CONVERGED_SAMPLES) {
    // Error falls no faster than 1 / samples, so this step can't overshoot by much.
    samples = Math.ceil((samples * errorOf(light)) / theirError / 4) * 4;
    light = await ourLight(samples);
  }
  const { ours, theirs } = await race(2, {
    ours: () => {
      const scene = sceneOf(setup);
      return secondsOf(() => ourLight(samples, scene));
    },
    theirs: () => runCycles(setupFile, CYCLES_SAMPLES, 0).seconds,
  });
  return {
    Scene: name,
    'Brightness agrees': agreement(1 - Math.abs(brightnessOf(light) / brightnessOf(converged) - 1), 0.99),
    Cycles: `${duration(theirs)}, ${CYCLES_SAMPLES} samples, error ${figure(theirError)}`,
    meshray: `${duration(ours)}, ${samples} samples, error ${figure(errorOf(light))}`,
    Time: atMost(ours / theirs, 0.5),
  };
}

export async function run(wanted: Wanted): Promise<void> {
  if (!isInstalled('blender')) return;
  const rows: Row[] = [];
  for (const [name, setup] of Object.entries(setups)) if (wanted(name)) rows.push(await compare(name, await setup()));
  printTable("Time to the same error against Cycles' converged picture", rows);
}
