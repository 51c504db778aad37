/** A sixel is a column of six pixels, written as this plus a bit for each, with the top pixel lowest. */
const EMPTY_SIXEL = 0x3f;
/** The second parameter, 1, tells the terminal not to clear the area first, which would flicker. */
const [START, END] = ['\x1bP0;1q', '\x1b\\'];

const decoder = new TextDecoder();

export interface IndexedPicture {
  width: number;
  height: number;
  /** Each pixel's place in `colors`, top row first. */
  indices: Uint8Array;
  /** Red, green and blue, from 0 to 255. */
  colors: readonly number[][];
}

/**
 * DEC's Sixel graphics, with each pixel magnified `scale` times. The sixel package's encoder sets an undeclared global,
 * which fails in a module bundle.
 */
export function encodeSixel({ width, height, indices, colors }: IndexedPicture, scale: number): string {
  const percent = (byte: number) => Math.round(byte / 2.55);
  const registers = colors.map((color, index) => `#${index};2;${color.map(percent).join(';')}`);
  const bands: string[] = [];
  // One band of six rows, as a row of sixels for each colour, and the span of each row that isn't empty.
  const sixels = new Uint8Array(colors.length * width);
  const [starts, ends] = [new Int32Array(colors.length), new Int32Array(colors.length)];
  const runs = new RunWriter(width, colors.length);
  for (let top = 0; top < height * scale; top += 6) {
    starts.fill(width);
    ends.fill(0);
    for (let bit = 0; bit < 6 && top + bit < height * scale; bit++) {
      const row = width * Math.floor((top + bit) / scale);
      for (let x = 0; x < width; x++) {
        const index = indices[row + x];
        sixels[index * width + x] |= 1 << bit;
        if (x < starts[index]) starts[index] = x;
        if (x >= ends[index]) ends[index] = x + 1;
      }
    }
    for (let index = 0; index < colors.length; index++) {
      if (ends[index] === 0) continue;
      const span = sixels.subarray(index * width + starts[index], index * width + ends[index]);
      runs.pass(index, starts[index], span, scale);
      span.fill(0);
    }
    bands.push(runs.flush());
  }
  return `${START}"1;1;${width * scale};${height * scale}${registers.join('')}${bands.join('-')}${END}`;
}

/** Run-length encodes a band, in one pass across it for each colour. */
class RunWriter {
  private readonly bytes: Uint8Array;
  private length = 0;

  /** A column has at most six colours, each with a run and a gap before it of up to seven bytes. */
  constructor(width: number, colorCount: number) {
    this.bytes = new Uint8Array(6 * 2 * 7 * width + '#255$'.length * colorCount);
  }

  pass(register: number, skipped: number, sixels: Uint8Array, scale: number): void {
    this.text(`#${register}`);
    this.run(0, skipped * scale);
    for (let start = 0, end = 1; start < sixels.length; start = end++) {
      while (end < sixels.length && sixels[end] === sixels[start]) end++;
      this.run(sixels[start], (end - start) * scale);
    }
    this.text('$');
  }

  flush(): string {
    const text = decoder.decode(this.bytes.subarray(0, this.length));
    this.length = 0;
    return text;
  }

  private run(sixel: number, count: number): void {
    if (count > 3) this.text(`!${count}`);
    for (let left = count > 3 ? 1 : count; left > 0; left--) this.bytes[this.length++] = EMPTY_SIXEL + sixel;
  }

  private text(text: string): void {
    for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
  }
}
