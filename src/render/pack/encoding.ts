import { getOrMake } from '../../cached.js';
import { srgbToLinear } from '../../maths/color.js';
import { Arena } from '../engine/arena.js';
import type { Heap } from '../engine/heap.js';
import { ENCODING_STEPS, Encoding } from '../generated/layout.js';

const CURVES = {
  srgb: srgbToLinear,
  linear: (value: number): number => value,
};

export type EncodingName = keyof typeof CURVES;

type Addresses = Partial<Record<EncodingName, number>>;

const addressesIn = new WeakMap<Heap, Addresses>();

/** The kernel's tables for turning bytes into linear values and back. They are made once for each heap. */
export function encodingAt(heap: Heap, name: EncodingName): number {
  const addresses = getOrMake(addressesIn, heap, (): Addresses => ({}));
  addresses[name] ??= makeTables(new Arena(heap), CURVES[name]);
  return addresses[name];
}

function makeTables(arena: Arena, decode: (value: number) => number): number {
  const toByte = new Uint8Array(ENCODING_STEPS + 1);
  const firstStep = (byte: number): number => Math.ceil(decode((byte - 0.5) / 255) * ENCODING_STEPS);
  for (let byte = 1; byte < 256; byte++) toByte.fill(byte, firstStep(byte), firstStep(byte + 1));
  const toLinear = Float32Array.from({ length: 256 }, (_, byte) => decode(byte / 255));
  return arena.create(Encoding, {
    toLinear: arena.copy(toLinear),
    toByte: arena.copy(toByte),
    isLinear: decode === CURVES.linear,
  }).address;
}
