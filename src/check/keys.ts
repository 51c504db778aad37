import { expected, type Path, SceneError, unknownKey } from './check.js';

/** A set of names, as an object so that the type check can tell when an options type has gained one that it lacks. */
export type Keys<Name extends string> = Readonly<Record<Name, true>>;

export function keysOf<const Name extends string>(...names: Name[]): Keys<Name> {
  return Object.fromEntries(names.map((name) => [name, true])) as Keys<Name>;
}

/** Refuses an option that isn't known, as a strict schema would, but cheaply enough for every frame or mesh. */
export function checkKeys<Options extends object>(
  options: Options,
  known: NoInfer<Keys<keyof Options & string>>,
  path: Path = [],
): void {
  if (typeof options === 'string' || options === null) throw new SceneError(path, expected('options in { }', options));
  for (const key in options) {
    if (known[key as keyof typeof known] !== true)
      throw new SceneError([...path, key], unknownKey(key, Object.keys(known)));
  }
}

/** A copy without the keys that are `undefined`, which would override others when it is spread. */
export function definedOnly<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}
