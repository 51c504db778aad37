import { Command, Option } from 'commander';
import { type Difference, diff, MeshrayError, type PlayOptions, type Scene, warmUp } from '../../node/index.js';
import { parseNumber, parseSize } from '../flag-values.js';
import * as flag from '../flags.js';
import { findInput, type Input, loadInput, loadOptionsOf, openInput, showWarnings, stemOf } from '../input.js';
import { toJson } from '../json.js';
import { pictureOptions } from '../options.js';
import { print } from '../outputs.js';
import { note } from '../report.js';
import { runOrWatch, watchablePath } from '../watch.js';
import { forTerminal, planPicture, withGlyphs } from './diff/picture.js';
import { summarize } from './diff/summary.js';

interface DiffFlags extends flag.Flags {
  tolerance?: number;
  exitCode?: boolean;
  play?: boolean;
}

/** The other flags of an input choose its look, which a difference doesn't show. */
const inputFlagNames = ['smooth', 'clip', 'entry', 'root', 'quiet'];

export function diffCommand(): Command {
  const command = new Command('diff')
    .description('show what changed between two models: added surface green, removed red')
    .argument('<old>', 'a model or a scene file, - or /dev/null')
    .argument('<new>', 'likewise, in any format')
    .option('-o, --output <path>', 'save the picture, as render or ascii would (default: print it in the terminal)')
    .addOption(new Option('--play', 'orbit round it in the terminal').conflicts(['output', 'json']))
    .option('--tolerance <distance>', 'the most that counts as no change (default: fitted to the models)', parseNumber)
    .option('--exit-code', 'exit with 1 if they differ, 0 if not, and 2 on failure')
    .option('--json', 'print the figures as JSON, and no picture unless -o is given')
    .addHelpText(
      'after',
      `
Examples:
  meshray diff old.stl new.stl
  meshray diff part.step part.stl -o diff.png --size 1600x1200
  meshray diff old.3mf new.3mf --play
  git difftool -y -x 'meshray diff' -- '*.stl'`,
    )
    .action(run);
  const size = new Option('--size <WxH>', 'pixels in a picture file; otherwise columns and rows').argParser(parseSize);
  return flag.addFlags(command, {
    Picture: [size, ...flag.pictureFlags(), flag.timeLimitFlag()],
    Files: flag.fileFlags(),
    View: flag.viewFlags(),
    Drawing: flag.drawingFlags(),
    Text: flag.textFlags().filter((option) => option.name() !== 'size'),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), ...flag.inputFlags().filter((option) => inputFlagNames.includes(option.name()))],
  });
}

async function run(before: string, after: string, given: DiffFlags): Promise<void> {
  const { tolerance, exitCode, play, material, ...flags } = given;
  warmUp(flags.threads);
  if (material) pictureOptions({ material });
  if (before === '-' && after === '-') throw new MeshrayError('only one of the two can come on standard input.');
  const versions = [await findVersion(before), await findVersion(after)];
  const inputs = versions.filter((input) => input !== null);
  if (inputs.length === 0) throw new MeshrayError('neither version exists, so there is nothing to compare.');
  const name = `${stemOf(inputs[inputs.length - 1])}-diff`;

  async function compare(open: (input: Input) => Promise<Scene>, signal?: AbortSignal): Promise<Difference> {
    const [old, now] = [versions[0] && (await open(versions[0])), versions[1] && (await open(versions[1]))];
    const difference = await diff(old, now, { tolerance, up: flags.up, threads: flags.threads, signal });
    // On every part, it would hide the changes.
    if (material) difference.scene.materials.unchanged = material;
    return difference;
  }

  async function report(difference: Difference): Promise<void> {
    const { scene, ...figures } = difference;
    const text = flags.json
      ? toJson({ ...figures, files: scene.files, warnings: scene.warnings })
      : summarize(difference);
    if (flags.output === '-') for (const line of text.trimEnd().split('\n')) note(line);
    else await print(text);
    if (exitCode) process.exitCode = Number(difference.changed);
  }

  if (flags.output === undefined && (flags.format ?? flags.quality ?? flags.passes)) {
    throw new MeshrayError('--format, --quality and --passes are for a picture file. Add -o diff.png');
  }
  if (play) {
    if (flags.watch) inputs.forEach(watchablePath);
    const options = loadOptionsOf(flags);
    let difference = await compare((input) => openInput(input, options));
    showWarnings(difference.scene);
    const reload: PlayOptions['reload'] = async (onFile) => {
      difference = await compare((input) => loadInput(input, { ...options, onFile }));
      return forTerminal(difference.scene, flags);
    };
    const { playScene } = await import('./play.js');
    const isPiped = before === '-' || after === '-';
    await playScene(forTerminal(difference.scene, flags), withGlyphs(flags), { name, isPiped, reload });
    return report(difference);
  }

  const show = planPicture({ name }, flags);
  await runOrWatch(inputs, flags, async ({ open, signal }) => {
    const difference = await compare(open, signal);
    showWarnings(difference.scene);
    await show(difference.scene, signal);
    await report(difference);
  });
}

/** Git gives /dev/null for the missing side of a file that was added or deleted, on Windows too. */
async function findVersion(argument: string): Promise<Input | null> {
  return argument === '/dev/null' || /^nul$/i.test(argument) ? null : findInput(argument);
}
