import { mat4 } from 'gl-matrix';
import { cached } from '../cached.js';
import { surfaceArea } from '../mesh/measure.js';
import type { Bounds, Mesh } from '../mesh/mesh.js';
import { pointClouds } from '../mesh/point-clouds.js';
import { topologyOf } from '../mesh/topology.js';
import { enclosedVolume } from '../mesh/volume.js';
import { type ClipDescription, listClips } from './animation/clips.js';
import { oncePerTurn, placedBounds } from './framing/placed-bounds.js';
import type { Image } from './image.js';
import { type FileLight, inventories, inventoryOf } from './inventory.js';
import type { Scene } from './scene.js';
import type { Instance } from './snapshot.js';
import { takeSnapshot, timeline, type ViewOptions } from './take-snapshot.js';

/** Counts and measures are of what is placed: a mesh that is placed twice counts twice. */
export interface SceneDescription {
  triangles: number;
  /** Counts each mesh once. */
  distinctTriangles: number;
  vertices: number;
  /** Of point clouds, which add nothing to the triangles, vertices or area. */
  points: number;
  objects: number;
  /** `null` for an empty scene. */
  bounds: Bounds | null;
  area: number;
  /** Whether every mesh is closed. */
  closed: boolean;
  /** `null` unless every mesh is closed, with its triangles wound alike. Where solids overlap, both count. */
  volume: number | null;
  /** Sets of triangles that are joined by edges. Like the edges, they are found in each mesh alone. */
  shells: number;
  /** Edges with one triangle. */
  openEdges: number;
  /** Edges with more than two. */
  nonManifoldEdges: number;
  parts: { name: string; triangles: number }[];
  textures: { width: number; height: number }[];
  /** What the scene's model files offer to the loaders' `variant`, `clip`, `camera` and `lights`. */
  variants: string[];
  clips: ClipDescription[];
  cameras: { name: string; type: 'perspective' | 'orthographic' }[];
  lights: { name: string; type: FileLight['type'] }[];
  up: Scene['up'];
  /** A lone model's, such as "millimeter", if its format has units. */
  unit: string | null;
  /** The unit that its file states. STEP and IGES are converted from that. */
  fileUnit: string | null;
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

  let [triangles, distinctTriangles, vertices, points] = [0, 0, 0, 0];
  const parts = new Map<string, number>();
  for (const [mesh, times] of copies) {
    points += times * (pointClouds.get(mesh)?.pointCount ?? 0);
    if (pointClouds.has(mesh)) continue;
    triangles += times * mesh.triangleCount;
    distinctTriangles += mesh.triangleCount;
    vertices += times * mesh.vertexCount;
    for (const { name, count } of mesh.parts) parts.set(name, (parts.get(name) ?? 0) + times * count);
  }
  return {
    triangles,
    distinctTriangles,
    vertices,
    points,
    objects: instances.length,
    ...measure(instances),
    ...inspect(instances),
    parts: [...parts].map(([name, triangles]) => ({ name, triangles })),
    textures: imagesOf(instances).map(({ width, height }) => ({ width, height })),
    variants,
    clips: listClips(scene),
    cameras: cameras.map(({ name, lens }) => ({ name, type: lens.orthographic ? 'orthographic' : 'perspective' })),
    lights: lights.map(({ name, type }) => ({ name, type })),
    up: scene.up,
    ...(inventories.get(scene.objects)?.units ?? { unit: null, fileUnit: null }),
    frames,
    fps,
  };
}

function measure(instances: readonly Instance[]): Pick<SceneDescription, 'bounds' | 'area'> {
  const areaOf = oncePerTurn((mesh, turn) => (pointClouds.has(mesh) ? 0 : surfaceArea(mesh, turn)));
  return { bounds: placedBounds(instances), area: instances.reduce((sum, instance) => sum + areaOf(instance), 0) };
}

/** Each mesh's topology is worked out once, however often it is placed. */
function inspect(instances: readonly Instance[]) {
  const inspectMesh = cached((mesh: Mesh) => {
    if (pointClouds.has(mesh)) return { shells: 0, openEdges: 0, nonManifoldEdges: 0, isClosed: false, volume: NaN };
    const topology = topologyOf(mesh);
    const { shellOf, isSolid, ...counts } = topology;
    return { ...counts, volume: isSolid ? enclosedVolume(mesh, topology) : NaN };
  });
  const total = { closed: instances.length > 0, volume: 0, shells: 0, openEdges: 0, nonManifoldEdges: 0 };
  for (const { mesh, matrix } of instances) {
    const one = inspectMesh(mesh);
    total.closed &&= one.isClosed;
    total.volume += one.volume * Math.abs(mat4.determinant(matrix));
    total.shells += one.shells;
    total.openEdges += one.openEdges;
    total.nonManifoldEdges += one.nonManifoldEdges;
  }
  return { ...total, volume: total.closed && !Number.isNaN(total.volume) ? total.volume : null };
}

function imagesOf(instances: readonly Instance[]): Image[] {
  const images = new Set<Image>();
  for (const materials of new Set(instances.map(({ materials }) => materials))) {
    for (const value of materials.flatMap(Object.values)) if (value?.image) images.add(value.image);
  }
  return [...images];
}
