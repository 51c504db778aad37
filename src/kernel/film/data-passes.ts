import { Instance } from '../bvh/instance';
import { indexIn, write } from '../maths/memory';
import { Vec, xOf, yOf, zOf } from '../maths/vector';
import { Surface } from '../surface/surface';

/** An array for each pass that is wanted, else address 0. The host fills each with the value of a miss. */
@unmanaged
export class DataPasses {
  depth: usize;
  normal: usize;
  albedo: usize;
  id: usize;
  /** The first instance, from which ids count. */
  instances: Instance;
}

/** Records the surface at a pixel's centre. `depth` is in the scene's units. */
export function writeDataPasses(passes: DataPasses, pixel: i32, surface: Surface, depth: f32): void {
  if (passes.depth) write<f32>(passes.depth, pixel, depth);
  if (passes.normal) writeTriple(passes.normal, pixel, surface.normal);
  if (passes.albedo) writeTriple(passes.albedo, pixel, surface.color);
  if (passes.id) write<i32>(passes.id, pixel, indexIn(passes.instances, surface.instance) + 1);
}

function writeTriple(array: usize, index: i32, value: Vec): void {
  write<f32>(array, index * 3, xOf(value));
  write<f32>(array, index * 3 + 1, yOf(value));
  write<f32>(array, index * 3 + 2, zOf(value));
}
