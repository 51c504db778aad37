// Each function reads the text of one kind of flag. Commander puts the flag's name before a complaint.
import { InvalidArgumentError } from 'commander';
import { limits } from '../node/index.js';

export type FrameRange = 'all' | { first: number; last: number };

/** The share numbered `index`, from 1, of `count` shares. */
export interface Shard {
  index: number;
  count: number;
}

export function parseNumber(text: string): number {
  const number = text.trim() === '' ? Number.NaN : Number(text);
  if (Number.isFinite(number)) return number;
  const isDecimalComma = /^-?\d+,\d+$/.test(text);
  throw new InvalidArgumentError(isDecimalComma ? 'Write a decimal point, not a comma.' : 'Give a number.');
}

export function parseSeconds(text: string): number {
  const seconds = parseNumber(text.replace(/s$/, ''));
  if (seconds > 0) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

export function parseWhole(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = parseNumber(text);
    if (Number.isInteger(number) && number >= min && number <= max) return number;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function parseSize(text: string): [number, number] {
  const [width, height] = (/^(\d+)\s*[x×]\s*(\d+)$/i.exec(text.trim()) ?? []).slice(1).map(Number);
  if (!(width > 0 && height > 0)) throw new InvalidArgumentError('Give a width and a height, such as 800x600.');
  if (Math.max(width, height) <= limits.imageSide && width * height <= limits.imagePixels) return [width, height];
  const square = Math.sqrt(limits.imagePixels);
  throw new InvalidArgumentError(`The limit is ${limits.imageSide} a side, and the area of ${square}x${square}.`);
}

export function parseFrames(text: string): FrameRange {
  if (text.toLowerCase() === 'all') return 'all';
  const [, first, last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(text.trim()) ?? [];
  if (Number(first) <= Number(last)) return { first: Number(first), last: Number(last) };
  throw new InvalidArgumentError('Give the first and last frame, such as 0-29, or "all".');
}

export function parseShard(text: string): Shard {
  const [index, count] = (/^(\d+)\/(\d+)$/.exec(text.trim()) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Shards count from 1: of four, give 1/4, 2/4, 3/4 or 4/4.');
}

export function parseChoice(choices: readonly string[]): (text: string) => string {
  return (text) => {
    if (choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
}

/** Several, with commas between them or by repeating the flag. They come out once each, in the order of `choices`. */
export function parseChoices(choices: readonly string[]): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    const chosen = [...earlier, ...text.split(',').map((name) => parseChoice(choices)(name.trim()))];
    return choices.filter((name) => chosen.includes(name));
  };
}
