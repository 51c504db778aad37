import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { vec3 } from 'gl-matrix';
import { ballFile, brushedMetals, finishes } from './finishes/balls.js';
import { type BrushedMetal, shadeBySpec } from './finishes/by-the-spec.js';
import { meshray } from './support/meshray.js';
import { type ModelViewer, openModelViewer } from './support/model-viewer.js';
import { differences, type Picture, readPng } from './support/pictures.js';
import { atMost, figure, printTable, type Row } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, workFile, workPath } from './support/work.js';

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
  const bySpec = Object.entries(brushedMetals).flatMap(([name, metals]) =>
    wanted(name) ? compareWithSpec(name, metals, map) : [],
  );
  printTable("Mean error out of 255 beside the specification's BRDF", bySpec);
}

const stemOf = (finish: string, ball: number): string => `finishes/${finish.replace(' ', '-')}-${ball}`;

/** three.js bends the normal in place of stretching the lobe, so it can't be the judge of anisotropy. */
function compareWithSpec(finish: string, metals: BrushedMetal[], mapFile: string): Row[] {
  const map = meshray.decodeHdr(readFileSync(mapFile));
  const eye: vec3 = [0, 0, DISTANCE];
  const grid = Array.from({ length: 12 }, (_, step) => Math.floor(((step + 0.5) * SIDE) / 12));
  const slope = (at: number): number => (((at + 0.5) * 2) / SIDE - 1) * Math.tan((FOV * Math.PI) / 360);
  const expected = grid.flatMap((y) =>
    grid.flatMap((x) => {
      const direction = vec3.normalize([0, 0, 0], [slope(x), -slope(y), -1]);
      const nearest = -vec3.dot(eye, direction);
      const halfChord = Math.sqrt(1 - DISTANCE ** 2 + nearest ** 2);
      if (!(halfChord > 0.2)) return [];
      const normal = vec3.scaleAndAdd([0, 0, 0], eye, direction, nearest - halfChord);
      return metals.map((metal, ball) => ({
        ball,
        at: (y * SIDE + x) * 4,
        rgb: shadeBySpec(metal, map, normal, eye),
      }));
    }),
  );
  const errorOf = (name: string): number => {
    const pictures = metals.map((_, ball) => readPng(workPath(`${stemOf(finish, ball)}-${name}.png`)));
    const gaps = expected.map(({ ball, at, rgb }) =>
      Math.max(...rgb.map((value, channel) => Math.abs(value - pictures[ball].data[at + channel]))),
    );
    return gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
  };
  const dropped = errorOf('path-dropped');
  return ['model-viewer', ...modes].map((name) => ({
    Finish: finish,
    Picture: name,
    Error: figure(errorOf(name)),
    Dropped: figure(dropped),
    Ratio: name === 'model-viewer' ? figure(errorOf(name) / dropped) : atMost(errorOf(name) / dropped, 0.5),
  }));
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
      const stem = stemOf(name, index);
      const src = workFile(`${stem}.gltf`, ballFile(material));
      const theirs = await viewer.picture({ ...view, src });
      workFile(`${stem}-model-viewer.png`, meshray.toPng(theirs));
      for (const mode of modes) {
        const picture = await ours(src, map, mode);
        workFile(`${stem}-${mode}.png`, meshray.toPng(picture));
        errors[mode] += meanError(picture, theirs) / balls.length;
        if (bare === material) continue;
        const dropped = await ours(workFile('finishes/bare.gltf', ballFile(bare)), map, mode);
        workFile(`${stem}-${mode}-dropped.png`, meshray.toPng(dropped));
        costs[mode] += meanError(dropped, theirs) / balls.length;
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
