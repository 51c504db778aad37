import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { Command } from 'commander';
import { play } from '../../node/index.js';
import * as flag from '../flags.js';
import { loadInput, loadOptionsOf, openInput, stemOf } from '../input.js';
import { framesFromFlags, textOptions } from '../options.js';
import { soleInput } from '../text-input.js';
import { watchablePath } from '../watch.js';

export function playCommand(): Command {
  const command = new Command('play')
    .description('show a live, interactive animation in the terminal')
    .argument('[input]', 'a scene file, a model, an example, or -')
    .addHelpText(
      'after',
      `
Drag, arrows or hjkl orbit; the wheel or + and - zoom; space pauses; ? lists
every key; q quits.

Examples:
  meshray play donut
  meshray play --text HELLO
  meshray play helmet.glb --turntable --glyphs blocks
  meshray play my-scene.json --watch
  meshray play logo.glb --turntable --inline --size 60x16`,
    )
    .action(run);
  return flag.addFlags(command, {
    Text: [...flag.textFlags(), flag.inlineFlag()],
    Picture: flag.pictureFlags(),
    View: flag.viewFlags(),
    Drawing: flag.drawingFlags(),
    Animation: flag.animationFlags(),
    Running: [...flag.runFlags(), ...flag.inputFlags()],
  });
}

async function run(argument: string | undefined, { duration, ...flags }: flag.Flags): Promise<void> {
  if (flags.text !== undefined) flags.turntable = true;
  const options = textOptions(flags);
  const input = await soleInput(argument, flags);
  if (flags.watch) watchablePath(input);
  const scene = await openInput(input, loadOptionsOf(flags));
  const keyboard = argument === '-' ? openKeyboard() : undefined;
  await play(scene, {
    ...options,
    input: keyboard,
    name: stemOf(input),
    color: flags.color,
    inline: flags.inline,
    duration,
    frames: typeof flags.frames === 'object' ? framesFromFlags(scene, flags, 'all') : undefined,
    reload: flags.watch ? (onFile) => loadInput(input, { ...loadOptionsOf(flags), onFile }) : undefined,
  }).finally(() => keyboard?.destroy());
}

/** When the scene came on standard input, keys have to be read from the terminal itself, if there is one. */
function openKeyboard(): ReadStream | undefined {
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'));
  } catch {
    return undefined;
  }
}
