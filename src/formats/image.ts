import { MeshrayError } from '../error.js';
import { checkLimit } from '../limits.js';
import type { Image } from '../scene/image.js';
import { hasText, viewOf } from './bytes.js';
import { readCodec } from './codecs.js';

type Size = readonly [width: number, height: number];
type Decoder = (bytes: ArrayBuffer) => Promise<Image>;

interface ImageFormat {
  name: string;
  matches(bytes: Uint8Array): boolean;
  /** Walks the container without decoding. Gives nothing, or throws a RangeError, if the file ends too soon. */
  measure(bytes: Uint8Array, view: DataView): Size | undefined;
  load(): Promise<Decoder>;
}

const formats: ImageFormat[] = [
  {
    name: 'PNG',
    matches: (bytes) => hasText(bytes, '\x89PNG'),
    measure: measurePng,
    async load() {
      const [codec, wasm] = await Promise.all([import('@jsquash/png/decode.js'), readCodec('png')]);
      await codec.init(wasm);
      return codec.decode;
    },
  },
  {
    name: 'JPEG',
    matches: (bytes) => hasText(bytes, '\xff\xd8\xff'),
    measure: measureJpeg,
    load: async () => startEmscripten(await import('@jsquash/jpeg/decode.js'), await readCodec('jpeg')),
  },
  {
    name: 'WebP',
    matches: (bytes) => hasText(bytes, 'RIFF') && hasText(bytes, 'WEBP', 8),
    measure: measureWebp,
    load: async () => startEmscripten(await import('@jsquash/webp/decode.js'), await readCodec('webp')),
  },
];

const decoders = new Map<ImageFormat, Promise<Decoder>>();

/**
 * Decodes a PNG, JPEG or WebP file, whatever its extension says. `name` is for messages.
 *
 * @example
 * const image = await decodeImage(await readFile('label.png'), 'label.png');
 * scene.add(box(), { material: { texture: { image } } });
 */
export async function decodeImage(bytes: Uint8Array, name = 'image'): Promise<Image> {
  return openImage(bytes, name).decode();
}

/** Checks an image's header, and says how many pixels decoding it would make. */
export function openImage(bytes: Uint8Array, name: string): { pixels: number; decode(): Promise<Image> } {
  const format = formats.find((format) => format.matches(bytes));
  if (!format) throw new MeshrayError(`${name}: not a PNG, JPEG or WebP image. Convert it to one of those`);
  const size = measure(format, bytes);
  if (!size) throw new MeshrayError(`${name}: the ${format.name} image is cut short at byte ${bytes.length}`);
  checkImageSize(...size, name);
  return { pixels: size[0] * size[1], decode: () => decodeAs(format, bytes, name) };
}

async function decodeAs(format: ImageFormat, bytes: Uint8Array, name: string): Promise<Image> {
  if (!decoders.has(format)) decoders.set(format, format.load());
  const decode = await (decoders.get(format) as Promise<Decoder>);
  try {
    // The codecs' types ask for an ArrayBuffer, but each copies from any byte array.
    const { width, height, data } = await decode(bytes as unknown as ArrayBuffer);
    return { width, height, data };
  } catch (cause) {
    decoders.delete(format); // A decoder that gives up leaves its memory in disorder.
    const advice = 'It is damaged or of a rare kind, such as CMYK or animated: save it again as plain RGB';
    throw new MeshrayError(`${name}: cannot decode the ${format.name} image. ${advice}`, { cause });
  }
}

export function checkImageSize(width: number, height: number, name: string): void {
  if (width * height === 0) throw new MeshrayError(`${name}: the image has no pixels`);
  checkLimit('textureSide', Math.max(width, height), `pixels along one side of ${name}`);
  checkLimit('texturePixels', width * height, `pixels in ${name}`);
}

async function startEmscripten(
  codec: { init(options: object): Promise<void>; default: Decoder },
  wasmBinary: BufferSource,
): Promise<Decoder> {
  await codec.init({ wasmBinary, printErr: () => {} });
  return codec.default;
}

function measure(format: ImageFormat, bytes: Uint8Array): Size | undefined {
  try {
    return format.measure(bytes, viewOf(bytes));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function measurePng(bytes: Uint8Array, view: DataView): Size {
  for (let chunk = 8; !hasText(bytes, 'IEND', chunk + 4); ) chunk += 12 + view.getUint32(chunk);
  return [view.getUint32(16), view.getUint32(20)];
}

/** The decoder itself fills in a truncated JPEG with grey and reports success. */
function measureJpeg(bytes: Uint8Array, view: DataView): Size | undefined {
  let size: Size | undefined;
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = view.getUint8(at + 1);
    if (marker === 0xd9) return size;
    const startsSegment = marker >= 0xc0 && marker !== 0xff && !(marker >= 0xd0 && marker <= 0xd8);
    if (!startsSegment) continue;
    const startsFrame = marker <= 0xcf && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
    if (startsFrame) size ??= [view.getUint16(at + 7), view.getUint16(at + 5)];
    at += 1 + view.getUint16(at + 2);
  }
  return undefined;
}

function measureWebp(bytes: Uint8Array, view: DataView): Size | undefined {
  if (view.getUint32(4, true) + 8 > bytes.length) return undefined;
  const bits = (offset: number, shift: number, count: number) =>
    (view.getUint32(offset, true) >>> shift) & ((1 << count) - 1);
  if (hasText(bytes, 'VP8X', 12)) return [bits(24, 0, 24) + 1, bits(26, 8, 24) + 1];
  if (hasText(bytes, 'VP8L', 12)) return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  return [bits(26, 0, 14), bits(26, 16, 14)];
}
