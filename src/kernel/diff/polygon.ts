import { addressOf, read, strideOf, write } from '../maths/memory';
import { dot, mix, Vec } from '../maths/vector';

/**
 * A convex part of one triangle. Its points follow it in memory, as barycentric weights. A plane is then just its signed
 * distances from the triangle's corners, and a point's distance from it is a dot product.
 */
@unmanaged
export class Polygon {
  count: i32;
}

export function pointOf(polygon: Polygon, index: i32): Vec {
  return read<Vec>(addressOf(polygon) + strideOf<Polygon>(), index);
}

function addPoint(polygon: Polygon, point: Vec): void {
  write<Vec>(addressOf(polygon) + strideOf<Polygon>(), polygon.count++, point);
}

/** Polygons lie one after another on a stack. This is the address that follows one. */
export function endOf(polygon: Polygon): usize {
  return addressOf(polygon) + strideOf<Polygon>() + <usize>polygon.count * sizeof<Vec>();
}

export function wholeTriangle(address: usize): Polygon {
  const polygon = changetype<Polygon>(address);
  polygon.count = 0;
  addPoint(polygon, f32x4(1, 0, 0, 0));
  addPoint(polygon, f32x4(0, 1, 0, 0));
  addPoint(polygon, f32x4(0, 0, 1, 0));
  return polygon;
}

/** Sutherland–Hodgman: writes the part of a polygon that is in front of a plane to `address`. It may have no points. */
export function clip(polygon: Polygon, plane: Vec, address: usize): Polygon {
  const result = changetype<Polygon>(address);
  result.count = 0;
  let from = pointOf(polygon, polygon.count - 1);
  let fromDistance = dot(from, plane);
  for (let i = 0; i < polygon.count; i++) {
    const to = pointOf(polygon, i);
    const toDistance = dot(to, plane);
    if (fromDistance * toDistance < 0) addPoint(result, mix(from, to, fromDistance / (fromDistance - toDistance)));
    if (toDistance >= 0) addPoint(result, to);
    from = to;
    fromDistance = toDistance;
  }
  return result;
}
