import { fileURLToPath } from 'node:url';
import { secondsOf } from './support/measure.js';
import { type Frame, meshray, type RenderOptions, type Scene } from './support/meshray.js';
import { rmsError } from './support/pictures.js';
import { atMost, duration, figure, percent, printTable, type Row } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { workFile } from './support/work.js';

const inGallery = (file: string): URL => new URL(`../scenes/${file}`, import.meta.url);
const load = (name: string): Promise<Scene> => meshray.loadScene(fileURLToPath(inGallery(`${name}.json`)));

const gallery: Record<string, () => Promise<Scene>> = {
  'cornell-box': () => load('cornell-box'),
  'mirror-room': () => load('mirror-room'),
  'glass-cube': () => load('glass-cube'),
  'glazed-donut': async () => (await import(inGallery('glazed-donut.ts').href)).glazedDonut(),
};

const CONVERGED_SAMPLES = 512;

const brightnessOf = ({ data }: Frame): number => data.reduce((sum, value, at) => (at % 4 < 3 ? sum + value : sum), 0);

async function measure(name: string, scene: Scene): Promise<Row> {
  const { width = 800, height = 600 } = scene.image;
  const side = Number(process.env.BENCH_PATH_SIDE ?? width);
  const size = { width: side, height: Math.round((side * height) / width) };
  async function timed(label: string, options: RenderOptions): Promise<{ frame: Frame; seconds: number }> {
    let frame!: Frame;
    const seconds = await secondsOf(async () => {
      frame = await meshray.render(scene, { ...size, mode: 'path', denoise: false, threads, ...options });
    });
    workFile(`denoise/${name}-${label}.png`, meshray.toPng(frame));
    return { frame, seconds };
  }
  const { frame: converged } = await timed('converged', { samples: CONVERGED_SAMPLES, seed: 1 });
  const few = await timed('16', { samples: 16 });
  const many = await timed('128', { samples: 128 });
  const denoised = await timed('denoised', { samples: 16, denoise: true });
  const describe = ({ frame, seconds }: typeof few): string =>
    `${figure(rmsError(frame, converged))} in ${duration(seconds)}`;
  return {
    Scene: `${name}, ${size.width}×${size.height}`,
    'Raw 16': describe(few),
    'Raw 128': describe(many),
    'Denoised 16': describe(denoised),
    'Error beside raw 128': atMost(rmsError(denoised.frame, converged) / rmsError(many.frame, converged), 1),
    'Change in brightness': percent(brightnessOf(denoised.frame) / brightnessOf(converged) - 1),
  };
}

export async function run(wanted: Wanted): Promise<void> {
  const rows: Row[] = [];
  for (const [name, scene] of Object.entries(gallery)) if (wanted(name)) rows.push(await measure(name, await scene()));
  printTable(`Error out of 255 against ${CONVERGED_SAMPLES} raw samples`, rows);
}
