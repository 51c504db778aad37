// Programs hand one object to several functions, so those that render take one another's options, and those that only
// measure take the player's too.
import { expected, SceneError } from '../check/check.js';
import { checkKeys, type Keys, keysOf } from '../check/keys.js';
import { aovNames } from './aovs.js';
import { asciiSchema } from './schema/settings.js';
import { viewOptionsSchema } from './schema/view-options.js';

const namesIn = <Shape extends object>({ shape }: { shape: Shape }) => Object.keys(shape) as (keyof Shape & string)[];

export const renderKeys = {
  ...keysOf(...namesIn(viewOptionsSchema), 'framing', 'frames', 'onFrame'),
  ...keysOf('threads', 'signal', 'onProgress', ...aovNames, 'draft', 'timeLimit', 'finish', 'allowBlank'),
  ...keysOf('passes', 'quality'),
  ...keysOf(...namesIn(asciiSchema), 'fit', 'cellAspect', 'color', 'graphics', 'sixel'),
};

export const playKeys = { ...renderKeys, ...keysOf('reload', 'name', 'input', 'output', 'inline') };

const fitKeys = keysOf('columns', 'rows');

export function checkOptionKeys<Options extends object>(
  options: Options,
  known: NoInfer<Keys<keyof Options & string>>,
): void {
  checkKeys(options, known);
  const { fit, frames } = options as { fit?: { columns?: number; rows?: number }; frames?: unknown };
  // A terminal's own stream has the two keys, among many.
  if (fit?.constructor === Object) checkKeys(fit, fitKeys, ['fit']);
  // A function that has no use for the list mustn't pass over what was meant as "frame", or as a length.
  if (typeof frames === 'number') throw new SceneError(['frames'], expected('a list in [ ]', frames));
}
