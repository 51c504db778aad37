/** The items with key k are `items[starts[k]]` up to `items[starts[k + 1]]`, in rising order. */
export interface Buckets {
  starts: Uint32Array;
  items: Uint32Array;
}

/** Sorts the numbers of some items by their `keys`. Those whose key has a 0 in `isWanted` are left out. */
export function countingSort(keys: Uint32Array, keyCount: number, isWanted?: Uint8Array): Buckets {
  const starts = new Uint32Array(keyCount + 1);
  for (let i = 0; i < keys.length; i++) starts[keys[i]] += isWanted ? isWanted[keys[i]] : 1;
  for (let key = 1; key <= keyCount; key++) starts[key] += starts[key - 1];
  const items = new Uint32Array(starts[keyCount]);
  for (let i = keys.length - 1; i >= 0; i--) if (!isWanted || isWanted[keys[i]]) items[--starts[keys[i]]] = i;
  return { starts, items };
}
