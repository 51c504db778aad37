import { toRadians } from '../maths/vector.js';
import { triangleNormals } from './facet.js';
import { findTwins, nextCorner, triangleOf } from './half-edges.js';
import { dotAt } from './vectors.js';
import { weld } from './weld.js';

/** Triangles, and the normals that they are shaded with if they are smooth. */
export interface Shell {
  positions: Float32Array;
  triangles: Uint32Array;
  normals?: Float32Array;
  normalIndices: Uint32Array;
}

/** A smooth edge is drawn only where it lies on a silhouette. */
export const edgeKinds = ['border', 'crease', 'smooth', 'flat'] as const;

/** Four vertices an edge: its two ends, then the far corner of the triangle on each side. */
export type Edges = Record<(typeof edgeKinds)[number], Uint32Array>;

const [BORDER, CREASE, SMOOTH, FLAT, REPEAT] = [0, 1, 2, 3, 4];

/** A bend of more than this is a crease however it is shaded. */
const CORNER = Math.cos(toRadians(55));
/** With flat shading, a bend of more than this is a crease, so that a prism of twelve sides passes for a cylinder. */
const FACET = Math.cos(toRadians(31));
/** With smooth shading, a crease is a bend across which the normals jump by more than this. */
const SPLIT = Math.cos(toRadians(12));
const COPLANAR = Math.cos(toRadians(0.01));

/** Joins triangles where their corners coincide. */
export function connect({ positions, triangles }: Pick<Shell, 'positions' | 'triangles'>) {
  const vertices = new Float64Array(positions);
  const { corners, pointCount } = weld(vertices, triangles);
  const areas = new Float64Array(triangles.length / 3);
  const faces = triangleNormals(vertices, triangles, areas);
  return { corners, pointCount, areas, faces, twins: findTwins(corners, pointCount, faces) };
}

/** Sorts a mesh's edges by kind. It makes no difference which way each triangle is wound. */
export function findEdges(shell: Shell): Edges {
  const { triangles } = shell;
  const { corners, areas, faces, twins } = connect(shell);
  const kinds = new Uint8Array(twins.length);
  const counts = new Uint32Array(REPEAT + 1);

  function kindOf(edge: number, twin: number): number {
    if (areas[triangleOf(edge)] === 0) return REPEAT;
    // A triangle with no area has no direction. Whether a border is a real one is settled when it is drawn.
    if (twin < 0 || areas[triangleOf(twin)] === 0) return BORDER;
    if (twin < edge && twins[twin] === edge) return REPEAT;
    const isOpposed = corners[edge] !== corners[twin];
    const bend = dotAt(faces, triangleOf(edge), faces, triangleOf(twin)) * (isOpposed ? 1 : -1);
    if (bend > COPLANAR) return FLAT;
    if (bend > SPLIT) return SMOOTH;
    const isCrease = shell.normals ? bend < CORNER || isSplit(shell, edge, twin, isOpposed) : bend < FACET;
    return isCrease ? CREASE : SMOOTH;
  }
  for (let edge = 0; edge < twins.length; edge++) {
    kinds[edge] = kindOf(edge, twins[edge]);
    counts[kinds[edge]]++;
  }

  const lists = edgeKinds.map((_, kind) => new Uint32Array(4 * counts[kind]));
  for (let edge = 0; edge < twins.length; edge++) {
    if (kinds[edge] === REPEAT) continue;
    const list = lists[kinds[edge]];
    const at = 4 * --counts[kinds[edge]];
    list[at] = triangles[edge];
    list[at + 1] = triangles[nextCorner(edge)];
    list[at + 2] = triangles[nextCorner(nextCorner(edge))];
    list[at + 3] = triangles[nextCorner(nextCorner(twins[edge] < 0 ? edge : twins[edge]))];
  }
  const [border, crease, smooth, flat] = lists;
  return { border, crease, smooth, flat };
}

/** Whether the normals jump at both ends of an edge. One end isn't enough: they all differ at a cone's tip. */
function isSplit({ normals, normalIndices }: Shell, edge: number, twin: number, isOpposed: boolean): boolean {
  const vectors = normals as Float32Array;
  const jumps = (here: number, there: number): boolean => {
    const [a, b] = [3 * normalIndices[here], 3 * normalIndices[there]];
    const cosine = vectors[a] * vectors[b] + vectors[a + 1] * vectors[b + 1] + vectors[a + 2] * vectors[b + 2];
    return Math.abs(cosine) < SPLIT;
  };
  return (
    jumps(edge, isOpposed ? nextCorner(twin) : twin) && jumps(nextCorner(edge), isOpposed ? twin : nextCorner(twin))
  );
}
