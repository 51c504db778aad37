import { dirname } from 'node:path';
import { ballFile, finishes } from './finishes/balls.js';
import { meshray } from './support/meshray.js';
import { type ModelViewer, openModelViewer } from './support/model-viewer.js';
import { differences, type Picture } from './support/pictures.js';
import { atMost, figure, printTable, type Row } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, workFile } from './support/work.js';

const SIDE = 200;
const [DISTANCE, FOV] = [4.2, 30];
const modes = ['classic', 'path'] as const;

/** Over the ball, short of its antialiased rim. */
function meanError(picture: Picture, reference: Picture): number {
  const radius = (Math.tan(Math.asin(1 / DISTANCE)) / Math.tan((FOV * Math.PI) / 360)) * (SIDE / 2) - 2;
  const fromMiddle = (at: number): number => at + 0.5 - SIDE / 2;
  const gaps = differences(picture, reference).filter(
    (_, pixel) => Math.hypot(fromMiddle(pixel % SIDE), fromMiddle(Math.floor(pixel / SIDE))) < radius,
  );
  return gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
}

async function ours(model: string, map: string, mode: (typeof modes)[number]): Promise<Picture> {
  const description = {
    background: 'black',
    camera: { position: [0, 0, DISTANCE], target: [0, 0, 0], fov: FOV },
    lights: [{ type: 'environment', image: map, rotate: -90 }],
    objects: [{ model }],
  };
  const scene = await meshray.loadScene(workFile('finishes/scene.json', JSON.stringify(description)), {
    root: dirname(map),
  });
  return meshray.render(scene, { width: SIDE, height: SIDE, mode, threads });
}

export async function run(wanted: Wanted): Promise<void> {
  const map = corpusFile('hdr/venice_sunset_1k.hdr');
  const viewer = map && (await openModelViewer(SIDE, SIDE));
  if (!viewer) return;
  const rows = await compare(viewer, map, wanted).finally(viewer.close);
  printTable('Mean error out of 255 beside model-viewer', rows);
}

async function compare(viewer: ModelViewer, map: string, wanted: Wanted): Promise<Row[]> {
  const view = {
    'environment-image': map,
    'camera-orbit': `0deg 90deg ${DISTANCE}m`,
    'min-camera-orbit': 'auto auto 0m',
    'max-camera-orbit': 'auto auto 100m',
    'field-of-view': `${FOV}deg`,
    'tone-mapping': 'neutral',
  };
  const rows: Row[] = [];
  for (const [name, balls] of Object.entries(finishes)) {
    if (!wanted(name)) continue;
    const errors = { classic: 0, path: 0 };
    const costs = { classic: 0, path: 0 };
    for (const [index, { material, bare }] of balls.entries()) {
      const stem = `finishes/${name.replace(' ', '-')}-${index}`;
      const src = workFile(`${stem}.gltf`, ballFile(material));
      const theirs = await viewer.picture({ ...view, src });
      workFile(`${stem}-model-viewer.png`, meshray.toPng(theirs));
      for (const mode of modes) {
        const picture = await ours(src, map, mode);
        workFile(`${stem}-${mode}.png`, meshray.toPng(picture));
        errors[mode] += meanError(picture, theirs) / balls.length;
        if (bare !== material)
          costs[mode] +=
            meanError(await ours(workFile('finishes/bare.gltf', ballFile(bare)), map, mode), theirs) / balls.length;
      }
    }
    const row: Row = { Finish: name };
    for (const mode of modes) {
      row[mode] = figure(errors[mode]);
      row[`${mode}, dropped`] = costs[mode] ? figure(costs[mode]) : undefined;
      row[`${mode}, ratio`] = costs[mode] ? atMost(errors[mode] / costs[mode], 0.5) : undefined;
    }
    rows.push(row);
  }
  return rows;
}
