// A gzip file may be several members end to end, as bgzip writes it. DecompressionStream takes only one, so this uses fflate.
import crc32 from 'crc-32';
import { Gunzip } from 'fflate/browser';
import { MeshrayError } from '../../error.js';
import { checkLimit, limitProblem } from '../../limits.js';
import { viewOf } from '../bytes.js';
import { canInflateTo, chunksOf, damaged } from './inflate.js';

/** A member ends with its CRC-32 and its size. */
const TRAILER_SIZE = 8;

export function gunzip(bytes: Uint8Array, name: string): Uint8Array {
  // The trailer has only the last member's size, modulo 4 GB, and is noise if the file is cut short.
  const stated = bytes.length >= 4 ? viewOf(bytes).getUint32(bytes.length - 4, true) : 0;
  if (!canInflateTo(stated, bytes.length)) throw damaged(name);
  const problem = limitProblem('inflatedBytes', stated, `bytes inflated from ${name}`);
  if (problem) throw new MeshrayError(`${problem}. If it should be smaller, the file is cut short`);
  const guess = new Uint8Array(stated);
  const size = inflateMembers(guess, bytes, name);
  if (size <= guess.length) return guess.subarray(0, size);
  const whole = new Uint8Array(size);
  inflateMembers(whole, bytes, name);
  return whole;
}

/** Gives their whole length, which may be more than fits in `target`. */
function inflateMembers(target: Uint8Array, bytes: Uint8Array, name: string): number {
  let [size, crc] = [0, 0];
  const stream = new Gunzip((chunk) => {
    checkLimit('inflatedBytes', size + chunk.length, `bytes inflated from ${name} so far`);
    if (size + chunk.length <= target.length) target.set(chunk, size);
    size += chunk.length;
    crc = crc32.buf(chunk, crc);
  });
  stream.onmember = (end) => {
    if (crc !== viewOf(bytes).getInt32(end - TRAILER_SIZE, true)) throw damaged(name);
    crc = 0;
  };
  try {
    for (const chunk of chunksOf(bytes)) stream.push(chunk);
    stream.push(new Uint8Array(), true);
    stream.onmember(bytes.length);
  } catch (cause) {
    throw cause instanceof MeshrayError ? cause : damaged(name, cause);
  }
  return size;
}
