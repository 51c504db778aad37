import { checkLimit } from '../../limits.js';
import { makeRoomForCodec } from '../restartable.js';
import type { Field } from './field.js';

/** No meshopt stream expands by more than this. */
const maxRatio = 1024;
/** The decoder frees its memory after damaged data, but not after running out of it, and there is only one. */
const maxBytes = 2 ** 31;

// What each mode and filter asks of the layout. The decoder checks none of it, and skips a filter that it doesn't know.
const modes: Record<string, (stride: number, count: number, filter: string) => boolean> = {
  ATTRIBUTES: (stride) => stride > 0 && stride % 4 === 0 && stride <= 256,
  TRIANGLES: (stride, count, filter) => modes.INDICES(stride, count, filter) && count % 3 === 0,
  INDICES: (stride, _, filter) => (stride === 2 || stride === 4) && filter === 'NONE',
};
const filters: Record<string, (stride: number) => boolean> = {
  NONE: () => true,
  OCTAHEDRAL: (stride) => stride === 4 || stride === 8,
  QUATERNION: (stride) => stride === 8,
  EXPONENTIAL: (stride) => stride % 4 === 0,
  COLOR: (stride) => stride === 4 || stride === 8,
};

let decoder: ReturnType<typeof startDecoder> | undefined;

function startDecoder() {
  makeRoomForCodec();
  return import('meshoptimizer/decoder');
}

/** Decodes a buffer view. `packed` is its EXT_meshopt_compression or KHR_meshopt_compression. */
export async function unpackMeshopt(
  packed: Field,
  bytes: Uint8Array,
  onSize: (size: number) => void,
): Promise<Uint8Array> {
  const [count, stride] = [packed.get('count').integer(), packed.get('byteStride').integer()];
  const [mode, filter] = [packed.get('mode').text(), packed.get('filter').text('NONE')];
  checkLimit('vertices', count, `entries in ${packed.location}`);
  if (count * stride > bytes.length * maxRatio) packed.fail(`${bytes.length} bytes cannot hold ${count} entries`);
  if (count * stride + bytes.length >= maxBytes) packed.fail('it would unpack to 2 GB or more');
  const [suitsMode, suitsFilter] = [packed.get('mode').choose(modes), packed.get('filter').choose(filters, 'NONE')];
  if (!suitsMode(stride, count, filter) || !suitsFilter(stride)) {
    packed.fail(`${count} entries of ${stride} bytes do not suit the mode ${mode} with the filter ${filter}`);
  }

  onSize(count * stride);
  decoder ??= startDecoder();
  const { MeshoptDecoder } = await decoder;
  await MeshoptDecoder.ready;
  try {
    const unpacked = new Uint8Array(count * stride);
    MeshoptDecoder.decodeGltfBuffer(unpacked, count, stride, bytes, mode, filter);
    return unpacked;
  } catch {
    return packed.fail('the compressed data is damaged');
  }
}
