import { directionToLocal, Instance } from '../bvh/instance';
import { exists, nth } from '../maths/memory';
import {
  absolute,
  along,
  dot,
  length,
  max4,
  maxComponent,
  min4,
  normalize,
  scale,
  sub,
  Vec,
  wOf,
  zero,
} from '../maths/vector';
import { abOf, acOf, aOf, copyHit, Face, Hit, isBack, normalOf, PLANE_ERROR, spanOf, triangleOf } from '../surface/hit';
import { materialOf, opacityAt, Trait, traitsOf } from '../surface/material';
import { footprintOf } from '../surface/texture';
import { follows, precedes } from './coincident';
import { MAX_LAYERS, Query, recordHit } from './query';

// The any-hit filter: what decides on the few hits that aren't simply nearer or farther.

/** A query that acts on one of these traits passes through all of an instance that has it. */
export function unseenTraits(query: Query, instance: Instance): i32 {
  return instance === query.emitter ? Trait.Veil : Trait.Veil | Trait.Shadowless;
}

/** The traits of a face's material that the query acts on. */
export function filteredTraits(query: Query, instance: Instance, face: Face): i32 {
  const wanted = instance.traits & (isBack(face) ? query.backTraits : query.frontTraits);
  return wanted ? wanted & traitsOf(instance, face) : 0;
}

/** Whether the query passes through the whole of a face with these traits. */
export function isCulled(query: Query, traits: i32, instance: Instance, face: Face): bool {
  if (traits & unseenTraits(query, instance)) return true;
  return (traits & Trait.OneSided) !== 0 && (isBack(face) || turnsBackOn(query.eye, instance, face));
}

export function turnsBackOn(eye: Vec, instance: Instance, face: Face): bool {
  const localEye = directionToLocal(instance, along(eye, instance.position, -wOf(eye)));
  return dot(normalOf(face), along(localEye, aOf(face), -wOf(eye))) < 0;
}

/** Makes `query.candidate` the query's hit if it should be. The ray is given in the mesh's own space. */
export function filterHit(query: Query, origin: Vec, direction: Vec): bool {
  const hit = query.candidate;
  if (exists(query.start) && !follows(query.start, hit)) return false;
  if (query.face && !precedes(hit, query)) return false;
  const traits = filteredTraits(query, hit.instance, hit.face);
  if (isCulled(query, traits, hit.instance, hit.face) || !isInBox(hit, origin, direction)) return false;
  hit.opacity = traits & (Trait.Masked | Trait.Blended | Trait.Gaps) ? opacityOf(hit, direction, query) : 1;
  if (hit.opacity === 0) return false;
  if (query.gathers && (hit.opacity < 1 || traits & (Trait.Glass | Trait.Pane | Trait.Translucent))) {
    keepLayer(query, hit);
    return false;
  }
  recordHit(query, hit);
  return true;
}

/** Widening a sliver carries its tip a long way, so the hit must also lie in the triangle's box. */
function isInBox(hit: Hit, origin: Vec, direction: Vec): bool {
  const fromA = sub(origin, aOf(hit.face));
  const point = along(fromA, direction, hit.distance);
  const ab = abOf(hit.face);
  const ac = acOf(hit.face);
  const outside = max4(sub(min4(zero(), min4(ab, ac)), point), sub(point, max4(zero(), max4(ab, ac))));
  const margin = (maxComponent(absolute(fromA)) + spanOf(hit.face)) * PLANE_ERROR;
  return maxComponent(along(outside, absolute(direction), -hit.tolerance)) <= margin;
}

function opacityOf(hit: Hit, direction: Vec, query: Query): f32 {
  const triangle = triangleOf(hit.face);
  const material = materialOf(hit.instance, triangle);
  let footprint = zero();
  // A blended texture has a gap only where it is clear across the ray's whole width.
  const width = material.traits & Trait.Gaps & query.frontTraits ? query.width + query.spread * hit.distance : <f32>0;
  if (width > 0) {
    const normal = normalize(scale(normalOf(hit.face), isBack(hit.face) ? -1e10 : 1e10));
    const stretch = length(direction);
    footprint = footprintOf(
      abOf(hit.face),
      acOf(hit.face),
      normal,
      scale(direction, <f32>-1 / stretch),
      width * stretch,
    );
  }
  return opacityAt(material, hit.instance.geometry, triangle, hit.u, hit.v, footprint);
}

/** Sorts a hit into the query's layers. If they are full, the farthest becomes its hit, where a later search resumes. */
function keepLayer(query: Query, hit: Hit): void {
  const layers = query.layers;
  let slot = query.layerCount++;
  for (; slot > 0 && precedes(hit, nth(layers, slot - 1)); slot--) copyHit(nth(layers, slot), nth(layers, slot - 1));
  copyHit(nth(layers, slot), hit);
  if (query.layerCount < MAX_LAYERS) return;
  const farthest = nth(layers, --query.layerCount);
  if (!query.face || precedes(farthest, query)) recordHit(query, farthest);
}
