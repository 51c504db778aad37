import { Child } from '../bvh/node';
import { nth } from '../maths/memory';
import { Vec } from '../maths/vector';
import { copyHit, Hit } from '../surface/hit';
import { Trait } from '../surface/material';
import { follows, precedes } from './coincident';
import { MAX_LAYERS, Query } from './query';
import { trace } from './traverse';

// A ray that goes straight on through see-through surfaces finds them all in one walk, and then takes them in order
// (Gribble et al., "Multi-Hit Ray Traversal", 2014). A walk for each would take time by the square of their number.

/** Finds the layers along a ray and what lies behind them. Gives true if an any-hit query met something opaque. */
export function gatherLayers(root: Child, origin: Vec, direction: Vec, tMax: f32, query: Query, stack: usize): bool {
  query.gathers = true;
  query.layerCount = 0;
  const isBlocked = trace(root, origin, direction, tMax, query, stack);
  while (query.layerCount && query.face && !precedes(nth(query.layers, query.layerCount - 1), query))
    query.layerCount--;
  return isBlocked;
}

export function firstLayer(query: Query): Hit {
  return query.layerCount ? query.layers : query;
}

/** The surface after `hit`, which is the query's own or one of its layers. Its face is 0 if there is none. */
export function nextHit(
  root: Child,
  origin: Vec,
  direction: Vec,
  tMax: f32,
  hit: Hit,
  query: Query,
  stack: usize,
): Hit {
  if (hit === changetype<Hit>(query)) {
    query.start = nth(query.layers, MAX_LAYERS);
    copyHit(query.start, hit);
    query.frontTraits |= Trait.Blended | (query.anyHit ? 0 : Trait.Pane);
    query.backTraits |= Trait.Blended | (query.anyHit ? 0 : Trait.Pane);
    return gatherLayers(root, origin, direction, tMax, query, stack) ? query : firstLayer(query);
  }
  const end = nth(query.layers, query.layerCount);
  for (let next = nth(hit, 1); next !== end; next = nth(next, 1)) if (follows(hit, next)) return next;
  // The query's own hit may be the other side of an edge that the last layer lies on.
  return query.face && !follows(hit, query) ? nextHit(root, origin, direction, tMax, query, query, stack) : query;
}
