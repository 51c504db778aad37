import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { Command } from 'commander';
import { type PlayOptions, play, type Scene } from '../../node/index.js';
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

async function run(argument: string | undefined, flags: flag.Flags): Promise<void> {
  if (flags.text !== undefined) flags.turntable = true;
  textOptions({ ...flags, duration: undefined });
  const input = await soleInput(argument, flags);
  if (flags.watch) watchablePath(input);
  await playScene(await openInput(input, loadOptionsOf(flags)), flags, {
    name: stemOf(input),
    isPiped: argument === '-',
    reload: (onFile) => loadInput(input, { ...loadOptionsOf(flags), onFile }),
  });
}

/** `isPiped` says that standard input held a file. `reload` is for --watch. */
export async function playScene(
  scene: Scene,
  { duration, ...flags }: flag.Flags,
  { name, isPiped, reload }: Pick<PlayOptions, 'name' | 'reload'> & { isPiped: boolean },
): Promise<void> {
  const options = textOptions(flags);
  const keyboard = isPiped ? openKeyboard() : undefined;
  await play(scene, {
    ...options,
    input: keyboard,
    name,
    color: flags.color,
    inline: flags.inline,
    duration,
    frames: typeof flags.frames === 'object' ? framesFromFlags(scene, flags, 'all') : undefined,
    reload: flags.watch ? reload : undefined,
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
