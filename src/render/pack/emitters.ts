import { vec3 } from 'gl-matrix';
import * as kernel from '../generated/layout.js';
import { luminance, writeTotals } from './distribution.js';
import { areaVectorOf, type FrozenInstance } from './freeze.js';
import type { Packing } from './packing.js';

/** With more glowing triangles than this, paths find them well enough by chance. */
const MOST_EMITTERS = 2_000_000;

/** Lists the glowing triangles for `path` mode to aim at. Gives 0 if there are none. */
export function packEmitters({ arena, space }: Packing, instances: FrozenInstance[], firstInstance: number): number {
  const owners: number[] = [];
  const triangles: number[] = [];
  const powers: number[] = [];
  for (const [index, instance] of instances.entries()) {
    const { partStarts, triangles: corners } = instance.mesh;
    for (const [part, { emission, unlit }] of instance.materials.entries()) {
      const brightness = unlit ? 0 : luminance(...emission) * space.scale ** 2;
      const end = partStarts[part + 1] ?? corners.length / 3;
      for (let triangle = partStarts[part]; brightness > 0 && triangle < end; triangle++) {
        owners.push(firstInstance + index * kernel.Instance.size);
        triangles.push(triangle);
        if (powers.push(brightness * vec3.length(areaVectorOf(instance, triangle))) > MOST_EMITTERS) return 0;
      }
    }
  }
  const totals = new Float32Array(powers.length + 1);
  const power = writeTotals(powers, totals);
  if (!(power > 0)) return 0;
  return arena.create(kernel.Emitters, {
    count: powers.length,
    instances: arena.copy(Uint32Array.from(owners)),
    triangles: arena.copy(Uint32Array.from(triangles)),
    totals: arena.copy(totals),
    densityPerLuminance: 1 / power,
  }).address;
}
