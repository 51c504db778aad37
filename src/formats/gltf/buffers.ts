import { cached } from '../../cached.js';
import type { OpenFile } from '../files.js';
import { unescapeUri } from '../files.js';
import type { ModelSource } from '../model-source.js';
import { openNearby } from '../side-files.js';
import type { Field } from './field.js';
import { unpackMeshopt } from './meshopt.js';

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
    if (buffer.key !== 0) buffer.fail('it has no uri, which only the first buffer of a GLB file may leave out');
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
