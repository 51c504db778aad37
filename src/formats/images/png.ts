import type { Image } from '../../scene/image.js';
import { canInflateTo } from '../archives/inflate.js';
import { hasText } from '../bytes.js';
import { readCodec } from '../codecs.js';
import { restartable } from '../restartable.js';
import type { ImageReader } from './image-reader.js';

type Codec = {
  memory: WebAssembly.Memory;
  /** Gives the result's place in a table. */
  decode(address: number, length: number): number[];
  __externref_table_dealloc(place: number): void;
  __wbindgen_malloc(length: number, alignment: number): number;
  __wbindgen_free(address: number, length: number, alignment: number): void;
};

/** Of the header's colour type. */
const alphaBit = 4;
const channelCounts: Record<number, number> = { 2: 3, 4: 2, 6: 4 };

const withDecoder = restartable(startDecoder);

export const reader: ImageReader = {
  readHeader(bytes, view) {
    let exif: Uint8Array | undefined;
    let isOpaque = (view.getUint8(25) & alphaBit) === 0;
    for (let chunk = 8; !hasText(bytes, 'IEND', chunk + 4); chunk += 12 + view.getUint32(chunk)) {
      if (hasText(bytes, 'tRNS', chunk + 4)) isOpaque = false;
      if (hasText(bytes, 'eXIf', chunk + 4)) exif = bytes.subarray(chunk + 8, chunk + 8 + view.getUint32(chunk));
    }
    const [width, height] = [view.getUint32(16), view.getUint32(20)];
    const minBits = width * height * view.getUint8(24) * (channelCounts[view.getUint8(25)] ?? 1);
    return { width, height, exif, isOpaque, isHollow: !canInflateTo(minBits / 8, bytes.length) };
  },
  decode: (bytes) => withDecoder((decode) => decode(bytes)),
};

/** The package's own script keeps one instance for good, so this binds its WebAssembly instead. */
async function startDecoder(): Promise<(bytes: Uint8Array) => Image> {
  const decoded: Image[] = [];
  const receive = (address: number, length: number, width: number, height: number) => {
    decoded.push({ width, height, data: new Uint8ClampedArray(codec.memory.buffer, address >>> 0, length).slice() });
    codec.__wbindgen_free(address, length, 1);
  };
  const giveUp = () => {
    throw new Error('the PNG decoder gave up');
  };
  const module = await WebAssembly.compile(await readCodec('png'));
  // One import is `new ImageData`. An 8-bit decode calls no other, except to throw.
  const wanted = WebAssembly.Module.imports(module);
  const imports = Object.fromEntries(
    wanted.map(({ name }) => [name, name.includes('clamped_array') ? receive : giveUp]),
  );
  const codec = (await WebAssembly.instantiate(module, { [wanted[0].module]: imports })).exports as Codec;
  return (bytes) => {
    const address = codec.__wbindgen_malloc(bytes.length, 1) >>> 0;
    new Uint8Array(codec.memory.buffer).set(bytes, address);
    codec.__externref_table_dealloc(codec.decode(address, bytes.length)[0]);
    return decoded.pop() ?? giveUp();
  };
}
