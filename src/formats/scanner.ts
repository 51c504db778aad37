import { MeshrayError } from '../error.js';

// An enum, because bundlers inline its members, where they would turn constants into variables.
enum Byte {
  Tab = 0x09,
  Newline = 0x0a,
  CarriageReturn = 0x0d,
  Space = 0x20,
  Hash = 0x23,
  Plus = 0x2b,
  Minus = 0x2d,
  Dot = 0x2e,
  Zero = 0x30,
  Backslash = 0x5c,
  Underscore = 0x5f,
  LetterE = 0x65,
}

const powersOfTen = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const utf8 = new TextDecoder();
const single = new Float64Array(1);
/** How C libraries print NaN and infinity: "-nan", "nan(ind)", "NaNQ", "1.#QNAN0", and "1.#J" once it is rounded. */
const nonFiniteWord =
  /^[-+]?([qs]?nan([qs%]|\(\w*\)|0x[\da-f]+)?|inf(inity)?|∞|1\.(#(in[df]|[qs]n(an|b)|[iqs]o|[jrt])|\$)\d*(e[-+]\d+)?)$/i;

/** The end of a file reads as the end of a line. */
const peek = (bytes: Uint8Array, at: number) => bytes[at] ?? Byte.Newline;
const lowerCase = (byte: number) => byte | 0x20;
const quote = (word: string) => (/[\p{Cc}\uFFFD]/u.test(word) ? 'binary data' : JSON.stringify(word.slice(0, 40)));
const isDigit = (byte: number) => byte >= Byte.Zero && byte <= Byte.Zero + 9;

/**
 * Reads words and numbers straight from a text file's bytes. Making no strings is what keeps the text formats fast,
 * and lets a file be larger than the JavaScript heap.
 */
export class Scanner {
  at = 0;
  /** Whether `coordinate` has read a value that float32 can't hold. */
  hasNonFinite = false;

  constructor(
    readonly bytes: Uint8Array,
    readonly name: string,
  ) {}

  /** Whatever follows a byte-order mark becomes plain UTF-8. */
  static async open(bytes: Uint8Array, name: string): Promise<Scanner> {
    if (!(bytes[0] >= 0xef)) return new Scanner(bytes, name);
    const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
    return new Scanner(new TextEncoder().encode(legacyHookDecode(bytes)), name);
  }

  /** Moves to the next word, on any line. False at the end of the file. */
  skipSpace(): boolean {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] <= Byte.Space) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Moves to the next word on this line, which a backslash continues. False at its end or at a comment. */
  hasMore(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === Byte.Space || byte === Byte.Tab || (byte === Byte.Backslash && this.skipLineBreak())) continue;
      return byte > Byte.Space && byte !== Byte.Hash;
    }
    return false;
  }

  /** Moves to the end of the line. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== Byte.Newline && bytes[at] !== Byte.CarriageReturn) at++;
    this.at = at;
  }

  /** Passes the next word if it is `keyword`, which is given in lower case and matches in any. */
  accept(keyword: string): boolean {
    const { bytes, at } = this;
    const end = at + keyword.length;
    if (end > bytes.length || (end < bytes.length && bytes[end] > Byte.Space)) return false;
    for (let i = 0; i < keyword.length; i++) {
      if (lowerCase(bytes[at + i]) !== lowerCase(keyword.charCodeAt(i))) return false;
    }
    this.at = end;
    return true;
  }

  /** Like `accept`, but the keyword may be split, as in "end loop" or "end_loop", or run into what follows. */
  acceptLoosely(keyword: string): boolean {
    const { bytes } = this;
    let { at } = this;
    for (let i = 0; i < keyword.length; at++) {
      const byte = peek(bytes, at);
      if (lowerCase(byte) === keyword.charCodeAt(i)) i++;
      else if (byte !== Byte.Space && byte !== Byte.Tab && byte !== Byte.Underscore) return false;
    }
    this.at = at;
    return true;
  }

  acceptByte(byte: number): boolean {
    if (peek(this.bytes, this.at) !== byte) return false;
    this.at++;
    return true;
  }

  atWordEnd(): boolean {
    const byte = peek(this.bytes, this.at);
    return byte <= Byte.Space || byte === Byte.Hash || this.isContinuation();
  }

  skipWord(): void {
    const { bytes } = this;
    for (let byte = peek(bytes, this.at); byte > Byte.Space; byte = peek(bytes, ++this.at)) {
      if (byte === Byte.Backslash && this.isContinuation()) return;
    }
  }

  word(): string {
    this.hasMore();
    const start = this.at;
    this.skipWord();
    return utf8.decode(this.bytes.subarray(start, Math.min(this.at, start + 4096)));
  }

  restOfLine(maxBytes = 4096): string {
    this.hasMore();
    const start = this.at;
    this.skipLine();
    return utf8.decode(this.bytes.subarray(start, Math.min(this.at, start + maxBytes))).trim();
  }

  /** The next word on the line, which must be a number that float32 can hold. */
  number(): number {
    this.hasMore();
    const start = this.at;
    const value = this.numberOrNaN();
    if (!(Math.abs(value) < 3.4e38)) this.expected('a finite number', start);
    return value;
  }

  /** The next word on the line, which must be a number, or a word for NaN or infinity, which gives Infinity. */
  coordinate(): number {
    this.hasMore();
    const start = this.at;
    const value = this.numberOrNaN();
    if (Math.abs(value) < 3.4e38) return value;
    if (Number.isNaN(value)) this.expected('a number', start);
    this.hasNonFinite = true;
    return value;
  }

  /** For values that can be done without. */
  numberOrNaN(): number {
    return this.numbers(single, 0, 1) === 1 ? single[0] : Number.NaN;
  }

  /**
   * Reads the line's words into `target` from `count` up to `end`, and gives the new count. Any spelling of NaN or
   * infinity is Infinity, and another word that is no number is NaN. Values are exact up to 15 digits, and within
   * rounding error after that. Text files spend their time here.
   */
  numbers(target: Float64Array, count: number, end: number): number {
    const { bytes } = this;
    let { at } = this;
    for (; count < end; count++) {
      let byte = peek(bytes, at);
      while (byte === Byte.Space) byte = peek(bytes, ++at);
      if (byte === Byte.Newline || byte === Byte.CarriageReturn) break;
      if (byte < Byte.Space || byte === Byte.Hash || byte === Byte.Backslash) {
        this.at = at;
        if (!this.hasMore()) return count;
        at = this.at;
        byte = bytes[at];
      }

      const start = at;
      const sign = byte === Byte.Minus ? -1 : 1;
      if (byte === Byte.Minus) byte = peek(bytes, ++at);
      let value = isDigit(byte) ? 0 : Number.NaN;
      let power = 0;
      for (; isDigit(byte); byte = peek(bytes, ++at)) value = value * 10 + (byte - Byte.Zero);
      if (byte === Byte.Dot) {
        for (byte = peek(bytes, ++at); isDigit(byte); byte = peek(bytes, ++at), power--) {
          value = value * 10 + (byte - Byte.Zero);
        }
      }
      if (lowerCase(byte) === Byte.LetterE) {
        this.at = at + 1;
        power += this.integer();
        at = this.at;
        byte = peek(bytes, at);
      }

      if (byte <= Byte.Space && value >= 0 && Math.abs(power) < powersOfTen.length) {
        target[count] = sign * (power < 0 ? value / powersOfTen[-power] : value * powersOfTen[power]);
      } else {
        target[count] = this.rareNumber(start);
        at = this.at;
      }
    }
    this.at = at;
    return count;
  }

  /** The next word on the line if it is up to nine digits, which integer arithmetic can read. Otherwise −1. */
  smallWhole(): number {
    const { bytes } = this;
    let { at } = this;
    let byte = peek(bytes, at);
    while (byte === Byte.Space) byte = peek(bytes, ++at);
    const start = at;
    let value = 0;
    for (; isDigit(byte); byte = peek(bytes, ++at)) value = (value * 10 + byte - Byte.Zero) | 0;
    this.at = at;
    return at > start && at <= start + 9 && byte <= Byte.Space ? value : -1;
  }

  /** A whole number that starts right here and may be followed by anything. NaN if there is none. */
  integer(): number {
    const { bytes } = this;
    let { at } = this;
    const first = peek(bytes, at);
    if (first === Byte.Minus || first === Byte.Plus) at++;
    let byte = peek(bytes, at);
    if (!isDigit(byte)) return Number.NaN;
    let value = 0;
    for (; isDigit(byte); byte = peek(bytes, ++at)) value = value * 10 + (byte - Byte.Zero);
    this.at = at;
    return first === Byte.Minus ? -value : value;
  }

  /** Text that was copied from a web page has these, and a keyword that is joined to one would go unrecognised. */
  refuseNoBreakSpace(start = this.at): void {
    const { bytes } = this;
    for (let at = start; peek(bytes, at) > Byte.Space && bytes[at] !== Byte.Hash; at++) {
      if (bytes[at] === 0xc2 && bytes[at + 1] === 0xa0)
        this.fail('it has no-break spaces. Replace them with plain ones', at);
    }
  }

  expected(what: string, at = this.at): never {
    this.at = at;
    this.refuseNoBreakSpace();
    if (at >= this.bytes.length) this.fail(`the file is cut short: expected ${what}`);
    const found = this.hasMore() ? quote(this.word()) : 'the end of the line';
    this.fail(`expected ${what}, but found ${found}`, at);
  }

  fail(problem: string, at = this.at): never {
    const { bytes } = this;
    let line = 1;
    for (let i = 0; i < at; i++) {
      if (bytes[i] === Byte.Newline || (bytes[i] === Byte.CarriageReturn && bytes[i + 1] !== Byte.Newline)) line++;
    }
    throw new MeshrayError(`${this.name}:${line}: ${problem}`);
  }

  private rareNumber(start: number): number {
    this.at = start;
    const word = this.word();
    if (nonFiniteWord.test(word)) return Infinity;
    if (/^[^#]*,/.test(word)) {
      const problem = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i.test(word) ? 'a decimal comma' : 'a comma';
      this.fail(`${quote(word)} has ${problem}. Write numbers as 1.5, with spaces between them`);
    }
    // A comment may follow a number directly, and Fortran writes its exponents with a D.
    const number = /^[-+.\ded]+(?=$|#)/i.exec(word)?.[0];
    if (number && number !== word) this.at = start + number.length;
    return Number(number?.replace(/d/i, 'e'));
  }

  private isContinuation(): boolean {
    const next = peek(this.bytes, this.at + 1);
    return peek(this.bytes, this.at) === Byte.Backslash && (next === Byte.Newline || next === Byte.CarriageReturn);
  }

  /** From a backslash that ends its line, moves to the last byte of the line break. */
  private skipLineBreak(): boolean {
    let at = this.at + 1;
    while (peek(this.bytes, at) === Byte.Space || peek(this.bytes, at) === Byte.Tab) at++;
    if (peek(this.bytes, at) === Byte.CarriageReturn && peek(this.bytes, at + 1) === Byte.Newline) at++;
    if (peek(this.bytes, at) !== Byte.Newline && peek(this.bytes, at) !== Byte.CarriageReturn) return false;
    this.at = at;
    return true;
  }
}
