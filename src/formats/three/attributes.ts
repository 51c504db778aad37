import type { ThreeAttribute } from './types.js';

/** Copies `size` numbers for each of `count` vertices. Those that the attribute lacks are `fill`. */
export function readAttribute<Numbers extends Float64Array | Float32Array | Uint32Array>(
  attribute: ThreeAttribute,
  Type: new (length: number) => Numbers,
  count: number,
  size: number,
  fill = 0,
): Numbers {
  const values = new Type(count * size);
  if (fill !== 0) values.fill(fill);
  const given = Math.min(size, attribute.itemSize);
  for (let vertex = 0, at = 0; vertex < count && vertex < attribute.count; vertex++, at += size) {
    values[at] = attribute.getX(vertex);
    if (given > 1) values[at + 1] = attribute.getY(vertex);
    if (given > 2) values[at + 2] = attribute.getZ(vertex);
    if (given > 3) values[at + 3] = attribute.getW(vertex);
  }
  return values;
}
