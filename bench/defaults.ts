// The jobs that people run with no flags: one model beside f3d, and a folder beside <model-viewer>.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { isInstalled, race, runProcess, secondsOf } from './support/measure.js';
import { command, meshray } from './support/meshray.js';
import { openModelViewer } from './support/model-viewer.js';
import { readPng, rmsError, shareDrawn, shrink } from './support/pictures.js';
import { agreement, atLeast, atMost, duration, figure, printTable, type Row, skip, times } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, keptFile, workFile, workPath } from './support/work.js';

/** Debian's f3d reads no Draco, meshopt or WebP, so none of these has any. */
const models = [
  'gltf/car.glb',
  'gltf/CesiumMilkTruck.glb',
  'gltf/ExplodingBarrel.glb',
  '../samples/clips/CesiumMan.glb',
  '../samples/clips/Fox.glb',
  'gltf/AlphaBlendModeTest.glb',
  '../samples/materials/SheenCloth.glb',
  '../samples/materials/ClearCoatTest.glb',
];
const notTunedOn = [
  'gltf/cornellBox.glb',
  'gltf/OrientationTest.glb',
  '../samples/clips/morph-stress-test.glb',
  '../samples/materials/SunglassesKhronos.glb',
];
const FOLDER_SIDE = 512;

const render = (input: string, output: string, ...flags: string[]) =>
  runProcess([...command, 'render', input, '-o', output, '--quiet', '--threads', String(threads), ...flags]).seconds;

export async function run(wanted: Wanted): Promise<void> {
  const [files, others] = [models, notTunedOn].map((names) => names.flatMap((name) => corpusFile(name) ?? []));
  if (files.length === 0) return;
  if (wanted('f3d') && isInstalled('f3d')) {
    await compareF3d('The default picture at 800×600, whole process', files);
    await compareF3d('Likewise, of models that were not used in tuning', others);
  }
  if (wanted('model-viewer')) await compareFolder(files);
  if (wanted('error')) printTable('RMS error of the default picture, out of 255', files.map(measureError));
}

async function compareF3d(title: string, files: string[]): Promise<void> {
  if (!process.env.DISPLAY) return skip('f3d', 'it needs a display. Run this under xvfb-run');
  const rows: Row[] = [];
  let logSum = 0;
  for (const file of files) {
    const name = basename(file, '.glb');
    const [ourPicture, theirPicture] = ['meshray', 'f3d'].map((who) => workPath(`defaults/${name}-${who}.png`));
    const { ours, theirs, tiny, node } = await race(5, {
      ours: () => render(file, ourPicture),
      theirs: () => runProcess(['f3d', '-qat', '--resolution', '800,600', '--output', theirPicture, file]).seconds,
      tiny: () => render(file, workPath('defaults/tiny.png'), '--size', '32x24'),
      node: () => runProcess([process.execPath, '-e', '0']).seconds,
    });
    logSum += Math.log(theirs / ours);
    rows.push({
      Model: name,
      meshray: duration(ours),
      f3d: duration(theirs),
      'Over f3d': times(theirs / ours),
      'A tiny picture, beyond Node': atMost(tiny - node, 0.1, duration),
      'Drawn on by both': agreement(
        Math.min(...[ourPicture, theirPicture].map((path) => shareDrawn(readPng(path)))),
        0.02,
      ),
    });
  }
  rows.push({ Model: 'Geometric mean', 'Over f3d': atLeast(Math.exp(logSum / files.length), 2) });
  printTable(title, rows);
}

async function compareFolder(files: string[]): Promise<void> {
  const viewer = await openModelViewer(FOLDER_SIDE, FOLDER_SIDE);
  if (!viewer) return;
  for (const file of files) workFile(`defaults/folder/${basename(file)}`, readFileSync(file));
  const { ours, theirs } = await race(3, {
    ours: () => render(workPath('defaults/folder'), 'defaults/thumbnails/', '--size', `${FOLDER_SIDE}x${FOLDER_SIDE}`),
    theirs: () =>
      secondsOf(async () => {
        for (const src of files) {
          const picture = await viewer.picture({ src, 'shadow-intensity': '1' });
          workFile(`defaults/thumbnails/${basename(src, '.glb')}-model-viewer.png`, meshray.toPng(picture));
        }
      }),
  }).finally(() => viewer.close());
  printTable(`A folder at ${FOLDER_SIDE}×${FOLDER_SIDE}: the whole process, beside a Chromium that is running`, [
    {
      Models: String(files.length),
      meshray: duration(ours),
      'model-viewer': duration(theirs),
      'Over model-viewer': atLeast(theirs / ours, 4),
    },
  ]);
}

/** Against a picture three times as wide with four times the samples, shrunk. That is kept, to judge later changes by. */
function measureError(file: string): Row {
  const name = basename(file, '.glb');
  const output = workPath(`defaults/${name}-meshray.png`);
  const converged = keptFile(`defaults/${name}-converged.png`, () => {
    render(file, output, '--size', '2400x1800', '--samples', '64');
    return meshray.toPng(shrink(readPng(output), 3));
  });
  render(file, output);
  return { Model: name, Error: figure(rmsError(readPng(output), readPng(converged))) };
}
