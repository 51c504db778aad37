import { extname } from 'node:path';
import { Command } from 'commander';
import { encodeAscii, type Scene, saveAscii, terminalColor, terminalGraphics } from '../../node/index.js';
import * as flag from '../flags.js';
import { findInput } from '../input.js';
import { allowsBlank, selectFrames, textOptions } from '../options.js';
import { print } from '../outputs.js';
import { startProgress } from '../progress.js';
import { clearStatus, note } from '../report.js';
import { runOrWatch } from '../watch.js';

export function asciiCommand(): Command {
  const command = new Command('ascii')
    .description('print a picture as text, or save it')
    .argument('<input>', 'a scene file, a model, an example, or -')
    .option('-o, --output <path>', '.txt, .ans (with colour), .cast (asciinema) or .gif')
    .addHelpText(
      'after',
      `
Examples:
  meshray ascii part.stl --glyphs blocks
  meshray ascii donut --size 60x30 --ramp ' .:-=+*#%@'
  meshray ascii banana --frames 0-9 -o banana.txt
  meshray ascii donut -o donut.gif`,
    )
    .action(run);
  return flag.addFlags(command, {
    Text: [flag.cellSize(), ...flag.textFlags()],
    Picture: [...flag.pictureFlags(), flag.timeLimitFlag()],
    View: flag.viewFlags(),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), ...flag.inputFlags()],
  });
}

async function run(argument: string, flags: flag.Flags): Promise<void> {
  const options = textOptions(flags);
  const input = await findInput(argument);
  const { output = '-' } = flags;

  async function printScene(scene: Scene, signal?: AbortSignal): Promise<void> {
    const { stdout } = process;
    const color = terminalColor(flags.color, stdout);
    // One row is left for the prompt.
    const fit = stdout.columns > 0 && stdout.rows > 1 ? { columns: stdout.columns, rows: stdout.rows - 1 } : undefined;
    const frames = selectFrames(scene, flags, 'first');
    const settings = {
      ...options,
      color,
      fit,
      graphics: terminalGraphics(stdout),
      frames,
      signal,
      allowBlank: allowsBlank(scene, flags),
    };
    for await (const text of encodeAscii(scene, color === 'never' ? 'txt' : 'ans', {
      ...settings,
      onProgress: startProgress(),
    })) {
      clearStatus();
      await print(text);
    }
  }

  async function saveScene(scene: Scene, signal?: AbortSignal): Promise<void> {
    const frames = selectFrames(scene, flags, /^\.(gif|cast)$/i.test(extname(output)) ? 'all' : 'first');
    const color = flags.color === 'auto' ? undefined : flags.color;
    await saveAscii(scene, output, {
      ...options,
      color,
      frames,
      signal,
      allowBlank: allowsBlank(scene, flags),
      onProgress: startProgress(),
    });
    note(`Saved ${output}`);
  }

  await runOrWatch([input], flags, async ({ open, signal }) =>
    (output === '-' ? printScene : saveScene)(await open(input), signal),
  );
}
