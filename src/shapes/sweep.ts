import { cross, type Vector } from '../maths/vector.js';
import type { Patch, Row } from './patches.js';

/** Where a tube's cross-section lies, and how large it is there. */
export interface Ring {
  center: Vector;
  /** Unit vectors: along the path, and at right angles to it, away from the centre of its bend. */
  forward: Vector;
  outward: Vector;
  radius: number;
  /** How much the radius grows for each unit along the path. */
  taper: number;
  /** One over the radius of the path's bend. */
  curvature: number;
  /** The share of the path that lies before the ring. */
  along: number;
}

/** The cross-section: `sides` corners, each at `profile(angle)` times a ring's radius. By default a circle. */
export interface CrossSection {
  sides: number;
  profile?: (angle: number) => number;
}

/** Where a ring lies on a circle about the y axis, `angle` radians from +x by the right-hand rule. */
export function onArc(arcRadius: number, angle: number) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const center: Vector = [arcRadius * cos, 0, -arcRadius * sin];
  return { center, forward: [-sin, 0, -cos] as const, outward: [cos, 0, -sin] as const, curvature: 1 / arcRadius };
}

/** The frame of a ring on a path down the y axis, which puts the middle of a texture towards +z. */
export const downward = { forward: [0, -1, 0], outward: [0, 0, -1], curvature: 0 } as const;

/** The tube through `rings`. Its texture's u goes round it, and v along it. */
export function sweep(part: string, rings: readonly Ring[], section: CrossSection): Patch {
  const { sides } = section;
  const corners = listCorners(section);
  function fillRow(row: number, { positions, normals, coords }: Row): void {
    const ring = rings[row];
    const { forward, outward, radius, taper, curvature } = ring;
    const sideways = sidewaysOf(ring);
    placeRing(positions, ring, corners);
    for (let column = 0; column <= sides; column++) {
      const { x, reach, normalX, normalY } = corners[column];
      // The outside of a bend is longer than the path, so the same taper is gentler there.
      const lean = taper === 0 ? 0 : (-taper * reach) / (1 + curvature * radius * x);
      for (let axis = 0; axis < 3; axis++) {
        normals[3 * column + axis] = normalX * outward[axis] + normalY * sideways[axis] + lean * forward[axis];
      }
      coords[2 * column] = column / sides;
      coords[2 * column + 1] = ring.along;
    }
  }
  return { part, columns: sides, rows: rings.length - 1, fillRow };
}

/** The flat lid on a tube's first or last ring. */
export function cap(part: string, end: 'first' | 'last', ring: Ring, section: CrossSection): Patch {
  const corners = listCorners(section);
  const [facing, rimRow] = end === 'first' ? [-1, 1] : [1, 0];
  const normal = ring.forward.map((value) => facing * value);
  function fillRow(row: number, { positions, normals, coords }: Row): void {
    const spread = row === rimRow ? 1 : 0;
    placeRing(positions, { ...ring, radius: spread * ring.radius }, corners);
    corners.forEach(({ x, y }, column) => {
      normals.set(normal, 3 * column);
      coords[2 * column] = 0.5 - (spread * y) / 2;
      coords[2 * column + 1] = 0.5 + (facing * spread * x) / 2;
    });
  }
  return { part, columns: section.sides, rows: 1, fillRow };
}

const sidewaysOf = ({ outward, forward }: Ring) => cross(outward, forward);

function placeRing(positions: Float64Array, ring: Ring, corners: readonly { x: number; y: number }[]): void {
  const sideways = sidewaysOf(ring);
  for (let axis = 0; axis < 3; axis++) {
    const [center, xAxis, yAxis] = [ring.center[axis], ring.radius * ring.outward[axis], ring.radius * sideways[axis]];
    for (let i = 0; i < corners.length; i++)
      positions[3 * i + axis] = center + corners[i].x * xAxis + corners[i].y * yAxis;
  }
}

/** The cross-section's corners, with the first repeated last for the texture's seam. */
function listCorners({ sides, profile = () => 1 }: CrossSection) {
  const step = 1e-5;
  return Array.from({ length: sides + 1 }, (_, side) => {
    const angle = (2 * Math.PI * (side % sides)) / sides;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = profile(angle);
    const flare = (profile(angle + step) - profile(angle - step)) / (2 * step * reach);
    return { x: reach * cos, y: reach * sin, reach, normalX: cos + flare * sin, normalY: sin - flare * cos };
  });
}
