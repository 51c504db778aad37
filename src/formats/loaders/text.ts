import { MeshrayError } from '../../error.js';
import type { OpenFile } from '../files.js';
import { Scanner } from '../scanner.js';

/** Under the longest string that V8 makes. */
const MAX_SIZE = 500_000_000;

/** A text file, by its byte-order mark, or else as UTF-8 if it is that, or else in the `fallback` encoding. */
export async function decodeText({ bytes, name }: OpenFile, fallback = 'latin1'): Promise<string> {
  if (bytes.length > MAX_SIZE) throw new MeshrayError(`${name}: it is larger than 500 MB. Export it as glTF`);
  const plain = (await Scanner.open(bytes, name)).bytes;
  for (const encoding of ['utf-8', fallback]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(plain);
    } catch {
      // The bytes don't fit it, or it has no decoder here.
    }
  }
  return new TextDecoder().decode(plain);
}

/** Reads a text by sticky regular expressions, and knows the line that it is on. */
export class Tokens {
  private at = 0;

  /** `comment` is sticky, and starts with "#", "/" or ";". */
  constructor(
    private readonly text: string,
    readonly name: string,
    private readonly comment: RegExp,
  ) {}

  /** The first character of the next token, or "" at the end. */
  peek(): string {
    const { text } = this;
    while (this.at < text.length) {
      const next = text[this.at];
      if (next <= ' ') this.at++;
      else if (!((next === '#' || next === '/' || next === ';') && this.skip(this.comment))) return next;
    }
    return '';
  }

  accept(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.at++;
    return isNext;
  }

  expect(character: string): void {
    if (!this.accept(character)) this.expected(`"${character}"`);
  }

  /** Passes the next token and gives it, if it matches. */
  match(pattern: RegExp): string | undefined {
    this.peek();
    const start = this.at;
    return this.skip(pattern) ? this.text.slice(start, this.at) : undefined;
  }

  /** As a C library may print one. Any kind of NaN or infinity gives NaN. */
  number(): number | undefined {
    const word = this.match(/[-+]?(1\.#\w+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|(nan(\(\w*\))?|inf(inity)?)(?![\w:]))/iy);
    return word === undefined ? undefined : Number(word);
  }

  expected(what: string): never {
    const found = this.match(/[!-~]{1,40}/y);
    if (found !== undefined) return this.fail(`expected ${what}, but found ${JSON.stringify(found)}`);
    return this.fail(this.peek() ? `expected ${what}` : `the file is cut short: expected ${what}`);
  }

  fail(problem: string): never {
    let line = 1;
    for (const _ of this.text.slice(0, this.at).matchAll(/\r\n?|\n/g)) line++;
    throw new MeshrayError(`${this.name}:${line}: ${problem}`);
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const matches = pattern.test(this.text);
    if (matches) this.at = pattern.lastIndex;
    return matches;
  }
}
