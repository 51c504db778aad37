// Decides what the camera, the ground and the studio are fitted to: all that is drawn, but for rooms and far specks.

import type { Mesh } from '../../mesh/mesh.js';
import { endsBatch, type Steps } from '../../slices.js';
import { meshDriverOf } from '../animation/drivers.js';
import { checkSteps, isMoving } from '../animation/transform.js';
import type { SceneObject } from '../object.js';
import type { Instance } from '../snapshot.js';
import { type ClusterSet, type Footprint, footprintOf } from './footprint.js';
import { PlacedClusters } from './specks.js';
import { placedArea } from './stretch.js';
import type { FramedObject } from './sweep.js';

export interface Subject {
  objects: readonly FramedObject[];
  /** How many triangles were left out as specks. */
  speckTriangles: number;
}

export function isDrawn({ mesh, materials, matrix }: Instance): boolean {
  // A rest pose is measured once, where each of its deformations would have to be.
  return footprintOf(mesh.rest ?? mesh, materials).clusters.some((cluster) => placedArea(cluster, matrix) > 0);
}

/** `instances` are the checked `objects` at the start of the animation. */
export function* findSubject(objects: readonly SceneObject[], instances: readonly Instance[]): Steps<Subject> {
  const footprints = yield* footprintsOf(instances);
  const placed = new PlacedClusters(footprints.reduce((sum, footprint) => sum + (footprint?.clusters.length ?? 0), 0));
  for (let index = 0; index < instances.length; index++) {
    for (const cluster of footprints[index]?.clusters ?? []) placed.add(cluster, instances[index].matrix);
    if (endsBatch(index)) yield;
  }
  yield* placed.dropSpecks();
  const isWhole = !placed.areas.includes(0) && !footprints.some((footprint) => footprint?.hasHiddenParts);
  if (isWhole) return { objects, speckTriangles: 0 };

  let [nextInstance, nextCluster, speckTriangles] = [0, 0, 0];
  const trimmed = yield* trim(objects, (moves, deforms) => {
    const { matrix } = instances[nextInstance];
    const footprint = footprints[nextInstance++];
    if (!footprint) return undefined;
    let kept: ClusterSet = 0;
    let specks = 0;
    for (const [index, cluster] of footprint.clusters.entries()) {
      if (placed.areas[nextCluster++] > 0) kept |= 1 << index;
      else if (placedArea(cluster, matrix) > 0) specks += cluster.count;
    }
    // Its first pose says nothing of where its clusters will go.
    if (deforms) return undefined;
    // What moves may start far off or from nothing, and is meant to be seen.
    if (kept === 0 && moves) kept = footprint.allClusters;
    else speckTriangles += specks;
    return kept === footprint.allClusters && !footprint.hasHiddenParts ? undefined : footprint.outline(kept);
  });
  return { objects: trimmed, speckTriangles };
}

/** A room has none. Copies of a mesh tend to come in runs, which share a look-up. */
function* footprintsOf(instances: readonly Instance[]): Steps<(Footprint | undefined)[]> {
  const footprints = new Array<Footprint | undefined>(instances.length);
  for (let index = 0; index < instances.length; index++) {
    const { mesh, materials } = instances[index];
    const isRepeat = index > 0 && mesh === instances[index - 1].mesh && materials === instances[index - 1].materials;
    footprints[index] = isRepeat ? footprints[index - 1] : mesh.isRoom ? undefined : footprintOf(mesh, materials);
    if (!isRepeat || endsBatch(index)) yield;
  }
  return footprints;
}

/**
 * Copies the tree of objects. `nextOutline` is called for each placed mesh in order, and may give an outline to take
 * its place. Copies of a group that come out alike stay one group, so that the sweep still measures it once.
 */
function* trim(
  objects: readonly SceneObject[],
  nextOutline: (moves: boolean, deforms: boolean) => FramedObject['outline'],
): Steps<readonly FramedObject[]> {
  const latest = new Map<readonly SceneObject[], readonly FramedObject[]>();
  let visited = 0;

  function* trimGroup(group: readonly SceneObject[], isCarried: boolean): Steps<readonly FramedObject[]> {
    const copy: FramedObject[] = [];
    for (const object of group) {
      const { transform } = object;
      const moves = isCarried || checkSteps(transform).some(isMoving);
      if (object.objects) copy.push({ transform, objects: yield* trimGroup(object.objects, moves) });
      else {
        const outline = nextOutline(moves, meshDriverOf(object.mesh as Mesh) !== undefined);
        copy.push(outline ? { transform, outline } : object);
      }
      if (endsBatch(visited++)) yield;
    }
    const before = latest.get(group);
    const isAlike = (old: FramedObject, index: number) =>
      old.objects === copy[index].objects && old.outline === copy[index].outline;
    if (before?.every(isAlike)) return before;
    latest.set(group, copy);
    return copy;
  }
  return yield* trimGroup(objects, false);
}
