import { viewOf } from '../bytes.js';
import { facetSize, headerSize } from './layout.js';

const topBit = 0x8000;
/** For facets that VisCAM's convention leaves without a colour. */
const unpainted = 0xcccccc;

const channel = (bits: number) => Math.round(((bits & 31) * 255) / 31);
const redFirst = (bits: number) => (channel(bits) << 16) | (channel(bits >> 5) << 8) | channel(bits >> 10);
const blueFirst = (bits: number) => (channel(bits >> 10) << 16) | (channel(bits >> 5) << 8) | channel(bits);

/**
 * Each facet's colour as 0xRRGGBB, from five bits a channel in its attribute. `attributeBits` are those that any has.
 *
 * | Convention | Header                | A facet has its own colour if | Lowest bits |
 * | ---------- | --------------------- | ----------------------------- | ----------- |
 * | Magics     | "COLOR=", the default | Its top bit is clear          | Red         |
 * | MeshLab    | The same, always grey | Its top bit is set            | Red         |
 * | VisCAM     | Anything else         | Its top bit is set            | Blue        |
 */
export function readColors(bytes: Uint8Array, count: number, attributeBits: number): Uint32Array | undefined {
  const header = String.fromCharCode(...bytes.subarray(0, 76));
  const tag = header.indexOf('COLOR=');
  if (tag < 0 && !(attributeBits & topBit)) return undefined;
  const view = viewOf(bytes);
  const attributes = new Uint32Array(count).map((_, i) => view.getUint16(headerSize + (i + 1) * facetSize - 2, true));
  if (tag < 0) {
    return isVisCam(attributes) ? attributes.map((bits) => (bits ? blueFirst(bits) : unpainted)) : undefined;
  }

  const fallback = view.getUint32(tag + 6) >>> 8;
  // Zero throughout is an exporter that filled in only the header.
  if (attributeBits === 0) return attributes.fill(fallback);
  const ownColor = /^COLOR=\x7f{3,4} MATERIAL=/.test(header) ? topBit : 0;
  return attributes.map((bits) => ((bits & topBit) === ownColor ? redFirst(bits) : fallback));
}

/** Other programs leave chance bits there, or fill it with one byte. */
function isVisCam(attributes: Uint32Array): boolean {
  return (
    attributes.every((bits) => bits === 0 || bits & topBit) && attributes.some((bits) => bits >> 8 !== (bits & 255))
  );
}
