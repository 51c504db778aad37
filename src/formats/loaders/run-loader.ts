import { MeshrayError } from '../../error.js';
import { messages } from '../generated/three/core.js';
import type { ModelSource } from '../model-source.js';

export const WEAK_JOINTS = 'all but the four strongest joints of a vertex';

/** What the loaders log when they drop something. The rest of what they log is of no use to a reader. */
const losses: [RegExp, string][] = [
  [/layered textures/, 'all but the first layer of its textures'],
  [/stack with multiple layers/, 'all but the first layer of its clips'],
  [/more than 4 skinning weights/, WEAK_JOINTS],
  [/Morph target animation/, 'morph targets'],
  [/Couldn't find image/, 'textures whose images it does not list'],
];

/** The loaders trust their input, so damage shows as any kind of error at all. */
export function damaged(name: string, format: string, cause: unknown): MeshrayError {
  if (cause instanceof MeshrayError) return cause;
  return new MeshrayError(`${name}: this ${format} file is damaged or cut short. Download or export it again`, {
    cause,
  });
}

/** Does some work of three's, which must not be asynchronous. */
export function runLoader<Result>(
  { name, leaveOut }: Pick<ModelSource, 'name' | 'leaveOut'>,
  format: string,
  work: () => Result,
): Result {
  try {
    const result = work();
    for (const message of messages) for (const [pattern, what] of losses) if (pattern.test(message)) leaveOut(what);
    return result;
  } catch (cause) {
    throw damaged(name, format, cause);
  } finally {
    messages.clear();
  }
}
