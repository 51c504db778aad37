import { relative } from 'node:path';
import { igesSquares, stepCylinders } from '../../test/formats/cad-files.js';
import { usda } from '../../test/formats/loader-files.js';
import { type FormatName, loaderFormats, lumpyRing, modelFormats, ringFile } from '../support/inputs.js';
import { meshray } from '../support/meshray.js';
import { binaryStl, zip } from '../support/model-files.js';
import { seededRandom } from '../support/random.js';
import { keptFile, workFile, workPath } from '../support/work.js';
import type { FileCase, FileJob } from './case.js';

/** Where the pixels aren't what grows, few of them keep the feature's own cost in view. */
const thumbnail = { width: 160, height: 120 };

const ring = { shape: 'torus', transform: [{ rotate: 50, axis: 'x' }] };
const spinning = { shape: 'torus', transform: [{ rotate: { start: 0, end: 360 }, axis: [1, 0, 1] }] };
const floor = { shape: 'plane', size: 5, material: 'checker', transform: [{ translate: [0, -1.4, 0] }] };

function sceneJob(scene: object, job: Partial<FileJob> = {}): FileJob {
  return {
    verb: 'render',
    input: workFile('sweep/scene.json', JSON.stringify({ image: thumbnail, ...scene })),
    output: 'picture.png',
    ...job,
  };
}

function imageOf(pixels: number): { width: number; height: number } {
  const height = Math.round(Math.sqrt(pixels * 0.75));
  return { width: Math.round(pixels / height), height };
}

const byPixels = (size: number, scene: object): FileCase => ({
  size,
  unit: 'pixels',
  prepare: (pixels) => sceneJob({ ...scene, image: imageOf(pixels) }),
});

const byFrames = (size: number, job: Partial<FileJob>): FileCase => ({
  size,
  unit: 'frames',
  isStreamed: true,
  prepare: (frames) =>
    sceneJob({ objects: [spinning], animation: { frames }, render: { samples: 1, occlusion: false } }, job),
});

const byTriangles = (
  size: number,
  verb: FileJob['verb'],
  file: (size: number) => string | Promise<string>,
): FileCase => ({
  size,
  unit: 'triangles',
  prepare: async (triangles) => ({
    verb,
    input: await file(triangles),
    ...(verb === 'render' && { output: 'picture.png', image: thumbnail }),
  }),
});

const byCadParts = (size: number, ending: string, write: (options: { count: number }) => string): FileCase => ({
  ...byTriangles(size, 'render', (count) => keptFile(`sweep/parts-${count}.${ending}`, () => write({ count }))),
  unit: 'parts',
});

const smallModel = (index: number): Uint8Array => binaryStl(lumpyRing(1000 + (index % 20) * 100));

const glyphStyle = (glyphs: string): FileCase => ({
  size: 80 * 24,
  unit: 'cells, 30 frames',
  prepare(cells) {
    const rows = Math.round(Math.sqrt(cells * 0.3));
    const ascii = { glyphs, columns: Math.round(cells / rows), rows };
    return sceneJob({ objects: [spinning], animation: { frames: 30 }, ascii }, { verb: 'ascii', output: 'text.cast' });
  },
});

/** Slivers between random points of a cube, whose boxes all overlap. */
function slivers(count: number): Uint8Array {
  const random = seededRandom();
  const vertices = Array.from({ length: count }, () => {
    const [from, to] = [0, 1].map(() => [random(), random(), random()]);
    return [from, to, to.map((value) => value + (random() - 0.5) * 0.002)];
  }).flat();
  return binaryStl(new meshray.Mesh({ vertices, triangles: vertices.map((_, index) => index) }));
}

/** A leaning rod whose every triangle runs its whole length, as CAD programs export one. */
function rod(count: number): Uint8Array {
  const point = (u: number, v: number) => [Math.cos(2 * Math.PI * u), 10 * v, -Math.sin(2 * Math.PI * u)];
  return binaryStl(meshray.parametricSurface(point, { uSegments: count / 2, vSegments: 1 }).rotate(55, [1, 0, 1]));
}

function usdCopies(count: number): string {
  const copy = (index: number) => `def "copy${index}" (references = </kind>) {
  double3 xformOp:translate = (${3 * (index % 100)}, 0, ${3 * Math.floor(index / 100)})
  uniform token[] xformOpOrder = ["xformOp:translate"]\n}\n`;
  return usda(
    `class "kind" { def Cube "cube" {} }\n${Array.from({ length: count }, (_, index) => copy(index)).join('')}`,
  );
}

function texturedScene(texels: number): FileJob {
  const { width, height } = imageOf(texels);
  const random = seededRandom();
  const shade = (at: number): number => (at % 4 === 3 ? 255 : 100 + 90 * Math.sin(at / 97) + 20 * random());
  const image = keptFile(`sweep/texture-${texels}.png`, () =>
    meshray.toPng({ width, height, data: new Uint8Array(width * height * 4).map((_, at) => shade(at)) }),
  );
  return sceneJob({ objects: [{ ...ring, material: { texture: { image: relative(workPath('sweep'), image) } } }] });
}

function scattered(count: number, object: (index: number) => object): object[] {
  const random = seededRandom();
  const coordinate = (): number => Math.round(random() * Math.cbrt(count) * 400) / 100;
  return Array.from({ length: count }, (_, index) => ({
    ...object(index),
    transform: [{ rotate: index % 360, axis: 'x' }, { translate: [coordinate(), coordinate(), coordinate()] }],
  }));
}

function lamps(count: number): object[] {
  return Array.from({ length: count }, (_, index) => ({
    type: 'point',
    position: [5 * Math.sin(index), 5, 5 * Math.cos(index)],
    intensity: 60 / count,
  }));
}

export const fileCases: Record<string, FileCase> = {
  ...Object.fromEntries(
    (Object.keys(modelFormats) as FormatName[]).map((format) => [
      `reader: ${format}`,
      byTriangles(100_000, 'render', (triangles) => ringFile(format, triangles)),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(loaderFormats).map(([format, { ending, write }]) => [
      `reader: ${format}`,
      byTriangles(50_000, 'render', (count) => keptFile(`rings/${count}-${ending}`, () => write(lumpyRing(count)))),
    ]),
  ),
  'reader: USD prims': {
    ...byTriangles(1000, 'render', (count) => keptFile(`sweep/prims-${count}.usda`, () => usdCopies(count))),
    unit: 'references',
  },
  'reader: STEP': byCadParts(30, 'step', stepCylinders),
  'reader: IGES': byCadParts(300, 'igs', igesSquares),
  info: byTriangles(100_000, 'info', (triangles) => ringFile('binary STL', triangles)),
  'thin triangles: a rod': byTriangles(400, 'render', (count) => keptFile(`sweep/rod-${count}.stl`, () => rod(count))),
  'thin triangles: slivers': byTriangles(200, 'render', (count) =>
    keptFile(`sweep/slivers-${count}.stl`, () => slivers(count)),
  ),
  textures: { size: 1_600_000, unit: 'texels', prepare: texturedScene },
  instances: {
    size: 10_000,
    unit: 'instances',
    prepare: (count) => sceneJob({ objects: scattered(count, () => ({ shape: 'torus' })) }),
  },
  'distinct meshes and materials': {
    size: 2000,
    unit: 'boxes',
    prepare(count) {
      const box = (index: number) => ({ shape: 'box', size: 1 + index / count, material: [index / count, 0.5, 0.2] });
      return sceneJob({ objects: scattered(count, box) });
    },
  },
  lights: { size: 10, unit: 'lights', prepare: (count) => sceneJob({ objects: [ring, floor], lights: lamps(count) }) },
  'default look': byPixels(100_000, { objects: [ring], render: { ground: true } }),
  glass: byPixels(50_000, { objects: [{ ...ring, material: 'glass' }, floor] }),
  'soft shadows': byPixels(50_000, { objects: [ring, floor], lights: [{ ...lamps(1)[0], size: 3 }] }),
  'path mode': byPixels(5000, { objects: [ring, floor], render: { mode: 'path' } }),
  ...Object.fromEntries(['ramp', 'shape', 'blocks', 'braille'].map((name) => [`glyphs: ${name}`, glyphStyle(name)])),
  'encoder: one PNG': byPixels(800_000, { objects: [ring], render: { mode: 'normals', samples: 1 } }),
  'encoder: numbered PNGs': byFrames(30, { output: '####.png' }),
  'encoder: GIF': byFrames(100, { output: 'pictures.gif' }),
  'encoder: txt': byFrames(100, { verb: 'ascii', output: 'text.txt', allFrames: true }),
  'encoder: ans': byFrames(100, { verb: 'ascii', output: 'text.ans', allFrames: true }),
  'encoder: cast': byFrames(100, { verb: 'ascii', output: 'text.cast' }),
  'encoder: text GIF': byFrames(20, { verb: 'ascii', output: 'text.gif' }),
  batch: {
    size: 20,
    unit: 'small models',
    isStreamed: true,
    prepare(count) {
      for (let index = 0; index < count; index++) {
        keptFile(`sweep/batch-${count}/${index}.stl`, () => smallModel(index));
      }
      return { verb: 'render', input: workPath(`sweep/batch-${count}`), output: 'pictures/', image: thumbnail };
    },
  },
  'batch: one archive': {
    size: 20,
    unit: 'small models',
    prepare(count) {
      const models = () => Array.from({ length: count }, (_, index) => [`${index}.stl`, smallModel(index)]);
      const input = keptFile(`sweep/batch-${count}.zip`, () => zip(Object.fromEntries(models())));
      return { verb: 'render', input, output: 'pictures/', image: thumbnail };
    },
  },
};
