// The difference of two 200k-triangle meshes, beside the default picture of one.
import { lumpyRing, ringFile } from './support/inputs.js';
import { isInstalled, race, runWithMemory } from './support/measure.js';
import { command, type Mesh } from './support/meshray.js';
import { binaryStl } from './support/model-files.js';
import { agreement, atMost, duration, percent, printTable, type Row } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { keptFile, workPath } from './support/work.js';

const TRIANGLES = 200_000;

/** Raises a cone on the side that the camera sees. */
function withBump(mesh: Mesh): Mesh {
  const { vertices } = mesh;
  for (let i = 0; i < vertices.length; i += 3) {
    vertices[i + 1] -=
      0.3 * Math.max(0, 0.4 - Math.hypot(vertices[i] - 0.7, vertices[i + 1] + 0.3, vertices[i + 2] - 0.7));
  }
  return mesh.update();
}

/** Each new version of the ring, and whether it is a different shape. */
const versions: Record<string, [make: () => Mesh, isChanged: boolean]> = {
  'the same': [() => lumpyRing(TRIANGLES), false],
  retessellated: [() => lumpyRing(1.015 * TRIANGLES), false],
  'with a bump': [() => withBump(lumpyRing(TRIANGLES)), true],
  'all moved': [() => lumpyRing(TRIANGLES).translate([0.02, 0.01, 0.01]), true],
};

async function measure(name: string): Promise<Row> {
  const [make, isChanged] = versions[name];
  const stem = `diff/${name.replaceAll(' ', '-')}`;
  const [before, after] = [await ringFile('binary STL', TRIANGLES), keptFile(`${stem}.stl`, () => binaryStl(make()))];
  const run = (output: string, ...args: string[]) =>
    runWithMemory([...command, ...args, '-o', workPath(output), '--threads', String(threads)]);
  let figures = { changed: false, added: 0, unchanged: 0 };
  const { picture, difference } = await race(5, {
    picture: () => run('diff/default.png', 'render', before).cpuSeconds,
    difference: () => {
      const { output, cpuSeconds } = run(`${stem}.png`, 'diff', before, after, '--json');
      figures = JSON.parse(output);
      return cpuSeconds;
    },
  });
  return {
    'New version': name,
    Added: percent(figures.added / (figures.added + figures.unchanged)),
    'Default picture': duration(picture),
    Difference: duration(difference),
    Ratio: atMost(difference / picture, 3),
    'Right verdict': agreement(Number(figures.changed === isChanged), 1),
  };
}

export async function run(wanted: Wanted): Promise<void> {
  const rows: Row[] = [];
  for (const name of Object.keys(versions)) if (wanted(name) && isInstalled('time')) rows.push(await measure(name));
  printTable('Processor time of the whole command, at 800×600', rows);
}
