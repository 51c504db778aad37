import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { MeshrayError } from '../node/index.js';
import type { Flags } from './flags.js';
import { findInput, type Input } from './input.js';
import { kindOf } from './kind-of.js';

/** The scene that --text stands for, as if it had come on standard input. */
export function textInputs({ text, font }: Flags, args: readonly string[]): Input[] {
  if (text === undefined) {
    if (font !== undefined) throw new MeshrayError('--font is the font of --text. Add --text WORDS.');
    if (args.length === 0)
      throw new MeshrayError('give an input: a scene file, a model, an example, - or --text WORDS.');
    return [];
  }
  if (args.length > 0) {
    throw new MeshrayError(
      `--text takes the place of an input, but ${args[0]} was given too. Put the words in quotes.`,
    );
  }
  const path = font === undefined ? undefined : kindOf(font) ? realpathSync(font) : resolve(font);
  const words = { shape: 'text', text: text.replaceAll('\\n', '\n'), font: path, depth: 0.2, bevel: 0.015 };
  const scene = {
    camera: { azimuth: 10, elevation: 6, fov: 15 },
    objects: [{ ...words, material: '#ffd54a', parts: { sides: '#c2410c' } }],
  };
  return [{ name: 'text', bytes: Buffer.from(JSON.stringify(scene)), root: path && dirname(path) }];
}

/** The input of a command that takes one. */
export async function soleInput(argument: string | undefined, flags: Flags): Promise<Input> {
  return textInputs(flags, argument === undefined ? [] : [argument])[0] ?? findInput(argument as string);
}
