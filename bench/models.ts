// Reading models beside three's loaders, memory for a huge one, and default pictures beside poppygl.
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Parsed } from './models/parsed.js';
import { launchChromium, openPage } from './support/chromium.js';
import { type FormatName, ringFile } from './support/inputs.js';
import { isInstalled, race, runProcess, runWithMemory } from './support/measure.js';
import { command } from './support/meshray.js';
import { readPng, shareDrawn } from './support/pictures.js';
import { agreement, atLeast, atMost, duration, megabytes, percent, printTable, type Row } from './support/report.js';
import { compileScript } from './support/script.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, workPath } from './support/work.js';

/** How many times as fast as three's loader each reader should be. */
const parseTargets = { OBJ: 4, 'text PLY': 4, 'text STL': 1, 'binary PLY': 1, 'binary STL': 1, GLB: 1 };
const memoryTargets = { 'binary PLY': 3e9, 'binary STL': 3e9, 'PLY of points': 2e9 };
const pictured = { truck: 'gltf/CesiumMilkTruck.glb', barrel: 'gltf/ExplodingBarrel.glb', car: 'gltf/car.glb' };

export async function run(wanted: Wanted): Promise<void> {
  const parsing: Row[] = [];
  for (const [format, target] of Object.entries(parseTargets)) {
    if (wanted(`parsing ${format}`)) parsing.push(await compareParsing(format as FormatName, target));
  }
  if (wanted('parsing binary STL, welded')) parsing.push(await compareParsing('binary STL', 1, 'threeWelded'));
  if (wanted('parsing 3MF')) parsing.push(...(await compare3mf()));
  printTable('Parsing a million triangles', parsing);

  const memory: Row[] = [];
  for (const [format, target] of Object.entries(memoryTargets)) {
    if (wanted(`huge ${format}`) && isInstalled('time')) memory.push(await renderHuge(format as FormatName, target));
  }
  printTable('The default picture of ten million triangles, or their five million points, whole process', memory);

  const pictures: Row[] = [];
  for (const [name, file] of Object.entries(pictured)) {
    const model = wanted(`poppygl ${name}`) && corpusFile(file);
    if (model) pictures.push(await comparePictures(name, model));
  }
  printTable('The default picture at 800×600, whole process', pictures);
}

const renderCommand = (model: string, picture: string): string[] => [
  ...command,
  ...['render', model, '-o', picture, '--quiet', '--threads', String(threads)],
];

type Parse = (who: string, files: string[]) => Parsed | Promise<Parsed>;

const parseInNode: Parse = (who, files) =>
  JSON.parse(runProcess([...compileScript(new URL('models/parse.ts', import.meta.url)), who, ...files]).output);

/** Both programs run in Chromium, each time in a new page. */
async function compare3mf(): Promise<Row[]> {
  const browser = await launchChromium('parsing 3MF');
  if (!browser) return [];
  const pathOf = (url: string): string => fileURLToPath(new URL(url, import.meta.url));
  const outfile = workPath('parse-page.js');
  buildSync({ entryPoints: [pathOf('models/parse-page.ts')], outfile, bundle: true, format: 'esm' });
  const parseInPage: Parse = async (who, files) => {
    const page = await openPage(browser, `<script type="module" src="${outfile}"></script>`);
    const words = JSON.stringify([who, pathOf('../dist/browser/index.js'), ...files]);
    return page.evaluate<Parsed>(`parse(...${words})`).finally(() => page.close());
  };
  return [await compareParsing('3MF', 5, 'three', parseInPage).finally(() => browser.close())];
}

async function compareParsing(format: FormatName, target: number, peer = 'three', parse = parseInNode): Promise<Row> {
  const files = [await ringFile(format, 100), await ringFile(format, 1e6)];
  const results: Parsed[] = [];
  const trial = (who: string) => async () => {
    const parsed = await parse(who, files);
    results.push(parsed);
    return parsed.seconds;
  };
  const { ours, three } = await race(3, { ours: trial('meshray'), three: trial(peer) });
  const [first] = results;
  const alike = results.filter(
    ({ triangles, checksum }) => triangles === first.triangles && Math.abs(checksum / first.checksum - 1) < 1e-6,
  );
  return {
    Format: peer === 'three' ? format : `${format}, welded by both`,
    meshray: duration(ours),
    three: duration(three),
    'Over three': atLeast(three / ours, target),
    'Runs with the same mesh': agreement(alike.length / results.length, 1),
  };
}

async function renderHuge(format: FormatName, target: number): Promise<Row> {
  const picture = workPath('models/ten-million.png');
  const { seconds, peak } = runWithMemory(renderCommand(await ringFile(format, 1e7), picture));
  return {
    Format: format,
    Time: duration(seconds),
    'Peak memory': atMost(peak, target, megabytes),
    'Pixels drawn on': agreement(shareDrawn(readPng(picture)), 0.05),
  };
}

async function comparePictures(name: string, model: string): Promise<Row> {
  const script = compileScript(new URL('models/poppygl.ts', import.meta.url));
  const [ourPicture, theirPicture] = ['meshray', 'poppygl'].map((who) => workPath(`models/${name}-${who}.png`));
  const { ours, theirs } = await race(3, {
    ours: () => runProcess(renderCommand(model, ourPicture)).seconds,
    theirs: () => runProcess([...script, model, theirPicture]).seconds,
  });
  return {
    Model: name,
    meshray: duration(ours),
    poppygl: duration(theirs),
    'Over poppygl': atLeast(theirs / ours, 3),
    'Pixels that meshray drew on': agreement(shareDrawn(readPng(ourPicture)), 0.05),
    'That poppygl drew on': percent(shareDrawn(readPng(theirPicture))),
  };
}
