import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import { dot, length, type Vector } from '../../maths/vector.js';
import { start } from '../../scene/animation/instant.js';
import type { DrawingPlan, Section } from '../../scene/drawing-plan.js';
import { resolveMaterial } from '../../scene/materials/resolve-material.js';
import type { ResolvedMaterial, Rgb } from '../../scene/snapshot.js';
import type { NormalizedInstance, NormalizedMesh } from '../pack/normalize.js';
import type { Plane } from './cap.js';
import { cutMesh } from './cut-mesh.js';

/** Objects take these in turn, so that most neighbours in an assembly differ. None is the red or green of a diff. */
const capColors: Rgb[] = [
  [0.9, 0.42, 0.04],
  [0.9, 0.72, 0.16],
  [0.6, 0.24, 0.04],
];

/** The cuts of each mesh at the latest section, by plane. The frames of a turntable share them, and so their BVHs. */
const latestCuts = new WeakMap<NormalizedMesh, Map<string, NormalizedMesh>>();

/**
 * Cuts the meshes themselves, and doesn't merely clip the camera's rays, so shadows, reflections, edges and every pass
 * agree on what is left. An instance that is cut away whole keeps its place in the list, with no triangles.
 */
export function cutInstances(
  instances: readonly NormalizedInstance[],
  section: Section,
  spin: DrawingPlan['spin'],
): NormalizedInstance[] {
  const column = (index: number): Vector => [spin[4 * index], spin[4 * index + 1], spin[4 * index + 2]];
  const normal = column(section.axis).map((part) => part * section.sign) as unknown as Vector;
  const offset = section.offset + dot(normal, column(3));

  const withCaps = cached((materials: readonly ResolvedMaterial[]) =>
    capColors.map((color) => [...materials, resolveMaterial({ color, roughness: 1, specular: 0 }, start, false, [])]),
  );
  const cuts = new Map<NormalizedMesh, Map<string, NormalizedMesh>>();
  let [capped, triangles] = [0, 0];
  const result = instances.map((instance) => {
    const { mesh, matrix, materials } = instance;
    const plane = planeInMesh(normal, offset, matrix);
    const reach = mesh.halfExtent.reduce((sum, half, axis) => sum + half * Math.abs(plane.normal[axis]), 0);
    if (mesh.isRoom || plane.offset >= reach) return instance;
    // All the copies that lie wholly above the plane share one empty mesh.
    const key = plane.offset < -reach ? 'none' : `${plane.normal} ${plane.offset}`;
    const ofMesh = getOrMake(cuts, mesh, () => new Map());
    const cut: NormalizedMesh = getOrMake(ofMesh, key, () => {
      if (key !== 'none') triangles += mesh.triangles.length / 3;
      checkLimit('triangles', triangles, 'triangles in the objects that the section cuts');
      return latestCuts.get(mesh)?.get(key) ?? cutMesh(mesh, plane);
    });
    if (cut === mesh) return instance;
    const hasCaps = cut.partStarts[cut.partStarts.length - 1] < cut.triangles.length / 3;
    return { mesh: cut, matrix, materials: withCaps(materials)[hasCaps ? capped++ % capColors.length : 0] };
  });
  for (const [mesh, ofMesh] of cuts) latestCuts.set(mesh, ofMesh);
  return result;
}

/** Rounded to about what float32 holds, so that spinning both the plane and the mesh leaves it exactly as it was. */
function planeInMesh(normal: Vector, offset: number, matrix: readonly number[]): Plane {
  const [x, y, z, shift] = [0, 3, 6, 9].map((at) => dot(normal, [matrix[at], matrix[at + 1], matrix[at + 2]]));
  const scale = 1 / length([x, y, z]);
  const round = (value: number) => Math.round(value * scale * 2 ** 24) / 2 ** 24;
  return { normal: [x, y, z].map(round), offset: round(offset - shift) };
}
