import * as z from 'zod/mini';
import { renderAscii } from '../../backends/ascii.js';
import type { AsciiOptions, ColorDepth } from '../../backends/ascii-options.js';
import type { FrameSelection } from '../../backends/sequence.js';
import { check } from '../../check/check.js';
import { between } from '../../check/numbers.js';
import type { Mesh } from '../../mesh/mesh.js';
import { keepWarm } from '../../render/render.js';
import { asScene } from '../../scene/as-scene.js';
import { checkOptionKeys, playKeys } from '../../scene/option-keys.js';
import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import { flag } from '../../scene/schema/values.js';
import { terminalColor, terminalGraphics } from '../terminal-color.js';
import { Player } from './player.js';
import type { PlaybackOptions } from './programme.js';
import type { Display, Keyboard } from './terminal.js';

export interface PlayOptions extends Omit<AsciiOptions, 'color'>, FrameSelection, PlaybackOptions {
  /** Default `auto`: as many colours as the terminal shows. */
  color?: ColorDepth | 'auto';
  /** Default `process.stdin`. */
  input?: Keyboard;
  /** Default `process.stdout`. */
  output?: Display;
}

/** A timer can't wait any longer. */
const durationSchema = z.optional(between(0, 2_000_000));

/**
 * Plays a scene in the terminal, and resolves when the user quits or an `inline` animation ends. Where the output isn't a terminal, it prints one frame.
 *
 * @example
 * const scene = new Scene().add(banana(), { name: 'fruit' });
 * await play(scene, {
 *   onFrame: ({ time }) => {
 *     scene.get('fruit').transform = [{ rotate: 90 * time, axis: 'y' }];
 *   },
 * });
 */
export async function play(subject: Scene | Mesh, options: PlayOptions = {}): Promise<void> {
  checkOptionKeys(options, playKeys);
  const {
    input = process.stdin,
    output = process.stdout,
    onFrame,
    duration,
    reload,
    name,
    inline,
    ...picture
  } = options;
  const { signal } = options;
  check(durationSchema, duration, ['duration']);
  check(z.optional(flag), inline, ['inline']);
  signal?.throwIfAborted();
  const scene = asScene(subject);
  const resolved = {
    ...picture,
    color: terminalColor(options.color, output),
    graphics: options.graphics ?? terminalGraphics(output),
  };
  if (output.isTTY && process.env.TERM !== 'dumb') {
    await new Player(scene, resolved, { onFrame, duration, reload, name, inline }, input, output)
      .run()
      .finally(keepWarm());
    signal?.throwIfAborted();
    return;
  }
  const frame = options.frames?.[0] ?? options.frame ?? 0;
  await runScript(scene, options, frame);
  await print(output, `${await renderAscii(scene, { ...resolved, frame })}\n`);
}

/** A reader that has seen enough and closed the pipe, as `head` does, is no failure. */
function print(output: Display, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const onError = (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? resolve() : reject(error));
    output.once('error', onError);
    output.write(text, (error) => {
      if (error) return;
      output.off('error', onError);
      resolve();
    });
  });
}
