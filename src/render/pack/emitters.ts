import { vec3 } from 'gl-matrix';
import { luminance } from '../../maths/color.js';
import type { ResolvedMaterial } from '../../scene/snapshot.js';
import * as kernel from '../generated/layout.js';
import { MOST_EMITTERS, packClusters } from './clusters.js';
import { areaVectorOf, type FrozenInstance } from './freeze.js';
import type { Packing, Space } from './packing.js';

interface GlowingPart {
  instance: number;
  start: number;
  end: number;
  brightness: number;
}

const glows = ({ emission, unlit }: ResolvedMaterial): boolean => !unlit && luminance(...emission) > 0;

/** Writes the low and high corner of the box round a triangle, in the kernel's space. */
function measureTriangle(
  { mesh, matrix }: FrozenInstance,
  triangle: number,
  space: Space,
  boxes: Float32Array,
  at: number,
): void {
  const { positions, triangles } = mesh;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = triangles[triangle * 3 + corner] * 3;
      let value = matrix[9 + axis] - space.center[axis];
      for (let column = 0; column < 3; column++) value += matrix[column * 3 + axis] * positions[vertex + column];
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    boxes[at + axis] = low * space.scale;
    boxes[at + 3 + axis] = high * space.scale;
  }
}

/**
 * Lists the glowing triangles for `path` mode to aim at. Gives 0 if there are none, or so many millions that paths are
 * left to find them by chance.
 */
export function packEmitters({ arena, space }: Packing, instances: FrozenInstance[], firstInstance: number): number {
  const parts: GlowingPart[] = [];
  const firstParts = new Int32Array(instances.length);
  const partShifts: number[] = [];
  let count = 0;
  for (const [instance, { mesh, materials }] of instances.entries()) {
    if (!materials.some(glows)) continue;
    firstParts[instance] = partShifts.length;
    for (const [part, material] of materials.entries()) {
      const start = mesh.partStarts[part];
      const end = mesh.partStarts[part + 1] ?? mesh.triangles.length / 3;
      partShifts.push(count - start);
      if (!glows(material)) continue;
      parts.push({ instance, start, end, brightness: luminance(...material.emission) });
      count += end - start;
    }
    if (count > MOST_EMITTERS) return 0;
  }
  if (count === 0) return 0;

  const boxes = new Float32Array(count * 6);
  const [areas, powers] = [new Float32Array(count), new Float32Array(count)];
  const [owners, triangles] = [new Uint32Array(count), new Uint32Array(count)];
  let index = 0;
  for (const { instance, start, end, brightness } of parts) {
    for (let triangle = start; triangle < end; triangle++, index++) {
      measureTriangle(instances[instance], triangle, space, boxes, index * 6);
      areas[index] = vec3.length(areaVectorOf(instances[instance], triangle)) * space.scale ** 2;
      powers[index] = areas[index] * brightness;
      owners[index] = firstInstance + instance * kernel.Instance.size;
      triangles[index] = triangle;
    }
  }

  const { root, order } = packClusters(arena, boxes, powers);
  const list = arena.allocate(count * kernel.Emitter.size);
  const numbers = new Int32Array(count);
  const emitter = new kernel.Emitter(arena.heap, list);
  for (let number = 0; number < count; number++, emitter.address += kernel.Emitter.size) {
    const source = order[number];
    numbers[source] = number;
    emitter.instance = owners[source];
    emitter.triangle = triangles[source];
    emitter.area = areas[source];
  }
  return arena.create(kernel.Emitters, {
    root,
    list,
    firstInstance,
    firstParts: arena.copy(firstParts),
    partShifts: arena.copy(Int32Array.from(partShifts)),
    numbers: arena.copy(numbers),
  }).address;
}
