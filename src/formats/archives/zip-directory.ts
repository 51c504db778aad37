// A ZIP file's central directory, by PKWARE's APPNOTE. It is at the end, so an archive is listed without reading the rest.
import { getOrMake } from '../../cached.js';
import { hasText, type Sliceable, viewOf } from '../bytes.js';
import { foldName } from '../files.js';

export interface ZipEntry {
  /** From the archive's root, with no "." or ".." in it. */
  path: string;
  method: number;
  isEncrypted: boolean;
  crc: number;
  compressedSize: number;
  size: number;
  /** Where its local header is. */
  offset: number;
}

/** The ordinary files, by `foldName` of their paths. One whose key is taken is under a slash and its exact path. */
export type ZipDirectory = ReadonlyMap<string, ZipEntry>;

const END_SIZE = 22;
const LOCATOR_SIZE = 20;
const MAX_COMMENT_SIZE = 0xffff;
const ENTRY_SIZE = 46;
/** Stands for a number that is given in full in a ZIP64 field. */
const OVERFLOW = 0xffffffff;

const directories = new WeakMap<Sliceable, ZipDirectory | undefined>();

/** Gives nothing if the directory is missing or damaged. Loading each of many entries reads it only once. */
export function zipDirectory(bytes: Sliceable): ZipDirectory | undefined {
  return getOrMake(directories, bytes, () => {
    try {
      const records = findRecords(bytes);
      return records && readEntries(records);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  });
}

/** Resolves "." and "..". `escapes` says whether the path climbed past the root, where it was held. */
export function normalizePath(path: string): { path: string; escapes: boolean } {
  const steps: string[] = [];
  let escapes = false;
  for (const step of path.split(/[/\\]/)) {
    if (step === '..') escapes = steps.pop() === undefined || escapes;
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return { path: steps.join('/'), escapes };
}

const uint64 = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

function findRecords(bytes: Sliceable): Uint8Array | undefined {
  const tail = bytes.subarray(Math.max(0, bytes.length - LOCATOR_SIZE - END_SIZE - MAX_COMMENT_SIZE), bytes.length);
  let at = tail.length - END_SIZE;
  while (at >= 0 && !hasText(tail, 'PK\x05\x06', at)) at--;
  if (at < 0) return undefined;
  const view = viewOf(tail);
  let [size, start] = [view.getUint32(at + 12, true), view.getUint32(at + 16, true)];
  if (hasText(tail, 'PK\x06\x07', at - LOCATOR_SIZE)) {
    const zip64At = uint64(view, at - LOCATOR_SIZE + 8);
    const zip64 = viewOf(bytes.subarray(zip64At, zip64At + 56));
    [size, start] = [uint64(zip64, 40), uint64(zip64, 48)];
  }
  return start + size <= bytes.length ? bytes.subarray(start, start + size) : undefined;
}

function readEntries(records: Uint8Array): ZipDirectory | undefined {
  const view = viewOf(records);
  const entries = new Map<string, ZipEntry>();
  for (let at = 0; at < records.length;) {
    if (!hasText(records, 'PK\x01\x02', at)) return undefined;
    const [short, long] = [(n: number) => view.getUint16(at + n, true), (n: number) => view.getUint32(at + n, true)];
    const extraAt = at + ENTRY_SIZE + short(28);
    const written = decodeName(records.subarray(at + ENTRY_SIZE, extraAt));
    const extra = records.subarray(extraAt, extraAt + short(30));
    const [size, compressedSize, offset] = widen([long(24), long(20), long(42)], viewOf(extra));
    const { path } = normalizePath(written.replace(/^[a-z]:/i, ''));
    const isLink = short(40) >> 12 === 0o12;
    if (path && !isLink && !/[/\\]$/.test(written)) {
      const entry = { path, method: short(10), isEncrypted: (short(8) & 1) === 1, crc: long(16) };
      const twin = entries.get(foldName(path));
      entries.set(twin && twin.path !== path ? `/${path}` : foldName(path), { ...entry, size, compressedSize, offset });
    }
    at = extraAt + short(30) + short(32);
  }
  return entries;
}

/** The entry that a normalized path means. As on a disk, its exact spelling comes first. */
export function findEntry(directory: ZipDirectory, path: string): ZipEntry | undefined {
  return directory.get(`/${path}`) ?? directory.get(foldName(path));
}

/** Takes each number that overflowed from the ZIP64 extra field, which lists only those. */
function widen(numbers: number[], extra: DataView): number[] {
  if (!numbers.includes(OVERFLOW)) return numbers;
  let at = 0;
  while (extra.getUint16(at, true) !== 1) at += 4 + extra.getUint16(at + 2, true);
  let field = 0;
  return numbers.map((number) => (number === OVERFLOW ? uint64(extra, at + 4 + 8 * field++) : number));
}

/** The upper half of code page 437, which is ZIP's own encoding. TextDecoder lacks it. */
const cp437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\xa0';
const utf8 = new TextDecoder();

/** Many programs write UTF-8 without setting the flag for it, so the bytes decide. */
function decodeName(bytes: Uint8Array): string {
  const name = utf8.decode(bytes);
  if (!name.includes('\uFFFD')) return name;
  return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : cp437[byte - 128])).join('');
}
