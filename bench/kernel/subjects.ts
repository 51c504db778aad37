import { vec3 } from 'gl-matrix';
import { dragon, dragonSizes } from '../support/dragons.js';
import { type Mesh, meshray, type Scene } from '../support/meshray.js';
import type { Vector, View } from '../support/view.js';
import { corpusFile } from '../support/work.js';

/** What rays are cast at. The peers always get `mesh`; meshray gets `scene` if there is one. */
export interface Subject {
  mesh: Mesh;
  view: View;
  scene?: Scene;
}

/** The dragon reaches from the picture's top to its bottom. */
const dragonView: View = { position: [0.6, 1.6, 3.4], target: [0, 0.95, 0], fov: 36 };

export const subjects: Record<string, () => Promise<Subject | undefined>> = {
  ...Object.fromEntries(
    dragonSizes.map((size) => [`${size} dragon`, async () => ({ mesh: await dragon(size), view: dragonView })]),
  ),
  'apartment, one mesh': () => apartment(false),
  'apartment, as loaded': () => apartment(true),
};

async function apartment(isAsLoaded: boolean): Promise<Subject | undefined> {
  const path = corpusFile('bench/dream-apartment.glb');
  if (!path) return undefined;
  const scene = await meshray.loadModel(path);
  const mesh = merge(placedMeshes(scene.objects));
  const { min, max } = mesh.bounds;
  const inside = (...shares: Vector) =>
    shares.map((share, axis) => min[axis] + share * (max[axis] - min[axis])) as Vector;
  const view = { position: inside(0.7, 0.5, 0.7), target: inside(0.3, 0.3, 0.3), fov: 60 };
  return { mesh, view, scene: isAsLoaded ? scene : undefined };
}

/** Copies of a model's meshes, moved into place. Model readers write each transform as matrices. */
function placedMeshes(objects: Scene['objects']): Mesh[] {
  return objects.flatMap(({ mesh, objects = [], transform = [] }) => {
    const meshes = mesh ? [mesh.clone()] : placedMeshes(objects);
    for (const placed of meshes) for (const { matrix } of transform) placed.transform(matrix as number[]);
    return meshes;
  });
}

function merge(meshes: Mesh[]): Mesh {
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (const mesh of meshes) {
    for (const index of mesh.triangleIndices) triangles.push(index + vertices.length / 3);
    for (const value of mesh.vertices) vertices.push(value);
  }
  return new meshray.Mesh({ vertices, triangles });
}

/** Hits count as the same within a ten-thousandth of the subject's size. */
export function toleranceOf({ bounds }: Mesh): number {
  return vec3.distance(bounds.min, bounds.max) * 1e-4;
}
