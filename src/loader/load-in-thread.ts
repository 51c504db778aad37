import * as z from 'zod/mini';
import { check } from '../check/check.js';
import { count } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import type { Files } from '../formats/files.js';
import { modelChoices } from '../formats/model-options.js';
import { type Limits, limits } from '../limits.js';
import type { Scene } from '../scene/scene.js';
import { abortable, copyBytes, inSlices } from '../slices.js';
import { handOver } from './calls.js';
import { NoThreadError, withThread } from './pool.js';
import type { Loaded, LoadRequest, SentFile } from './protocol.js';
import { readTape } from './read-tape.js';

interface Opened {
  bytes: string | Uint8Array | ArrayBuffer;
  name?: string;
  files: Files;
  /** Whether the bytes are the caller's own. */
  isGiven?: boolean;
}

type Options = LoadRequest['options'] & { signal?: AbortSignal; limits?: Partial<Limits>; onFile?: unknown };

const limitsSchema = z.strictObject(
  Object.fromEntries(Object.entries(limits).map(([name, max]) => [name, z.optional(count(0, max))])),
);

/** `readHere` serves where no thread can be started. */
export async function loadInThread(
  kind: LoadRequest['kind'],
  opening: Opened | Promise<Opened>,
  options: Options,
  readHere: () => Promise<Scene>,
): Promise<Scene> {
  const { signal, format, onFile } = options;
  const lowered = check(limitsSchema, options.limits ?? {}, ['limits']);
  const settings = { kind, options: { ...modelChoices(options), format }, limits: lowered };
  const opened = await abortable(opening, signal);
  const folders: Files[] = [];

  /** Bytes that anyone else has seen must stay as they are, so the thread gets a copy. */
  async function toSent({ name, bytes, files, isGiven }: Opened): Promise<SentFile> {
    const folder = folders.push(files) - 1;
    if (typeof bytes === 'string') return { name, bytes, folder };
    const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
    const isOurs = !isGiven && !onFile && view.byteLength === view.buffer.byteLength;
    const sent = isOurs ? view : new Uint8Array(view.byteLength);
    if (!isOurs) await inSlices(copyBytes(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), sent), signal);
    return { name, bytes: sent, folder };
  }

  try {
    const tape = await withThread(
      async (thread) => {
        const file = await toSent(opened);
        return thread.call('load', handOver({ ...settings, file }, buffersOf(file)));
      },
      signal,
      async ({ folder, reference }) => {
        const file = await toSent(await folders[folder].open(reference));
        return handOver(file, buffersOf(file));
      },
    );
    return await withRigs((await inSlices(readTape(tape), signal)) as Loaded);
  } catch (error) {
    if (!(error instanceof NoThreadError)) throw error;
    if (options.limits === undefined) return abortable(readHere(), signal);
    throw new MeshrayError(`limits: they need a worker thread, and none could start: ${error.message}`);
  }
}

const buffersOf = ({ bytes }: SentFile) => (typeof bytes === 'string' ? [] : [bytes.buffer]);

async function withRigs({ scene, rigs }: Loaded): Promise<Scene> {
  for (const { rig, name, playing } of rigs) {
    (await import('../scene/animation/rig/attach-rig.js')).attachRig(rig, name).playing = playing;
  }
  return scene;
}
