import { dirname } from 'node:path';
import { Command } from 'commander';
import { MeshrayError, warmUp } from '../../node/index.js';
import * as flag from '../flags.js';
import { findInputs, loadInput, loadOptionsOf } from '../input.js';
import { allowsBlank, pictureOptions } from '../options.js';
import { type Job, planJobs, shareOf } from '../outputs.js';
import { startProgress } from '../progress.js';
import { renderJob } from '../render-job.js';
import { note, reportFailure } from '../report.js';
import { type Attempt, runOrWatch } from '../watch.js';

export function renderCommand(): Command {
  const command = new Command('render')
    .description('save pictures: PNG, numbered PNGs or GIF')
    .argument('<input...>', 'scene files, models, folders of models, examples, or -')
    .option('-o, --output <path>', '.png, .gif, a .png name with #### for the frame, a folder, or - (default output/)')
    .addHelpText(
      'after',
      `
Examples:
  meshray render part.stl --size 1920x1080 --background transparent
  meshray render models/ -o thumbnails/ --size 256x256
  meshray render helmet.glb --turntable -o helmet.gif
  meshray render mirror-room --mode path --time-limit 30
  meshray render donut -o 'frames/####.png' --shard 2/8 --resume`,
    )
    .action(run);
  return flag.addFlags(command, {
    Picture: [flag.pixelSize(), ...flag.pictureFlags(), flag.timeLimitFlag()],
    View: flag.viewFlags(),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), ...flag.farmFlags(), ...flag.inputFlags()],
  });
}

async function run(args: string[], flags: flag.Flags): Promise<void> {
  warmUp(flags.threads);
  const options = pictureOptions(flags);
  const inputs = await findInputs(args);
  const jobs = planJobs(inputs, flags);

  async function runJob(job: Job, attempt: Attempt, onProgress: (done: number) => void, textures: string[] = []) {
    const isResumable = job.kind !== 'stdout' && (flags.resume || job.kind === 'numbered' || jobs.length > 1);
    const receipts = isResumable
      ? new (await importReceipts()).Receipts(job.input, { ...options, ...loadOptionsOf(flags) })
      : undefined;
    const scene = await attempt.open(job.input, receipts?.noteFile);
    await renderJob({
      ...job,
      scene,
      // A batch is shared out by file, and not again by frame.
      flags: jobs.length > 1 ? { ...flags, shard: undefined } : flags,
      options: { ...options, signal: attempt.signal, onProgress, allowBlank: allowsBlank(scene, flags) },
      saveOptions: { inputs: [...scene.files, ...textures] },
      receipts,
    }).catch((error) => {
      const isNamed =
        !(error instanceof MeshrayError) || jobs.length === 1 || error.message.startsWith(`${job.input.name}:`);
      throw isNamed ? error : new MeshrayError(`${job.input.name}: ${error.message}`);
    });
  }

  async function runBatch(attempt: Attempt): Promise<void> {
    const share = shareOf(jobs, flags);
    const textures = await picturesReadBy(jobs, flags);
    const showProgress = startProgress();
    let failures = 0;
    for (const [index, job] of share.entries()) {
      await runJob(job, attempt, (done) => showProgress((index + done) / share.length), textures).catch((error) => {
        attempt.signal?.throwIfAborted();
        reportFailure(error);
        failures++;
      });
    }
    if (failures > 0) note(`${failures} of ${share.length} inputs failed.`);
  }

  await runOrWatch(inputs, flags, jobs.length > 1 ? runBatch : (attempt) => runJob(jobs[0], attempt, startProgress()));
}

const importReceipts = () => import('../receipts.js');

/**
 * One input's picture could replace a texture of a later one. Finding those means loading everything twice, so it is
 * done only if the output folder holds pictures from elsewhere.
 */
async function picturesReadBy(jobs: readonly Job[], flags: flag.Flags): Promise<string[]> {
  const { foreignPictures } = await importReceipts();
  if ((await foreignPictures(dirname(jobs[0].path))).length === 0) return [];
  const pictures = new Set<string>();
  for (const { input } of jobs) {
    // A bad input is reported when its turn comes.
    const scene = await loadInput(input, loadOptionsOf(flags)).catch(() => undefined);
    for (const file of scene?.files ?? []) if (/\.png$/i.test(file)) pictures.add(file);
  }
  return [...pictures];
}
