import { cornerOf, Geometry, partOf } from '../bvh/instance';
import { addressOf } from '../maths/memory';
import { isSame } from '../maths/vector';
import { Hit, isBack, triangleOf } from '../surface/hit';
import { Trait, traitsOf } from '../surface/material';

// Faces that lie in one plane, as a label does on a wall, are at one distance but for rounding. Rays meet them in a
// fixed order: the one that a hair's gap would give, or that shows most.

enum Rank {
  LeavingGlass,
  SeeThrough,
  SeeThroughBack,
  Masked,
  MaskedBack,
  Opaque,
  OpaqueBack,
  EnteringGlass,
}

function rankOf(hit: Hit): i32 {
  const traits = traitsOf(hit.instance, hit.face);
  if (traits & Trait.Volume) return isBack(hit.face) ? Rank.LeavingGlass : Rank.EnteringGlass;
  const front =
    traits & (Trait.Blended | Trait.Glass) ? Rank.SeeThrough : traits & Trait.Masked ? Rank.Masked : Rank.Opaque;
  return front + i32(isBack(hit.face));
}

export function areCoincident(a: Hit, b: Hit): bool {
  return abs<f32>(a.distance - b.distance) <= a.tolerance + b.tolerance;
}

/** Whether a ray meets `a` before `b`. Of coincident faces of one rank, the later in the scene lies on top. */
export function precedes(a: Hit, b: Hit): bool {
  if (!areCoincident(a, b)) return a.distance < b.distance;
  const lead = rankOf(b) - rankOf(a);
  if (lead) return lead > 0;
  if (a.instance !== b.instance) return addressOf(a.instance) > addressOf(b.instance);
  return triangleOf(a.face) > triangleOf(b.face);
}

/** Whether a ray that goes on from `start` has yet to meet `hit`. */
export function follows(start: Hit, hit: Hit): bool {
  if (start.instance === hit.instance && triangleOf(start.face) === triangleOf(hit.face)) return false;
  if (!areCoincident(start, hit)) return start.distance < hit.distance;
  // A reflected ray goes back into glass that lies on the surface, but a decal doesn't shade its own wall.
  if (start.isReflection && !isGlass(start, true)) return isGlass(hit, false) && !isGlass(start, false);
  return precedes(start, hit) && !isSameLayer(start, hit);
}

function isGlass(hit: Hit, fromBehind: bool): bool {
  return isBack(hit.face) === fromBehind && (traitsOf(hit.instance, hit.face) & Trait.Glass) !== 0;
}

/** Whether two coincident hits are one surface: the two sides of an edge, or a face and its copy turned over. */
function isSameLayer(first: Hit, second: Hit): bool {
  if (first.instance !== second.instance) return false;
  const geometry = first.instance.geometry;
  const a = triangleOf(first.face);
  const b = triangleOf(second.face);
  const rank = rankOf(first);
  if (rank === Rank.SeeThrough && rankOf(second) === Rank.SeeThroughBack) return shareCorner(geometry, a, b);
  if (rank !== rankOf(second) || partOf(geometry, a) !== partOf(geometry, b)) return false;
  return (traitsOf(first.instance, first.face) & Trait.Glass) !== 0 || shareCorner(geometry, a, b);
}

function shareCorner(geometry: Geometry, a: i32, b: i32): bool {
  for (let pair = 0; pair < 9; pair++) {
    if (isSame(cornerOf(geometry, a, pair / 3), cornerOf(geometry, b, pair % 3))) return true;
  }
  return false;
}
