import { latin1toString } from '@exodus/bytes/single-byte.js';
import { MeshrayError } from '../../error.js';
import type { ModelSource } from '../model-source.js';
import { Scanner } from '../scanner.js';

/** Under the longest string that V8 makes. Open CASCADE would need far more than its 2 GB for such a file. */
const MAX_SIZE = 500_000_000;

/** A CAD file with any byte-order mark undone: as bytes, and as one character to a byte for searching. */
export async function openText({ bytes, name }: ModelSource): Promise<{ bytes: Uint8Array; text: string }> {
  if (bytes.length > MAX_SIZE) throw new MeshrayError(`${name}: it is larger than 500 MB. Export it as a mesh`);
  const plain = (await Scanner.open(bytes, name)).bytes;
  return { bytes: plain, text: latin1toString(plain) };
}
