import { Command } from 'commander';
import { MeshrayError, warmUp } from '../../node/index.js';
import { pictureFormats } from '../../node/picture-formats.js';
import { findInputs } from '../batch.js';
import { readEnvironment } from '../environment.js';
import * as flag from '../flags.js';
import { fullNameOf, loadInput, loadOptionsOf, showWarnings } from '../input.js';
import { allowsBlank, pictureOptions } from '../options.js';
import { type Output, planOutputs, shareOf } from '../outputs.js';
import { startProgress } from '../progress.js';
import { readAhead } from '../read-ahead.js';
import { renderOutput } from '../render-output.js';
import { note, reportFailure } from '../report.js';
import { textInputs } from '../text-input.js';
import { withTimeout } from '../timeout.js';
import { type Attempt, runOrWatch } from '../watch.js';

export function renderCommand(): Command {
  const endings = `.${Object.keys(pictureFormats).join(', .')}`;
  const command = new Command('render')
    .description('save pictures: PNG, JPEG, WebP, EXR, GIF, APNG or video')
    .argument('[input...]', 'scene files, models, archives, folders of models, examples, or -')
    .option('-o, --output <path>', `${endings}, a name with #### for the frame, a folder, or - (default output/)`)
    .option('-r, --recursive', "take a folder's whole tree, and mirror it in the output")
    .addHelpText(
      'after',
      `
Examples:
  meshray render part.stl --size 1920x1080 --background transparent
  meshray render models/ --recursive -o thumbnails/ --size 256x256
  meshray render helmet.glb --turntable --duration 6 -o helmet.mp4
  meshray render part.stl --material gold --environment sky.exr -o part.jpg
  meshray render part.stl --passes depth,normal,id
  meshray render mirror-room --mode path --time-limit 30
  meshray render donut -o 'frames/####.png' --shard 2/8 --resume`,
    )
    .action(run);
  return flag.addFlags(command, {
    Picture: [flag.pixelSize(), ...flag.pictureFlags(), flag.timeLimitFlag()],
    Files: flag.fileFlags(),
    View: flag.viewFlags(),
    Drawing: flag.drawingFlags(),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), flag.timeoutFlag(), ...flag.farmFlags(), ...flag.inputFlags()],
  });
}

async function run(args: string[], flags: flag.Flags): Promise<void> {
  warmUp(flags.threads);
  const options = pictureOptions(flags);
  const inputs = [...textInputs(flags, args), ...(await findInputs(args, flags))];
  const outputs = planOutputs(inputs, flags);

  async function load(output: Output, open: Attempt['open'], signal?: AbortSignal) {
    const isResumable =
      output.destination !== 'stdout' && (flags.resume || output.destination === 'numbered' || outputs.length > 1);
    const receipts = isResumable
      ? new (await import('../receipts.js')).Receipts(output.input, { ...options, ...loadOptionsOf(flags) })
      : undefined;
    return { receipts, scene: await open(output.input, { onFile: receipts?.noteFile, signal }) };
  }

  const runOne: typeof renderInput = (output, attempt, ...rest) =>
    withTimeout(output.input, flags, attempt.signal, (signal) => renderInput(output, { ...attempt, signal }, ...rest));

  async function renderInput(
    output: Output,
    attempt: Attempt,
    onProgress: (done: number) => void,
    textures: string[] = [],
    loading?: ReturnType<typeof load>,
  ) {
    const { scene, receipts } = await (loading ?? load(output, attempt.open, attempt.signal));
    showWarnings(scene);
    await renderOutput({
      ...output,
      scene,
      // A batch is shared out by file, and not again by frame.
      flags: outputs.length > 1 ? { ...flags, shard: undefined } : flags,
      options: { ...options, signal: attempt.signal, onProgress, allowBlank: allowsBlank(scene, flags) },
      saveOptions: { inputs: [...scene.files, ...textures] },
      receipts,
    }).catch((error) => {
      const name = fullNameOf(output.input);
      const isNamed = !(error instanceof MeshrayError) || outputs.length === 1 || error.message.startsWith(`${name}:`);
      throw isNamed ? error : new MeshrayError(`${name}: ${error.message}`);
    });
    showWarnings(scene);
  }

  async function runBatch(attempt: Attempt): Promise<void> {
    // A bad map is one error, and not one for each input.
    if (flags.environment !== undefined && !flags.watch) await readEnvironment(flags.environment);
    const share = shareOf(outputs, flags);
    const textures = await (await import('../textures-at-risk.js')).texturesAtRisk(share, inputs, flags);
    const showProgress = startProgress();
    const openQuietly: Attempt['open'] = (input, own) => loadInput(input, { ...loadOptionsOf(flags), ...own });
    const loadedAhead = readAhead(share, flags, (output, signal) => load(output, openQuietly, signal));
    let failures = 0;
    for (const [index, output] of share.entries()) {
      const onProgress = (done: number) => showProgress((index + done) / share.length);
      await runOne(output, attempt, onProgress, textures, loadedAhead(index)).catch((error) => {
        attempt.signal?.throwIfAborted();
        reportFailure(error);
        failures++;
      });
    }
    if (failures > 0) note(`${failures} of ${share.length} inputs failed.`);
  }

  const runAlone = (attempt: Attempt) => runOne(outputs[0], attempt, startProgress());
  await runOrWatch(inputs, flags, outputs.length > 1 ? runBatch : runAlone);
}
