import * as z from 'zod/mini';
import { count, nonNegative } from '../check/numbers.js';
import { dot, type Vector } from '../maths/vector.js';
import { Mesh } from '../mesh/mesh.js';
import { pictureAxes } from './rectangle.js';
import { defineShape, lengthOption, option } from './shape.js';

const countTriangles = ({ segments }: { segments: number }) => 12 + 24 * segments + 8 * segments ** 2;

export const beveledCubeShape = defineShape({
  name: 'beveledCube',
  options: z
    .strictObject({
      size: lengthOption(2, 'The distance between opposite faces.'),
      bevel: option(z.optional(nonNegative), 'How far each face is inset. Default: 0.15 of size.'),
      segments: option(z._default(count(1, 256), 1), 'More than 1 rounds the bevel.'),
      smooth: option(z.optional(z.boolean()), 'Shades the bevel as if round. Default: whether segments is above 1.'),
    })
    .check(
      z.refine(({ size, bevel = 0 }) => bevel <= size / 2, { path: ['bevel'], error: 'must be at most half of size.' }),
    ),
  countTriangles,
  build({ size, bevel = 0.15 * size, segments, smooth = segments > 1 }) {
    const cube = new CubeBuilder(size, bevel, segments);
    for (const axis of axes) for (const sign of signs) cube.addFace(axis, sign);
    for (const axis of axes) for (const first of signs) for (const second of signs) cube.addEdge(axis, first, second);
    for (const x of signs) for (const y of signs) for (const z of signs) cube.addCorner([x, y, z]);
    const parts = [
      { name: 'faces', start: 0, count: 12 },
      { name: 'edges', start: 12, count: 24 * segments },
      { name: 'corners', start: 12 + 24 * segments, count: 8 * segments ** 2 },
    ];
    return new Mesh({ ...cube.data, normals: smooth ? cube.data.normals : undefined, parts });
  },
});

const axes = [0, 1, 2];
const signs = [1, -1];

/** A vertex: its corner's signs, and how many of the bevel's steps it has turned towards each axis. */
type Spot = readonly [corner: Vector, steps: Vector];

/** Puts a triple's first value on `axis`, and the others on the axes after it. */
function startingAt(axis: number, values: Vector): Vector {
  return [values[(3 - axis) % 3], values[(4 - axis) % 3], values[(5 - axis) % 3]];
}

/** Every vertex lies on a ball of radius `bevel` in one of the corners, and is shared by all the triangles that meet there. */
class CubeBuilder {
  readonly data = {
    vertices: [] as number[],
    normals: [] as number[],
    triangles: [] as number[],
    textureCoords: [] as number[],
    textureIndices: [] as number[],
  };
  readonly #vertexAt = new Map<string, number>();

  constructor(
    private readonly size: number,
    private readonly bevel: number,
    private readonly segments: number,
  ) {}

  addFace(axis: number, sign: number): void {
    const steps = startingAt(axis, [this.segments, 0, 0]);
    const spot = (first: number, second: number): Spot => [startingAt(axis, [sign, first, second]), steps];
    this.#addPolygon([spot(1, 1), spot(-1, 1), spot(-1, -1), spot(1, -1)], startingAt(axis, [sign, 0, 0]), sign);
  }

  /** The strip that runs along `axis`. */
  addEdge(axis: number, first: number, second: number): void {
    const spot = (end: number, step: number): Spot => [
      startingAt(axis, [end, first, second]),
      startingAt(axis, [0, this.segments - step, step]),
    ];
    for (let step = 0; step < this.segments; step++) {
      const spots = [spot(1, step), spot(-1, step), spot(-1, step + 1), spot(1, step + 1)];
      this.#addPolygon(spots, startingAt(axis, [0, first, second]), first * second);
    }
  }

  addCorner(corner: Vector): void {
    const spot = (y: number, z: number): Spot => [corner, [this.segments - y - z, y, z]];
    const winding = corner[0] * corner[1] * corner[2];
    for (let y = 0; y < this.segments; y++) {
      for (let z = 0; y + z < this.segments; z++) {
        this.#addPolygon([spot(y, z), spot(y + 1, z), spot(y, z + 1)], corner, winding);
        if (y + z + 1 < this.segments)
          this.#addPolygon([spot(y + 1, z), spot(y + 1, z + 1), spot(y, z + 1)], corner, winding);
      }
    }
  }

  /** Adds a polygon, backwards if `winding` is negative. The texture is projected along `facing`, one unit to `size`. */
  #addPolygon(spots: Spot[], facing: Vector, winding: number): void {
    const { vertices, triangles, textureCoords, textureIndices } = this.data;
    const { right, down } = pictureAxes(facing);
    const corners = (winding < 0 ? spots.toReversed() : spots).map((spot) => this.#vertex(spot));
    const firstCoord = textureCoords.length / 2;
    for (const vertex of corners) {
      const position: Vector = [vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]];
      textureCoords.push(0.5 + dot(position, right) / this.size, 0.5 + dot(position, down) / this.size);
    }
    for (let last = 2; last < corners.length; last++) {
      triangles.push(corners[0], corners[last - 1], corners[last]);
      textureIndices.push(firstCoord, firstCoord + last - 1, firstCoord + last);
    }
  }

  #vertex([corner, steps]: Spot): number {
    const key = `${corner} ${steps}`;
    const known = this.#vertexAt.get(key);
    if (known !== undefined) return known;
    const leans = steps.map((step) => Math.sin((step / this.segments) * (Math.PI / 2)));
    for (const axis of axes) {
      const lean = leans[axis] / Math.hypot(...leans);
      this.data.normals.push(corner[axis] * lean);
      this.data.vertices.push(corner[axis] * (this.size / 2 - this.bevel * (1 - lean)));
    }
    this.#vertexAt.set(key, this.#vertexAt.size);
    return this.#vertexAt.size - 1;
  }
}

export type BeveledCubeOptions = z.input<typeof beveledCubeShape.options>;

/**
 * A cube with its edges and corners cut off or rounded, with the parts `faces`, `edges` and `corners`.
 *
 * @example
 * const cube = beveledCube({ size: 2, bevel: 0.3 }).rotate(45, 'z').rotate(45, 'x').rotate(30, 'y');
 */
export const beveledCube: (options?: BeveledCubeOptions) => Mesh = beveledCubeShape.build;
