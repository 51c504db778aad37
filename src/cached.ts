/** The value that a Map or a WeakMap holds for `key`, which is made and stored if it has none. */
export function getOrMake<K, V>(values: Map<K, V> | WeakMap<K & object, V>, key: K, make: (key: K) => V): V {
  const map = values as Map<K, V>;
  if (!map.has(key)) map.set(key, make(key));
  return map.get(key) as V;
}

/** Makes a value the first time that its key is asked for. */
export function cached<K, V>(make: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>();
  return (key) => getOrMake(values, key, make);
}

export const sideTables = new Map<string, WeakMap<object, unknown>>();

/** A WeakMap of what is known about parts of a scene. Its entries follow a scene out of a loader thread. */
export function sideTable<K extends object, V>(name: string): WeakMap<K, V> {
  return getOrMake(sideTables, name, () => new WeakMap()) as WeakMap<K, V>;
}
