import { vec3 } from 'gl-matrix';
import type { Triple } from '../mesh/mesh-data.js';
import type { Patch } from './patches.js';

/** One cross-section of a tube. */
export interface Ring {
  center: Triple;
  /** Unit vectors: along the path, and at right angles to it, away from the centre of its bend. */
  forward: Triple;
  outward: Triple;
  radius: number;
  /** How much the radius grows for each unit along the path. */
  taper: number;
  /** One over the radius of the path's bend. */
  curvature: number;
  /** The share of the path that lies before the ring. */
  along: number;
}

/** The cross-section: `sides` corners, each at `profile(angle)` times a ring's radius. By default a circle. */
export interface Outline {
  sides: number;
  profile?: (angle: number) => number;
}

/** Where a ring lies on a circle about the y axis, `angle` radians from +x by the right-hand rule. */
export function onArc(arcRadius: number, angle: number) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const center: Triple = [arcRadius * cos, 0, -arcRadius * sin];
  return { center, forward: [-sin, 0, -cos] as const, outward: [cos, 0, -sin] as const, curvature: 1 / arcRadius };
}

/** The tube through `rings`. Its texture's u goes round it, and v along it. */
export function sweep(part: string, rings: readonly Ring[], outline: Outline): Patch {
  const corners = listCorners(outline);
  const sideways = new Float64Array(3);
  return {
    part,
    columns: outline.sides,
    rows: rings.length - 1,
    place(vertex, column, row) {
      const ring = rings[row];
      const corner = corners[column % outline.sides];
      const { normal } = vertex;
      vec3.cross(sideways, ring.outward, ring.forward);
      placeOnRing(vertex.position, ring, sideways, corner);

      // The outside of a bend is longer than the path, so the same taper is gentler there.
      const stretch = 1 + ring.curvature * ring.radius * corner.x;
      const lean = ring.taper === 0 ? 0 : (-ring.taper * corner.reach) / stretch;
      vec3.scale(normal, ring.outward, corner.normalX);
      vec3.scaleAndAdd(normal, normal, sideways, corner.normalY);
      vec3.scaleAndAdd(normal, normal, ring.forward, lean);
      vertex.u = column / outline.sides;
      vertex.v = ring.along;
    },
  };
}

/** The flat lid on a tube's first or last ring. */
export function cap(part: string, end: 'first' | 'last', ring: Ring, outline: Outline): Patch {
  const corners = listCorners(outline);
  const sideways = vec3.cross(new Float64Array(3), ring.outward, ring.forward);
  const [facing, rimRow] = end === 'first' ? [-1, 1] : [1, 0];
  return {
    part,
    columns: outline.sides,
    rows: 1,
    place(vertex, column, row) {
      const point = row === rimRow ? corners[column % outline.sides] : { x: 0, y: 0 };
      placeOnRing(vertex.position, ring, sideways, point);
      vec3.scale(vertex.normal, ring.forward, facing);
      vertex.u = 0.5 - point.y / 2;
      vertex.v = 0.5 + (facing * point.x) / 2;
    },
  };
}

function placeOnRing(position: vec3, ring: Ring, sideways: vec3, { x, y }: { x: number; y: number }): void {
  vec3.scaleAndAdd(position, ring.center, ring.outward, ring.radius * x);
  vec3.scaleAndAdd(position, position, sideways, ring.radius * y);
}

function listCorners({ sides, profile = () => 1 }: Outline) {
  const step = 1e-5;
  return Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * side) / sides;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = profile(angle);
    const flare = (profile(angle + step) - profile(angle - step)) / (2 * step * reach);
    return { x: reach * cos, y: reach * sin, reach, normalX: cos + flare * sin, normalY: sin - flare * cos };
  });
}
