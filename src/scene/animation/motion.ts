import { atOnce, type Steps } from '../../slices.js';
import { checkObjects } from '../check-objects.js';
import { type SceneObject, someObject } from '../object.js';
import type { MaterialChoice } from '../schema/material.js';
import { findAnimators } from './drivers.js';
import { hasTrack } from './tracks.js';

interface Contents {
  objects: readonly SceneObject[];
  materials: Record<string, MaterialChoice>;
}

/** What moves a scene's objects. */
export interface Motion {
  /** The length in seconds of the longest clip that is playing, or else 0. */
  longestClip: number;
  /** Whether any transform or material has a track. */
  hasTracks(): boolean;
}

/** Looks for tracks only if it is asked, and checks the objects then. */
export function motionOf(scene: Contents): Motion {
  const hasTracks = (): boolean => {
    atOnce(checkObjects(scene.objects));
    return atOnce(findTracks(scene));
  };
  return { longestClip: atOnce(findLongestClip(scene)), hasTracks };
}

/** For a caller that goes on to check the objects. */
export function* findMotion(scene: Contents): Steps<Motion> {
  const hasTracks = yield* findTracks(scene);
  return { longestClip: yield* findLongestClip(scene), hasTracks: () => hasTracks };
}

function* findLongestClip({ objects }: Contents): Steps<number> {
  return (yield* findAnimators(objects)).reduce((longest, { playing }) => Math.max(longest, playing?.duration ?? 0), 0);
}

function* findTracks({ objects, materials }: Contents): Steps<boolean> {
  return tableHasTracks(materials) || (yield* someObject(objects, objectHasTracks));
}

function objectHasTracks({ transform, material, parts, materials }: SceneObject): boolean {
  if (Array.isArray(transform) && transform.some(hasTrack)) return true;
  return materialHasTracks(material) || tableHasTracks(parts) || tableHasTracks(materials);
}

const materialHasTracks = (choice?: MaterialChoice) => typeof choice === 'object' && hasTrack(choice);
const tableHasTracks = (table?: Record<string, MaterialChoice>) =>
  table ? Object.values(table).some(materialHasTracks) : false;
