import { MeshrayError } from '../node/index.js';
import { fullNameOf, type Input } from './input.js';

/** The longest that a timer can wait, in milliseconds. */
const MAX_DELAY = 2 ** 31 - 1;

/** Does one input's `work` with a signal that aborts after --timeout seconds, or when `outer` does. */
export async function withTimeout<Result>(
  input: Input,
  { timeout }: { timeout?: number },
  outer: AbortSignal | undefined,
  work: (signal?: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (timeout === undefined) return work(outer);
  const deadline = new AbortController();
  const expire = () => deadline.abort(new MeshrayError(`${fullNameOf(input)}: stopped after --timeout ${timeout}`));
  const follow = () => deadline.abort(outer?.reason);
  outer?.throwIfAborted();
  const timer = setTimeout(expire, Math.min(1000 * timeout, MAX_DELAY));
  outer?.addEventListener('abort', follow);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', follow);
  }
}
