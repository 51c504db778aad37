import { toObjects } from '../geometry.js';
import type { ModelReader } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { isBinaryStl } from '../signatures.js';
import { readBinary } from './binary.js';
import { readText } from './text.js';

/** STL repeats each corner in full, so they are welded as they are read. Its normals are often wrong, and are ignored. */
export const readStl: ModelReader = async (source) => {
  const { bytes, name } = source;
  return toObjects(isBinaryStl(bytes) ? readBinary(source) : readText(await Scanner.open(bytes, name), source), name);
};
