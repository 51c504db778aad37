// A load with a signal or limits runs in a thread of its own. There any reader or decoder can be stopped mid-call, and
// no reader has to know of either.
import { expected, SceneError } from '../check/check.js';
import { modelFrom as readModelHere, sceneFrom as readSceneHere } from '../formats/load.js';
import type { Limits } from '../limits.js';

export interface LoadBounds {
  /** Stops the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Lowers any of `limits`, for this load only. */
  limits?: Partial<Limits>;
}

/** Refuses what is no signal, or one that has already aborted, before anything is opened. */
export function checkSignal({ signal }: LoadBounds): void {
  if (signal === undefined) return;
  if (typeof signal?.throwIfAborted !== 'function')
    throw new SceneError(['signal'], expected('an AbortSignal', signal));
  signal.throwIfAborted();
}

const isBounded = ({ signal, limits }: LoadBounds) => signal !== undefined || limits !== undefined;

type ModelParameters = Parameters<typeof readModelHere>;
type SceneParameters = Parameters<typeof readSceneHere>;

export async function modelFrom(
  opening: ModelParameters[0] | Promise<ModelParameters[0]>,
  options: ModelParameters[1] & LoadBounds,
) {
  const readHere = async () => readModelHere(await opening, options);
  return isBounded(options) ? inThread('model', opening, options, readHere) : readHere();
}

export function sceneFrom(opening: SceneParameters[0], options: SceneParameters[1] & LoadBounds) {
  const readHere = () => readSceneHere(opening, options);
  return isBounded(options) ? inThread('scene', opening, options, readHere) : readHere();
}

const inThread: typeof import('./load-in-thread.js').loadInThread = async (kind, opening, ...rest) => {
  // A failure to open is reported when its turn comes, and is not unhandled until then.
  Promise.resolve(opening).catch(() => {});
  return (await import('./load-in-thread.js')).loadInThread(kind, opening, ...rest);
};
