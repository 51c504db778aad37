// gifenc has no types, and its default entry hides its names from Node's `import`.
declare module 'gifenc/dist/gifenc.esm.js' {
  interface FrameOptions {
    /** The first frame also writes the screen's size, the global palette and the loop count. */
    first: boolean;
    palette?: number[][];
    /** In milliseconds. */
    delay: number;
    /** 0 loops for ever, and -1 plays once. */
    repeat: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(options: { auto: false }): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  };

  export function quantize(rgba: Uint8Array, maxColors: number): number[][];
}
