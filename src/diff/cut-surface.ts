import { GrowingArray } from '../formats/growing-array.js';
import { Mesh } from '../mesh/mesh.js';
import { alreadyChecked } from '../mesh/mesh-data.js';
import { PartList } from '../mesh/part-list.js';
import { Verdict } from '../render/generated/layout.js';
import type { Verdicts } from './compare.js';
import type { Surface } from './surface.js';

/** A mesh of the triangles and pieces that got each verdict in `parts`, under its name there. None if there are none. */
export function cutSurface(
  surface: Surface,
  judged: Verdicts,
  parts: [name: string, verdict: number][],
): Mesh | undefined {
  const { verdicts, pieceStarts, pieceVerdicts, pieceWeights } = judged;
  const positions = new Attribute(surface.vertices, surface.triangles, pieceVerdicts.length);
  const normals = new Attribute(surface.normals, surface.normalIndices, pieceVerdicts.length);
  const partList = new PartList();
  for (const [name, verdict] of parts) {
    partList.begin(name, positions.indices.length / 3);
    for (let triangle = 0; triangle < verdicts.length; triangle++) {
      // One with no area still joins its neighbours.
      if ((verdicts[triangle] || Verdict.Unchanged) === verdict) {
        positions.keep(triangle);
        normals.keep(triangle);
      }
      for (let piece = pieceStarts[triangle]; piece < pieceStarts[triangle + 1]; piece++) {
        if (pieceVerdicts[piece] !== verdict) continue;
        positions.interpolate(triangle, pieceWeights, 9 * piece);
        normals.interpolate(triangle, pieceWeights, 9 * piece);
      }
    }
  }
  if (positions.indices.length === 0) return undefined;
  const geometry = { vertices: positions.values.finish(), triangles: positions.indices.finish() };
  return new Mesh({
    ...geometry,
    [alreadyChecked]: geometry,
    normals: normals.values.finish(),
    normalIndices: normals.indices.finish(),
    parts: partList.finish(positions.indices.length / 3),
  });
}

/** Gathers one indexed attribute of the new mesh, such as its positions, from the surface's. */
class Attribute {
  readonly values: GrowingArray<Float64Array>;
  readonly indices: GrowingArray<Uint32Array>;
  /** Where each of the surface's values has been copied to, plus one. */
  private readonly copies: Uint32Array;

  constructor(
    private readonly source: Float64Array,
    private readonly sourceIndices: Uint32Array,
    pieceCount: number,
  ) {
    this.values = new GrowingArray(Float64Array, source.length + 9 * pieceCount);
    this.indices = new GrowingArray(Uint32Array, sourceIndices.length + 3 * pieceCount);
    this.copies = new Uint32Array(source.length / 3);
  }

  keep(triangle: number): void {
    const { source, copies, values } = this;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const index = this.sourceIndices[corner];
      if (copies[index] === 0) {
        values.push3(source[3 * index], source[3 * index + 1], source[3 * index + 2]);
        copies[index] = values.length / 3;
      }
      this.indices.push(copies[index] - 1);
    }
  }

  /** Adds a piece of a triangle, whose weights are from `start`. They are float32, so their sum is only about 1. */
  interpolate(triangle: number, weights: Float32Array, start: number): void {
    const { source, sourceIndices } = this;
    const a = 3 * sourceIndices[3 * triangle];
    const b = 3 * sourceIndices[3 * triangle + 1];
    const c = 3 * sourceIndices[3 * triangle + 2];
    for (let at = start; at < start + 9; at += 3) {
      const sum = weights[at] + weights[at + 1] + weights[at + 2];
      this.indices.push(this.values.length / 3);
      for (let axis = 0; axis < 3; axis++) {
        const weighted =
          source[a + axis] * weights[at] + source[b + axis] * weights[at + 1] + source[c + axis] * weights[at + 2];
        this.values.push(weighted / sum);
      }
    }
  }
}
