import { MeshrayError } from '../error.js';

const tab = 0x09;
const newline = 0x0a;
const carriageReturn = 0x0d;
const space = 0x20;
const hash = 0x23;
const plus = 0x2b;
const minus = 0x2d;
const dot = 0x2e;
const zero = 0x30;
const backslash = 0x5c;
const letterE = 0x65;
const lowerCaseBit = 0x20;
const powersOfTen = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const utf8 = new TextDecoder();

/**
 * Reads words and numbers straight from a text file's bytes. Making no strings is what keeps the text formats fast,
 * and lets a file be larger than the JavaScript heap.
 */
export class Scanner {
  at = 0;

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
    while (at < bytes.length && bytes[at] <= space) at++;
    this.at = at;
    return at < bytes.length;
  }

  /** Moves to the next word on this line, which a backslash continues. False at its end or at a comment. */
  hasMore(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === space || byte === tab || (byte === backslash && this.skipLineBreak())) continue;
      return byte > space && byte !== hash;
    }
    return false;
  }

  /** Moves to the end of the line. */
  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== newline && bytes[at] !== carriageReturn) at++;
    this.at = at;
  }

  /** Passes the next word if it is `keyword`, which is given in lower case and matches in any. */
  accept(keyword: string): boolean {
    const { bytes, at } = this;
    const end = at + keyword.length;
    if (end > bytes.length || (end < bytes.length && bytes[end] > space)) return false;
    for (let i = 0; i < keyword.length; i++) {
      if ((bytes[at + i] | lowerCaseBit) !== (keyword.charCodeAt(i) | lowerCaseBit)) return false;
    }
    this.at = end;
    return true;
  }

  acceptByte(byte: number): boolean {
    if (this.peek(this.at) !== byte) return false;
    this.at++;
    return true;
  }

  atWordEnd(): boolean {
    const byte = this.peek(this.at);
    return byte <= space || byte === hash || this.isContinuation();
  }

  word(): string {
    this.hasMore();
    const start = this.at;
    this.skipWord();
    return utf8.decode(this.bytes.subarray(start, Math.min(this.at, start + 4096)));
  }

  restOfLine(): string {
    this.hasMore();
    const start = this.at;
    this.skipLine();
    return utf8.decode(this.bytes.subarray(start, Math.min(this.at, start + 4096))).trim();
  }

  /** The next word on the line, which must be a number that float32 can hold. */
  number(): number {
    this.hasMore();
    const start = this.at;
    const value = this.numberOrNaN();
    if (!(Math.abs(value) < 3.4e38)) this.expected('a finite number', start);
    return value;
  }

  /** For values that can be done without. Exporters spell a failed division in many ways, such as -1.#IND. */
  numberOrNaN(): number {
    if (!this.hasMore()) return Number.NaN;
    const start = this.at;
    const sign = this.sign();
    const digitsStart = this.at;
    let value = this.digits(0);
    let power = 0;
    let hasDigits = this.at > digitsStart;
    if (this.acceptByte(dot)) {
      const fractionStart = this.at;
      value = this.digits(value);
      power = fractionStart - this.at;
      hasDigits ||= power < 0;
    }
    if ((this.peek(this.at) | lowerCaseBit) === letterE) {
      this.at++;
      power += this.integer();
    }
    const next = this.peek(this.at);
    if (hasDigits && next <= space && Math.abs(power) < powersOfTen.length) {
      return sign * (power < 0 ? value / powersOfTen[-power] : value * powersOfTen[power]);
    }
    return this.rareNumber(start);
  }

  /** A whole number that starts right here and may be followed by anything. NaN if there is none. */
  integer(): number {
    const sign = this.sign();
    const start = this.at;
    const value = this.digits(0);
    return this.at > start ? sign * value : Number.NaN;
  }

  expected(what: string, at = this.at): never {
    this.at = at;
    if (at >= this.bytes.length) this.fail(`the file is cut short: expected ${what}`);
    const found = this.hasMore() ? JSON.stringify(this.word().slice(0, 40)) : 'the end of the line';
    this.fail(`expected ${what}, but found ${found}`, at);
  }

  fail(problem: string, at = this.at): never {
    const { bytes } = this;
    let line = 1;
    for (let i = 0; i < at; i++) {
      if (bytes[i] === newline || (bytes[i] === carriageReturn && bytes[i + 1] !== newline)) line++;
    }
    throw new MeshrayError(`${this.name}:${line}: ${problem}`);
  }

  private rareNumber(start: number): number {
    this.at = start;
    const word = this.word();
    if (word.includes(',')) {
      const problem = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i.test(word) ? 'a decimal comma' : 'a comma';
      this.fail(`"${word.slice(0, 40)}" has ${problem}. Write numbers as 1.5, with spaces between them`);
    }
    // A comment may follow a number directly.
    const beforeComment = /^([-+.\de]+)#(?!ind|inf|[qs]nan)/i.exec(word)?.[1];
    if (beforeComment) this.at = start + beforeComment.length;
    return Number(beforeComment ?? word);
  }

  private peek(at: number): number {
    return at < this.bytes.length ? this.bytes[at] : newline;
  }

  private sign(): number {
    if (this.acceptByte(minus)) return -1;
    this.acceptByte(plus);
    return 1;
  }

  /** Appends a run of digits to `value`. Exact up to 15 digits, and within rounding error after that. */
  private digits(value: number): number {
    const { bytes } = this;
    let { at } = this;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - zero;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    this.at = at;
    return value;
  }

  private skipWord(): void {
    while (this.peek(this.at) > space && !this.isContinuation()) this.at++;
  }

  private isContinuation(): boolean {
    const next = this.peek(this.at + 1);
    return this.peek(this.at) === backslash && (next === newline || next === carriageReturn);
  }

  /** From a backslash that ends its line, moves to the last byte of the line break. */
  private skipLineBreak(): boolean {
    let at = this.at + 1;
    while (this.peek(at) === space || this.peek(at) === tab) at++;
    if (this.peek(at) === carriageReturn && this.peek(at + 1) === newline) at++;
    if (this.peek(at) !== newline && this.peek(at) !== carriageReturn) return false;
    this.at = at;
    return true;
  }
}
