// The whole of a loader thread.

import { setCodecReader, setOcctStarter } from '../formats/codecs.js';
import type { Files, OpenFile } from '../formats/files.js';
import { modelFrom, sceneFrom } from '../formats/load.js';
import { decodeReduced } from '../formats/reduce-image.js';
import { lowerLimits } from '../limits.js';
import { animatorsOf } from '../scene/animation/drivers.js';
import type { RigAnimator } from '../scene/animation/rig/rig-animator.js';
import type { Scene } from '../scene/scene.js';
import { Calls, handOver, type Message, type Post } from './calls.js';
import { checkSettings } from './check-settings.js';
import type { Loaded, OcctLocation, SentFile, Services, Tasks } from './protocol.js';
import { writeTape } from './write-tape.js';

export interface ThreadSetup {
  post: Post;
  /** Works out ahead what rendering would otherwise hold the calling thread for. */
  prepare(scene: Scene): void;
  startOcct(location: OcctLocation, settings: object): Promise<unknown>;
}

/** Gives the handler for the thread's messages. */
export function serveLoads({ post, prepare, startOcct }: ThreadSetup): (message: Message) => void {
  const caller: Calls<Services, Tasks> = new Calls<Services, Tasks>(post, {
    greet() {},
    async load({ kind, file, options, limits }) {
      lowerLimits(limits);
      const scene = await (kind === 'model' ? modelFrom : sceneFrom)(toOpenFile(file), options);
      checkSettings(scene, file.name ?? kind, limits.frames !== undefined);
      prepare(scene);
      const rigs = (animatorsOf(scene.objects) as RigAnimator[]).map(({ rig, name, playing }) => ({
        rig,
        name,
        playing,
      }));
      const tape = writeTape({ scene, rigs } satisfies Loaded);
      return handOver(tape, [tape.code.buffer, ...tape.buffers]);
    },
    async decode({ texture, reduction }) {
      lowerLimits({});
      const result = await decodeReduced(texture, reduction);
      return handOver(result, result.image ? [result.image.data.buffer] : []);
    },
  });

  function toOpenFile({ folder, ...file }: SentFile): OpenFile {
    const files: Files = { open: async (reference) => toOpenFile(await caller.call('open', { folder, reference })) };
    return { ...file, files } as OpenFile;
  }

  /** Stands in for occt-import-js where only the calling thread has it. */
  function remoteOcct({ print }: { print(line: string): void }) {
    const readerOf = (reader: string) => async (bytes: Uint8Array, options: object) => {
      const { model, lines } = await caller.call('runOcct', { reader, bytes, options });
      for (const line of lines) print(line);
      return model;
    };
    return { ReadStepFile: readerOf('ReadStepFile'), ReadIgesFile: readerOf('ReadIgesFile') };
  }

  setCodecReader((codec) => caller.call('readCodec', codec));
  setOcctStarter(async (settings) => {
    const location = await caller.call('locateOcct', undefined);
    return location ? startOcct(location, settings) : remoteOcct(settings as { print(line: string): void });
  });
  return (message) => void caller.receive(message);
}
