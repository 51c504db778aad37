import { toLinearColors } from '../colors.js';
import { GrowingArray } from '../growing-array.js';

/** ZBrush's vertex colours, which it writes in "#MRGB" comments after the vertices that they paint. */
export class Polypaint {
  /** sRGB triples, by how many vertices come before them. */
  private readonly blocks = new Map<number, GrowingArray<Float32Array>>();

  /** `digits` has eight for each vertex: a sculpting mask, red, green and blue. */
  add(digits: string, verticesPassed: number): void {
    const block = this.blocks.get(verticesPassed) ?? new GrowingArray(Float32Array);
    for (const [entry] of digits.matchAll(/[\da-f]{8}/giy)) {
      const rgb = Number.parseInt(entry.slice(2), 16);
      block.push3(rgb >> 16, (rgb >> 8) & 255, rgb & 255);
    }
    if (block.length > 0) this.blocks.set(verticesPassed, block);
  }

  /** Paints over any RGBA `colors` that the vertices have of their own. */
  apply(colors: Float32Array | undefined, vertexCount: number): Float32Array | undefined {
    if (this.blocks.size === 0) return colors;
    const painted = colors ?? new Float32Array(4 * vertexCount).fill(1);
    for (const [end, block] of this.blocks) {
      const start = 4 * Math.max(0, end - block.length / 3);
      painted.set(toLinearColors(block.finish(), true).subarray(0, painted.length - start), start);
    }
    return painted;
  }
}
