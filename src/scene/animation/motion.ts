import { checkObjects } from '../check-objects.js';
import { eachObject, type SceneObject } from '../object.js';
import type { MaterialChoice } from '../schema/material.js';
import { hasTrack } from './tracks.js';

/** Whether any transform or material of a scene's objects has a track. */
export function objectsHaveTracks(objects: readonly SceneObject[], materials: Record<string, MaterialChoice>): boolean {
  checkObjects(objects);
  if (tableHasTracks(materials)) return true;
  for (const { transform, material, parts, materials: own } of eachObject(objects)) {
    if (Array.isArray(transform) && transform.some(hasTrack)) return true;
    if (materialHasTracks(material) || tableHasTracks(parts) || tableHasTracks(own)) return true;
  }
  return false;
}

const materialHasTracks = (choice?: MaterialChoice) => typeof choice === 'object' && hasTrack(choice);
const tableHasTracks = (table?: Record<string, MaterialChoice>) =>
  table ? Object.values(table).some(materialHasTracks) : false;
