import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { hasText, viewOf } from '../bytes.js';
import type { Files, OpenFile } from '../files.js';
import { canInflateTo, chunksOf, damaged, inflateInto } from './inflate.js';
import { findEntry, normalizePath, type ZipDirectory, type ZipEntry, zipDirectory } from './zip-directory.js';

const STORED = 0;
const DEFLATED = 8;
const otherMethods: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'XZ' };
const LOCAL_HEADER_SIZE = 30;

/** A ZIP archive in memory, for one load. An entry is inflated when it is opened, and all count towards one limit. */
export class Zip {
  readonly directory: ZipDirectory;
  private inflatedBytes = 0;

  constructor(
    private readonly bytes: Uint8Array,
    readonly name: string,
  ) {
    const directory = zipDirectory(bytes);
    if (!directory) {
      throw new MeshrayError(`${name}: its ZIP directory is missing, so it is cut short or damaged. Download it again`);
    }
    this.directory = directory;
  }

  /** `path` starts from the root. */
  find(path: string): ZipEntry | undefined {
    return findEntry(this.directory, normalizePath(path).path);
  }

  async open(entry: ZipEntry): Promise<OpenFile> {
    const name = `${this.name}/${entry.path}`;
    return { name, bytes: await this.inflate(entry, name), files: this.filesIn(entry.path.replace(/[^/]*$/, '')) };
  }

  /** References may lead anywhere in the archive, and nowhere else. */
  private filesIn(folder: string): Files {
    return {
      open: async (reference) => {
        const { path, escapes } = normalizePath(/^[/\\]/.test(reference) ? reference : folder + reference);
        if (escapes) throw new MeshrayError(`cannot read "${reference}": it is outside ${this.name}`);
        const entry = this.find(path);
        if (!entry) throw new MeshrayError(`cannot read "${reference}": there is no such file in ${this.name}`);
        return this.open(entry);
      },
    };
  }

  private async inflate(entry: ZipEntry, name: string): Promise<Uint8Array> {
    const { method, size, compressedSize, offset } = entry;
    if (entry.isEncrypted) throw new MeshrayError(`${name}: it is encrypted. Unpack it first, with its password`);
    if (method !== STORED && method !== DEFLATED) {
      const what = otherMethods[method] ?? `method ${method}`;
      throw new MeshrayError(`${name}: it is compressed with ${what}, and only Deflate is read. Unpack it first`);
    }
    checkLimit('inflatedBytes', this.inflatedBytes + size, `bytes inflated from ${this.name}`);
    const header = this.bytes.subarray(offset, offset + LOCAL_HEADER_SIZE);
    const hasHeader = header.length === LOCAL_HEADER_SIZE && hasText(header, 'PK\x03\x04');
    if (!hasHeader || !canInflateTo(size, compressedSize)) throw damaged(name);
    this.inflatedBytes += size;

    const start = offset + LOCAL_HEADER_SIZE + viewOf(header).getUint16(26, true) + viewOf(header).getUint16(28, true);
    const bytes = new Uint8Array(size);
    const stream = asGzip(entry, this.bytes.subarray(start, start + compressedSize));
    if (size > 0 && (await inflateInto(bytes, stream, size, name)) !== size) throw damaged(name);
    return bytes;
  }
}

/** gzip is DEFLATE with the same CRC-32 as ZIP's, so an entry in its wrapping is checked as it is inflated. */
function* asGzip({ method, crc, size }: ZipEntry, data: Uint8Array): Generator<Uint8Array> {
  const littleEndian = (word: number) => Uint8Array.of(word, word >> 8, word >> 16, word >> 24);
  yield Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);
  let remaining = data.length;
  for (const chunk of chunksOf(data)) {
    remaining -= chunk.length;
    // A stored block starts with whether it is the last, its length, and the complement of that.
    if (method === STORED)
      yield Uint8Array.of(Number(remaining === 0), ...littleEndian(chunk.length | (~chunk.length << 16)));
    yield chunk;
  }
  yield Uint8Array.of(...littleEndian(crc), ...littleEndian(size));
}
