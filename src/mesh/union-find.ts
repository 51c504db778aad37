/** Union-find: the root of an item's set, with path halving. Each item starts as its own parent. */
export function findSet(parents: Uint32Array, item: number): number {
  let at = item;
  while (parents[at] !== at) {
    parents[at] = parents[parents[at]];
    at = parents[at];
  }
  return at;
}
