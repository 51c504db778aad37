import { isClosed, surfaceArea, transformedBounds } from '../mesh/measure.js';
import type { Bounds, Mesh } from '../mesh/mesh.js';
import { type ClipDescription, listClips } from './animation/clips.js';
import type { Image } from './image.js';
import { type FileLight, inventoryOf } from './inventory.js';
import type { Scene } from './scene.js';
import type { Instance } from './snapshot.js';
import { takeSnapshot, timeline, type ViewOptions } from './take-snapshot.js';

/** Counts and measures are of what is placed: a mesh that is placed twice counts twice. */
export interface SceneDescription {
  triangles: number;
  /** Counts each mesh once. */
  distinctTriangles: number;
  vertices: number;
  objects: number;
  /** `null` for an empty scene. */
  bounds: Bounds | null;
  area: number;
  /** Whether every mesh is closed. */
  closed: boolean;
  parts: { name: string; triangles: number }[];
  textures: { width: number; height: number }[];
  /** What the scene's model files offer to the loaders' `variant`, `clip`, `camera` and `lights`. */
  variants: string[];
  clips: ClipDescription[];
  cameras: { name: string; type: 'perspective' | 'orthographic' }[];
  lights: { name: string; type: FileLight['type'] }[];
  up: Scene['up'];
  frames: number;
  fps: number;
}

/**
 * Checks a scene as rendering would, and measures it at one frame, in its own units and axes.
 *
 * @example
 * const { triangles, bounds, closed } = describeScene(await loadModel('part.stl'));
 */
export function describeScene(scene: Scene, options: ViewOptions = {}): SceneDescription {
  const { instances } = takeSnapshot(scene, options);
  const { frames, fps } = timeline(scene, options);
  const { variants, cameras, lights } = inventoryOf(scene.objects);
  const copies = new Map<Mesh, number>();
  for (const { mesh } of instances) copies.set(mesh, (copies.get(mesh) ?? 0) + 1);

  let [triangles, distinctTriangles, vertices] = [0, 0, 0];
  const parts = new Map<string, number>();
  for (const [mesh, times] of copies) {
    triangles += times * mesh.triangleCount;
    distinctTriangles += mesh.triangleCount;
    vertices += times * mesh.vertexCount;
    for (const { name, count } of mesh.parts) parts.set(name, (parts.get(name) ?? 0) + times * count);
  }
  return {
    triangles,
    distinctTriangles,
    vertices,
    objects: instances.length,
    ...measure(instances),
    closed: copies.size > 0 && [...copies.keys()].every(isClosed),
    parts: [...parts].map(([name, triangles]) => ({ name, triangles })),
    textures: imagesOf(instances).map(({ width, height }) => ({ width, height })),
    variants,
    clips: listClips(scene),
    cameras: cameras.map(({ name, lens }) => ({ name, type: lens.orthographic ? 'orthographic' : 'perspective' })),
    lights: lights.map(({ name, type }) => ({ name, type })),
    up: scene.up,
    frames,
    fps,
  };
}

/** Copies of a mesh that differ only in position are measured once. */
function measure(instances: readonly Instance[]): Pick<SceneDescription, 'bounds' | 'area'> {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  const latest = new Map<Mesh, { turn: Float64Array; area: number; bounds: Bounds }>();
  let area = 0;
  for (const { mesh, matrix } of instances) {
    let copy = latest.get(mesh);
    if (!copy?.turn.every((value, i) => i >= 12 || value === matrix[i])) {
      const turn = matrix.slice().fill(0, 12, 15);
      copy = { turn, area: surfaceArea(mesh, turn), bounds: transformedBounds(mesh, turn) };
      latest.set(mesh, copy);
    }
    area += copy.area;
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], copy.bounds.min[axis] + matrix[12 + axis]);
      max[axis] = Math.max(max[axis], copy.bounds.max[axis] + matrix[12 + axis]);
    }
  }
  return { bounds: min[0] <= max[0] ? { min, max } : null, area };
}

function imagesOf(instances: readonly Instance[]): Image[] {
  const images = new Set<Image>();
  for (const materials of new Set(instances.map(({ materials }) => materials))) {
    for (const value of materials.flatMap(Object.values)) if (value?.image) images.add(value.image);
  }
  return [...images];
}
