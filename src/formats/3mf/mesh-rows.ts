import { activeLimits, checkLimit } from '../../limits.js';
import { GrowingArray } from '../growing-array.js';
import type { Row, Rows } from './rows.js';

/** In `properties`, for an attribute that a triangle lacks. */
export const UNSET = 0xffffffff;

/** What PrusaSlicer, and Bambu Studio and its forks, call a triangle's painting. */
const paintKeys = { prusa: 'slic3rpe:mmu_segmentation', bambu: 'paint_color' };

const triangleKeys = ['v1', 'v2', 'v3', 'pid', 'p1', 'p2', 'p3'];

/** A <mesh> as it is written. */
export class MeshRows {
  readonly vertices = new GrowingArray(Float64Array);
  readonly triangles = new GrowingArray(Uint32Array);
  /** pid, p1, p2 and p3 of each triangle, up to the last that has any. */
  readonly properties = new GrowingArray(Uint32Array);
  readonly painting = { codes: new Map<number, string>(), isPrusa: false };

  constructor(private readonly fileName: string) {}

  readonly vertexRows: Rows = {
    tag: 'vertex',
    numberKeys: ['x', 'y', 'z'],
    add: ({ numbers, scanner }) => {
      const { vertices } = this;
      if (Number.isNaN(Math.abs(numbers[0]) + Math.abs(numbers[1]) + Math.abs(numbers[2]))) {
        scanner.fail('a vertex needs x, y and z');
      }
      vertices.push3(numbers[0], numbers[1], numbers[2]);
      if (vertices.length > 3 * activeLimits.vertices) this.refuse('vertices');
    },
  };

  readonly triangleRows: Rows = {
    tag: 'triangle',
    numberKeys: triangleKeys,
    textKeys: Object.values(paintKeys),
    add: (row) => {
      const { numbers } = row;
      const { triangles } = this;
      const vertexCount = this.vertices.length / 3;
      for (let i = 0; i < 3; i++) {
        if (numbers[i] >>> 0 !== numbers[i] || numbers[i] >= vertexCount) this.refuseCorner(row, i);
      }
      if (!Number.isNaN(numbers[3]) || !Number.isNaN(numbers[4])) this.addProperties(row);
      if (row.text !== undefined) {
        this.painting.codes.set(triangles.length / 3, row.text);
        this.painting.isPrusa = row.textKey === paintKeys.prusa;
      }
      triangles.push3(numbers[0], numbers[1], numbers[2]);
      if (triangles.length > 3 * activeLimits.triangles) this.refuse('triangles');
    },
  };

  private addProperties({ numbers }: Row): void {
    this.properties.padTo((4 * this.triangles.length) / 3, UNSET);
    // Some programs write −1 for "none".
    for (let i = 3; i < 7; i++) this.properties.push(numbers[i] >= 0 ? Math.min(numbers[i], UNSET - 1) : UNSET);
  }

  private refuse(list: 'vertices' | 'triangles'): void {
    checkLimit(list, this[list].length / 3, `${list} in ${this.fileName}`);
  }

  private refuseCorner({ numbers, scanner }: Row, corner: number): never {
    if (Number.isNaN(numbers[corner])) scanner.fail('a triangle needs v1, v2 and v3');
    const count = this.vertices.length / 3;
    return scanner.fail(`a triangle uses vertex ${numbers[corner]}, but there are ${count}, numbered from 0`);
  }
}
