import { getOrMake } from '../../cached.js';
import type { Rgb } from '../../maths/color.js';
import type { Vector } from '../../maths/vector.js';
import { merge } from '../../mesh/merge.js';
import { Mesh } from '../../mesh/mesh.js';
import type { Piece } from './drawing.js';
import { maxTurn } from './flatten.js';
import { around, cross, distance, type Loop, minus, type Point, plus, shadingNormals } from './polygon.js';
import { roofOver, type Slope } from './roof.js';
import type { RoofPoint } from './wavefront.js';

export interface SolidOptions {
  depth: number;
  bevel: number;
  smooth: boolean;
  /** The length that a texture's side covers. */
  textureSize: number;
}

/** Above any turn between the chords of a curve. */
const creaseAngle = 2 * maxTurn;

/** The triangles of one part, as they are gathered. */
class Surface {
  private readonly vertices: number[] = [];
  private readonly normals: number[] = [];
  private readonly textureCoords: number[] = [];
  private readonly colors: number[] = [];
  readonly triangles: number[] = [];

  addVertex({ x, y }: Point, z: number, normal: Vector, u: number, v: number, color?: Rgb): number {
    this.normals.push(normal[0], normal[1], normal[2]);
    this.textureCoords.push(u, v);
    if (color) this.colors.push(color[0], color[1], color[2], 1);
    return this.vertices.push(x, y, z) / 3 - 1;
  }

  toMesh(name: string, smooth: boolean): Mesh {
    const { vertices, normals, textureCoords, colors, triangles } = this;
    return new Mesh({
      vertices,
      triangles,
      textureCoords,
      normals: smooth ? normals : undefined,
      colors: colors.length > 0 ? colors : undefined,
      parts: [{ name, start: 0, count: triangles.length / 3 }],
    });
  }
}

/** Extrudes pieces evenly to either side of z = 0, with the parts `front`, `back`, `sides` and, if it has one, `bevel`. */
export function solidFrom(pieces: readonly Piece[], { depth, bevel, smooth, textureSize }: SolidOptions): Mesh {
  const parts = { front: new Surface(), back: new Surface(), sides: new Surface(), bevel: new Surface() };

  for (const { loops: region, color } of pieces) {
    const { loops, height, top, slopes } = roofOver(region, bevel);
    const eaves = depth / 2 - height;
    const inwardNormals = loops.map((loop) => shadingNormals(loop, true, creaseAngle));

    /** `facing` is 1 for the front and −1 for the back, which is its mirror image. */
    function addRoof(surface: Surface, corners: RoofPoint[], facing: number, inwardAt?: (point: Point) => Point): void {
      const indices = new Map<RoofPoint, number>();
      const addVertex = (point: RoofPoint) => {
        const { x, y } = inwardAt?.(point) ?? { x: 0, y: 0 };
        const z = facing * (point.height === height ? depth / 2 : eaves + point.height);
        const [u, v] = [0.5 + (facing * point.x) / textureSize, 0.5 - point.y / textureSize];
        return surface.addVertex(point, z, [-x, -y, facing], u, v, color);
      };
      for (let i = 0; i < corners.length; i += 3) {
        const [a, b, c] = [corners[i + 1 - facing], corners[i + 1], corners[i + 1 + facing]];
        if (distance(a, b) === 0 || distance(b, c) === 0 || distance(c, a) === 0) continue;
        for (const point of [a, b, c]) surface.triangles.push(getOrMake(indices, point, addVertex));
      }
    }

    function addWall(loop: Loop, normals: [Point, Point][]): void {
      let along = 0;
      const addPost = (point: Point, { x, y }: Point) =>
        [-eaves, eaves].map((z) =>
          parts.sides.addVertex(point, z, [-x, -y, 0], along / textureSize, 0.5 - z / textureSize, color),
        );
      for (const [i, start] of loop.entries()) {
        const end = around(loop, i + 1);
        const [startBack, startFront] = addPost(start, normals[i][0]);
        along += distance(start, end);
        const [endBack, endFront] = addPost(end, normals[i][1]);
        parts.sides.triangles.push(startBack, endBack, endFront, startBack, endFront, startFront);
      }
    }

    for (const facing of [1, -1]) {
      addRoof(facing > 0 ? parts.front : parts.back, top, facing);
      for (const slope of slopes) addRoof(parts.bevel, slope.corners, facing, slopeNormals(slope, inwardNormals));
    }
    if (eaves > 0) for (const [i, loop] of loops.entries()) addWall(loop, inwardNormals[i]);
  }

  // A part stays even if the bevel has eaten all of it, so that a material for it is no error.
  const named = Object.entries(parts).filter(([name]) => name !== 'bevel' || bevel > 0);
  return merge(named.map(([name, surface]) => surface.toMesh(name, smooth)));
}

/** Blends the normals at an edge's ends across its slope, so that the slopes along a curve shade as one. */
function slopeNormals({ face, edge }: Slope, normals: [Point, Point][][]): (point: Point) => Point {
  if (!edge) return () => face.normal;
  const [atStart, atEnd] = normals[edge[0]][edge[1]];
  return (point) => {
    // The share of the way from the line along the first normal to that along the second.
    const offset = minus(point, face.start);
    const fromStart = Math.max(0, cross(offset, atStart));
    const toEnd = Math.max(
      0,
      face.length * cross({ x: face.normal.y, y: -face.normal.x }, atEnd) - cross(offset, atEnd),
    );
    return plus(atStart, minus(atEnd, atStart), fromStart / (fromStart + toEnd || 1));
  };
}
