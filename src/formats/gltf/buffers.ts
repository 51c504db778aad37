import { cached } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import type { OpenFile } from '../files.js';
import { unescapeUri } from '../files.js';
import type { ModelSource } from '../model-source.js';
import { openNearby } from '../side-files.js';
import type { Field } from './field.js';
import { unpackMeshopt } from './meshopt.js';

/**
 * An accessor with no buffer view stands for any number of zeros, and any number of others may unpack one view. Real
 * files come nowhere near making this many times their own bytes.
 */
const MAX_GROWTH = 64;
const FREE_BYTES = 2 ** 20;

/** The bytes behind a glTF file's buffer views and images. Each is fetched once, when it is first needed. */
export class Buffers {
  private heldBytes: number;
  private inflatedBytes = 0;
  private madeBytes = 0;

  constructor(
    private readonly source: ModelSource,
    private readonly binaryChunk: Uint8Array | undefined,
  ) {
    this.heldBytes = source.bytes.length;
  }

  /** Is told before an accessor's entries are made up or copied. Refuses them if the file is far too small for that. */
  spend(bytes: number, accessor: Field): void {
    this.madeBytes += bytes;
    if (this.madeBytes <= FREE_BYTES + MAX_GROWTH * (this.heldBytes + this.inflatedBytes)) return;
    const [made, held] = [this.madeBytes, this.heldBytes].map((count) => count.toLocaleString('en-US'));
    accessor.fail(`the accessors up to here claim ${made} bytes, but the file holds only ${held}`);
  }

  view(view: Field): Promise<Uint8Array> {
    const names = view.get('extensions').exists ? ['EXT_meshopt_compression', 'KHR_meshopt_compression'] : [];
    const packed = names.map((name) => view.extension(name)).find(({ exists }) => exists);
    return packed ? this.unpacked(packed) : this.slice(view);
  }

  private readonly unpacked = cached(async (packed: Field): Promise<Uint8Array> => {
    return unpackMeshopt(packed, await this.slice(packed), (size) => {
      this.inflatedBytes += size;
      checkLimit('inflatedBytes', this.inflatedBytes, `bytes inflated from ${packed.file}`);
    });
  });

  async image(image: Field): Promise<Omit<OpenFile, 'files'>> {
    if (image.get('uri').exists) return this.open(image);
    return { name: image.location, bytes: await this.imageView(image.get('bufferView').follow('bufferViews')) };
  }

  /** Images that share a view get the very same array. */
  private readonly imageView = cached((view: Field) => this.view(view));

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

  private readonly file = cached(async (path: string) => {
    const file = await openNearby(this.source.files, path);
    this.heldBytes += file.bytes.length;
    return file;
  });
}
