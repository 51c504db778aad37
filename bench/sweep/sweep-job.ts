// Does one job through the library, and prints its seconds: `sweep-job.mjs FILE_JOB_JSON` or `sweep-job.mjs CASE SIZE`.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { secondsOf } from '../support/measure.js';
import { meshray } from '../support/meshray.js';
import { threads } from '../support/suite.js';
import type { FileJob } from './case.js';
import { libraryCases } from './library-cases.js';

async function doFileJob({ verb, input, output = '', allFrames, image }: FileJob): Promise<unknown> {
  if (statSync(input).isDirectory()) {
    for (const name of readdirSync(input)) {
      await doFileJob({ verb, image, input: join(input, name), output: join(output, `${name}.png`) });
    }
    return;
  }
  if (/[\\/]$/.test(output)) {
    const archive = readFileSync(input);
    for (const entry of meshray.listModels(archive)) {
      await savePicture(await meshray.loadModel(archive, { entry }), join(output, `${entry}.png`), image);
    }
    return;
  }
  const scene = await (meshray.isModelName(input) ? meshray.loadModel(input) : meshray.loadScene(input));
  const frames = allFrames ? [...Array(meshray.timeline(scene, {}).frames).keys()] : undefined;
  if (verb === 'info') return meshray.describeScene(scene);
  if (verb === 'ascii') return meshray.saveAscii(scene, output, { threads, frames });
  if (/#|\.gif$/.test(output)) return meshray.saveAnimation(scene, output, { threads });
  return savePicture(scene, output, image);
}

async function savePicture(scene: Parameters<typeof meshray.render>[0], path: string, image: FileJob['image']) {
  await meshray.saveFile(path, meshray.toPng(await meshray.render(scene, { threads, ...image })));
}

const [what, size] = process.argv.slice(2);
const job = size ? await libraryCases[what].prepare(Number(size)) : () => doFileJob(JSON.parse(what));
console.log(await secondsOf(job));
