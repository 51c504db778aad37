/** A file's bytes, or a stand-in that reads only the ranges that are asked for. */
export interface Sliceable {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

/** Whether `bytes` hold the characters of `text`, one to a byte, at `offset`. */
export function hasText(bytes: Uint8Array, text: string, offset = 0): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[offset + i] !== text.charCodeAt(i)) return false;
  return true;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
