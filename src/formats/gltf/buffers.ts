import { cached } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { OpenFile } from '../files.js';
import type { ModelSource } from '../model-source.js';
import { openNearby } from '../side-files.js';
import type { Field } from './field.js';

/** The bytes behind a glTF file's buffer views and images. Each is fetched once, when it is first needed. */
export class Buffers {
  constructor(
    private readonly source: ModelSource,
    private readonly binaryChunk: Uint8Array | undefined,
  ) {}

  readonly view = cached(async (view: Field): Promise<Uint8Array> => {
    const packed = [view.extension('EXT_meshopt_compression'), view.extension('KHR_meshopt_compression')].find(
      (extension) => extension.exists,
    );
    return packed ? unpackMeshopt(packed, await this.slice(packed)) : this.slice(view);
  });

  async image(image: Field): Promise<Omit<OpenFile, 'files'>> {
    if (image.get('uri').exists) return this.open(image);
    return { name: image.location, bytes: await this.view(image.get('bufferView').follow('bufferViews')) };
  }

  private async slice(range: Field): Promise<Uint8Array> {
    const bytes = await this.buffer(range.get('buffer').follow('buffers'));
    const start = range.get('byteOffset').integer(0);
    const end = start + range.get('byteLength').integer();
    if (end > bytes.length) range.fail(`it runs to byte ${end}, but its buffer is cut short at byte ${bytes.length}`);
    return bytes.subarray(start, end);
  }

  private readonly buffer = cached(async (buffer: Field): Promise<Uint8Array> => {
    if (buffer.get('uri').exists) return (await this.open(buffer)).bytes;
    return this.binaryChunk ?? buffer.fail('it has no uri, and the file has no binary chunk');
  });

  private async open(owner: Field): Promise<Omit<OpenFile, 'files'>> {
    const field = owner.get('uri');
    const uri = field.text();
    if (!/^data:/i.test(uri)) return this.file(unescapeUri(uri));
    const { fromBase64 } = await import('@exodus/bytes/base64.js');
    try {
      return { name: owner.location, bytes: fromBase64(uri.slice(uri.indexOf(',') + 1)) };
    } catch {
      return field.fail('its data is not valid base64');
    }
  }

  private readonly file = cached((path: string) => openNearby(this.source.files, path));
}

/** Some exporters don't escape, so a "%" that starts no escape stands for itself. */
function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** No meshopt stream expands by more than this. */
const bestRatio = 1024;

async function unpackMeshopt(packed: Field, bytes: Uint8Array): Promise<Uint8Array> {
  const [count, stride] = [packed.get('count').integer(), packed.get('byteStride').integer()];
  const [mode, filter] = [packed.get('mode').text(), packed.get('filter').text('NONE')];
  checkLimit('vertices', count, `entries in ${packed.location}`);
  if (count * stride > bytes.length * bestRatio) packed.fail(`${bytes.length} bytes cannot hold ${count} entries`);
  const fitsMode =
    mode === 'ATTRIBUTES'
      ? stride > 0 && stride % 4 === 0 && stride <= 256
      : (stride === 2 || stride === 4) && (mode === 'INDICES' || count % 3 === 0);
  if (!fitsMode) packed.fail(`${count} entries of ${stride} bytes do not suit the mode ${mode}`);

  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  try {
    const unpacked = new Uint8Array(count * stride);
    MeshoptDecoder.decodeGltfBuffer(unpacked, count, stride, bytes, mode, filter);
    return unpacked;
  } catch {
    return packed.fail('the compressed data is damaged');
  }
}
