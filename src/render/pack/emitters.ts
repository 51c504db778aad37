import { mat3, vec3 } from 'gl-matrix';
import { luminance } from '../../maths/color.js';
import { times } from '../../maths/vector.js';
import type { ResolvedMaterial } from '../../scene/snapshot.js';
import * as kernel from '../generated/layout.js';
import { MAX_EMITTERS, packLightTree } from './light-tree.js';
import type { NormalizedInstance } from './normalize.js';
import type { Packing, Space } from './packing.js';

interface EmissivePart {
  instance: number;
  start: number;
  end: number;
  brightness: number;
}

const brightnessOf = ({ emission, emissionIntensity }: ResolvedMaterial): number =>
  luminance(...times(emission, emissionIntensity));
const emits = (material: ResolvedMaterial): boolean => !material.unlit && brightnessOf(material) > 0;

const [a, b, c] = [0, 1, 2].map(() => new Float64Array(3));
const corners = [a, b, c];
const [ab, ac, normal] = [0, 1, 2].map(() => new Float64Array(3));

/** Sets the corners and edges above to a triangle's, in the kernel's space, and gives its area. */
function placeTriangle({ mesh, matrix }: NormalizedInstance, triangle: number, space: Space): number {
  for (let corner = 0; corner < 3; corner++) {
    const vertex = mesh.triangles[triangle * 3 + corner] * 3;
    for (let axis = 0; axis < 3; axis++) {
      let value = matrix[9 + axis] - space.center[axis];
      for (let column = 0; column < 3; column++) value += matrix[column * 3 + axis] * mesh.positions[vertex + column];
      corners[corner][axis] = value * space.scale;
    }
  }
  return vec3.length(vec3.cross(normal, vec3.subtract(ab, b, a), vec3.subtract(ac, c, a))) / 2;
}

/**
 * Lists the emissive triangles for next-event estimation. Gives 0 if there are none, or so many millions that paths are
 * left to find them by chance.
 */
export function packEmitters(
  { arena, space }: Packing,
  instances: NormalizedInstance[],
  firstInstance: number,
): number {
  const parts: EmissivePart[] = [];
  const firstParts = new Int32Array(instances.length);
  const partShifts: number[] = [];
  let count = 0;
  for (const [instance, { mesh, materials }] of instances.entries()) {
    if (!materials.some(emits)) continue;
    firstParts[instance] = partShifts.length;
    for (const [part, material] of materials.entries()) {
      const start = mesh.partStarts[part];
      const end = mesh.partStarts[part + 1] ?? mesh.triangles.length / 3;
      partShifts.push(count - start);
      if (!emits(material)) continue;
      parts.push({ instance, start, end, brightness: brightnessOf(material) });
      count += end - start;
    }
    if (count > MAX_EMITTERS) return 0;
  }
  if (count === 0) return 0;

  const boxes = new Float32Array(count * 6);
  const powers = new Float32Array(count);
  const [owners, triangles] = [new Uint32Array(count), new Uint32Array(count)];
  let index = 0;
  for (const { instance, start, end, brightness } of parts) {
    for (let triangle = start; triangle < end; triangle++, index++) {
      powers[index] = placeTriangle(instances[instance], triangle, space) * brightness;
      for (let axis = 0; axis < 3; axis++) {
        boxes[index * 6 + axis] = Math.min(a[axis], b[axis], c[axis]);
        boxes[index * 6 + 3 + axis] = Math.max(a[axis], b[axis], c[axis]);
      }
      owners[index] = instance;
      triangles[index] = triangle;
    }
  }

  const { root, order } = packLightTree(arena, boxes, powers);
  const list = arena.allocate(count * kernel.Emitter.size);
  const numbers = new Int32Array(count);
  const emitter = new kernel.Emitter(arena.heap, list);
  for (let number = 0; number < count; number++, emitter.address += kernel.Emitter.size) {
    const source = order[number];
    numbers[source] = number;
    emitter.instance = firstInstance + owners[source] * kernel.Instance.size;
    emitter.triangle = triangles[source];
    emitter.area = placeTriangle(instances[owners[source]], triangles[source], space);
    emitter.winding = Math.sign(mat3.determinant(instances[owners[source]].matrix));
    emitter.a = a;
    emitter.ab = ab;
    emitter.ac = ac;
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
