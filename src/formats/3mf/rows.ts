// Nearly all of a 3MF file is long runs of elements such as <vertex x="1" y="2" z="3"/>. Reading those straight from the
// bytes is several times as fast as making strings and objects of them.
import { hasText } from '../bytes.js';
import type { Scanner } from '../scanner.js';

export interface Row {
  /** In the order of `numberKeys`. One that is missing is NaN. */
  numbers: Float64Array;
  /** Whichever of `textKeys` it has. */
  textKey?: string;
  text?: string;
  /** Stands at the row's end, for errors. */
  scanner: Scanner;
}

/** Takes an element's children one by one, so that they needn't be kept. */
export interface Rows {
  tag: string;
  /** Of up to four letters each. */
  numberKeys: readonly string[];
  textKeys?: readonly string[];
  add(row: Row): void;
}

enum Byte {
  Space = 0x20,
  Quote = 0x22,
  Ampersand = 0x26,
  Apostrophe = 0x27,
  Slash = 0x2f,
  Zero = 0x30,
  LessThan = 0x3c,
  Equals = 0x3d,
  GreaterThan = 0x3e,
}

/** Far more than any description or painting takes, and far less than a string can hold. */
export const MAX_TEXT_SIZE = 2 ** 26;

const utf8 = new TextDecoder();
const packKey = (key: string) => [...key].reduce((packed, letter) => (packed << 8) | letter.charCodeAt(0), 0);

/** Reads rows while they are in their plainest form. It stops before anything else, which is left to the XML parser. */
export function scanRows(scanner: Scanner, rows: Rows, prefix?: string): void {
  const opening = new TextEncoder().encode(prefix ? `<${prefix}:${rows.tag}` : `<${rows.tag}`);
  const keys = Int32Array.from(rows.numberKeys, packKey);
  const row: Row = { numbers: new Float64Array(keys.length), textKey: undefined, text: undefined, scanner };
  for (;;) {
    scanner.skipSpace();
    const start = scanner.at;
    const end = scanRow(row, opening, keys, rows.textKeys);
    scanner.at = end < 0 ? start : end;
    if (end < 0) return;
    rows.add(row);
  }
}

/** Fills in `row`, and gives the place after it, or −1. */
function scanRow(row: Row, opening: Uint8Array, keys: Int32Array, textKeys?: readonly string[]): number {
  const { scanner, numbers } = row;
  const { bytes } = scanner;
  const last = bytes.length - 2;
  let { at } = scanner;
  if (at + opening.length > last) return -1;
  for (let i = 0; i < opening.length; i++) if (bytes[at++] !== opening[i]) return -1;
  if (bytes[at] > Byte.Space) return -1;
  for (let i = 0; i < numbers.length; i++) numbers[i] = Number.NaN;
  row.text = undefined;

  for (;;) {
    while (at < last && bytes[at] <= Byte.Space) at++;
    if (bytes[at] === Byte.Slash) return bytes[at + 1] === Byte.GreaterThan ? at + 2 : -1;

    const keyStart = at;
    let key = 0;
    for (let byte = bytes[at]; byte !== Byte.Equals; byte = bytes[++at]) {
      if (at >= last || byte <= Byte.Space || byte === Byte.GreaterThan) return -1;
      key = (key << 8) | byte;
    }
    const keyLength = at - keyStart;
    const quote = bytes[++at];
    if (quote !== Byte.Quote && quote !== Byte.Apostrophe) return -1;

    const valueStart = ++at;
    let whole = 0;
    for (let digit = bytes[at] - Byte.Zero; digit >= 0 && digit <= 9; digit = bytes[++at] - Byte.Zero) {
      whole = whole * 10 + digit;
    }
    const isWhole = bytes[at] === quote;
    for (let byte = bytes[at]; byte !== quote; byte = bytes[++at]) {
      if (at >= last || byte <= Byte.Space || byte === Byte.Ampersand || byte === Byte.LessThan) return -1;
    }
    if (at === valueStart) return -1;

    let column = keyLength <= 4 ? 0 : keys.length;
    while (column < keys.length && keys[column] !== key) column++;
    if (column === keys.length) {
      if (at - valueStart > MAX_TEXT_SIZE) return -1;
      if (textKeys) takeText(row, textKeys, keyStart, keyLength, at);
    } else if (isWhole) numbers[column] = whole;
    else if (!scanNumber(scanner, valueStart, at, numbers, column)) return -1;
    at++;
  }
}

/** `Scanner` ends a number at a space, so the closing quote is one for a moment. */
function scanNumber(scanner: Scanner, start: number, end: number, numbers: Float64Array, column: number): boolean {
  const { bytes } = scanner;
  const quote = bytes[end];
  bytes[end] = Byte.Space;
  scanner.at = start;
  scanner.numbers(numbers, column, column + 1);
  bytes[end] = quote;
  return scanner.at === end && !Number.isNaN(numbers[column]);
}

function takeText(row: Row, textKeys: readonly string[], keyStart: number, keyLength: number, end: number): void {
  const { bytes } = row.scanner;
  const textKey = textKeys.find((key) => key.length === keyLength && hasText(bytes, key, keyStart));
  if (!textKey) return;
  const start = keyStart + keyLength + 2;
  row.textKey = textKey;
  row.text = end === start + 1 ? String.fromCharCode(bytes[start]) : utf8.decode(bytes.subarray(start, end));
}
