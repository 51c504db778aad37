import { Command } from 'commander';
import { type TextFormat, textFormats } from '../../backends/text-formats.js';
import {
  type AsciiOptions,
  detectGraphics,
  encodeAscii,
  type Scene,
  saveAscii,
  terminalColor,
} from '../../node/index.js';
import { formatOf, listEndings } from '../../node/picture-formats.js';
import * as flag from '../flags.js';
import { allowsBlank, framesFromFlags, textOptions } from '../options.js';
import { print } from '../outputs.js';
import { startProgress } from '../progress.js';
import { clearStatus, note } from '../report.js';
import { soleInput } from '../text-input.js';
import { runOrWatch } from '../watch.js';

export function asciiCommand(): Command {
  const formats = Object.entries<TextFormat>(textFormats).map(([name, { hint }]) =>
    hint ? `${name} (${hint})` : name,
  );
  const command = new Command('ascii')
    .description('print a picture as text, or save it')
    .argument('[input]', 'a scene file, a model, an example, or -')
    .option('-o, --output <path>', listEndings(formats))
    .addHelpText(
      'after',
      `
Examples:
  meshray ascii part.stl --glyphs blocks
  meshray ascii donut --size 60x30 --ramp ' .:-=+*#%@'
  meshray ascii banana --frames 0-9 -o banana.txt
  meshray ascii donut -o donut.gif
  meshray ascii --text HELLO -o hello.svg`,
    )
    .action(run);
  return flag.addFlags(command, {
    Text: flag.textFlags(),
    Picture: [...flag.pictureFlags(), flag.timeLimitFlag()],
    View: flag.viewFlags(),
    Drawing: flag.drawingFlags(),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), ...flag.inputFlags()],
  });
}

async function run(argument: string | undefined, flags: flag.Flags): Promise<void> {
  const options = textOptions(flags);
  const input = await soleInput(argument, flags);
  const { output = '-' } = flags;
  const isAnimation = formatOf(output, textFormats)?.isAnimation;

  await runOrWatch([input], flags, async ({ open, signal }) => {
    const scene = await open(input);
    const frames = framesFromFlags(scene, flags, isAnimation ? 'all' : 'first');
    const settings = { ...options, frames, signal, allowBlank: allowsBlank(scene, flags), onProgress: startProgress() };
    if (output === '-') return printText(scene, { ...settings, color: terminalColor(flags.color) });
    await saveAscii(scene, output, { ...settings, color: flags.color === 'auto' ? undefined : flags.color });
    note(`Saved ${output}`);
  });
}

async function printText(scene: Scene, options: AsciiOptions): Promise<void> {
  const { columns, rows } = process.stdout;
  // One row is left for the prompt.
  const fit = columns > 0 && rows > 1 ? { columns, rows: rows - 1 } : undefined;
  const graphics = (options.glyphs ?? scene.ascii.glyphs) === 'pixels' ? await detectGraphics() : {};
  for await (const text of encodeAscii(scene, 'ans', { ...options, fit, ...graphics })) {
    clearStatus();
    await print(text);
  }
}
