import { cross, times, toRadians } from '../../maths/vector.js';
import type { ResolvedLight } from '../../scene/snapshot.js';
import type { Arena } from '../engine/arena.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import { packEquirect, packEquirectCdfs } from './equirect.js';
import { type Packing, type Space, toKernelPoint } from './packing.js';

type LightOf<Type> = Extract<ResolvedLight, { type: Type }>;

function only<Type extends ResolvedLight['type']>(lights: ResolvedLight[], ...types: Type[]): LightOf<Type>[] {
  return lights.filter((light): light is LightOf<Type> => (types as string[]).includes(light.type));
}

function describeLight(light: LightOf<'directional' | 'point' | 'spot'>, space: Space): Fields<kernel.PunctualLight> {
  if (light.type === 'directional') {
    return {
      isDistant: true,
      color: light.color,
      position: light.from,
      radius: Math.tan(toRadians(Math.min(light.size / 2, 80))),
    };
  }
  const point = {
    color: times(light.color, space.scale ** 2),
    position: toKernelPoint(space, light.position),
    radius: (light.size / 2) * space.scale,
    inverseRange: light.range ? 1 / (light.range * space.scale) : 0,
  };
  if (light.type === 'point') return point;
  const outerCosine = Math.cos(toRadians(light.angle));
  const innerCosine = Math.max(Math.cos(toRadians(light.angle * (1 - light.softness))), outerCosine + 1e-6);
  return { ...point, isSpot: true, axis: times(light.direction, -1), outerCosine, innerCosine };
}

/** Gives a light an empty light buffer, with a cell for about every hundred pixels. */
function packLightBuffer(arena: Arena, pixels: number): number {
  const size = 2 * Math.round(Math.min(Math.max(Math.sqrt(pixels) / 20, 12), 128));
  const bytes = 2 * size * size * 8;
  const cells = arena.allocate(bytes);
  arena.heap.u8.fill(0, cells, cells + bytes);
  return arena.create(kernel.LightBuffer, { cells, size }).address;
}

export function packPunctualLights(
  { arena, space }: Packing,
  lights: ResolvedLight[],
  pixels: number,
  allowsSoft: boolean,
): { lights: number; lightCount: number; softShadows: boolean } {
  const punctual = only(lights, 'directional', 'point', 'spot');
  const isSoft = (light: (typeof punctual)[number]): boolean => allowsSoft && light.size > 0;
  const judged = punctual.filter((light) => !isSoft(light)).slice(0, kernel.MAX_JUDGED_LIGHTS);
  const probed = punctual.filter(isSoft).slice(0, kernel.MAX_PROBED_LIGHTS);
  return {
    lights: arena.createArray(
      kernel.PunctualLight,
      punctual.map((light) => ({
        ...describeLight(light, space),
        probeBit: probed.includes(light) ? 1 << probed.indexOf(light) : 0,
        slot: judged.indexOf(light),
        buffer: judged.includes(light) && light.type !== 'directional' ? packLightBuffer(arena, pixels) : 0,
      })),
    ),
    lightCount: punctual.length,
    softShadows: punctual.some(isSoft),
  };
}

export function packEnvironment(packing: Packing, lights: ResolvedLight[], isPathTraced: boolean): kernel.Environment {
  const { arena, lease } = packing;
  const ambients = only(lights, 'ambient');
  const hemispheres = only(lights, 'hemisphere').map(({ color, groundColor, from }) => ({
    color,
    groundColor,
    up: from,
  }));
  const [map] = only(lights, 'environment');
  return arena.create(kernel.Environment, {
    ambient: [0, 1, 2].map((channel) => ambients.reduce((total, { color }) => total + color[channel], 0)),
    hemispheres: arena.createArray(kernel.Hemisphere, hemispheres),
    hemisphereCount: hemispheres.length,
    isDark: !map && ambients.length + hemispheres.length === 0,
    ...(map && {
      color: map.color,
      right: cross(map.front, map.up),
      up: map.up,
      back: times(map.front, -1),
      ...lease.get(map.image, 'levels', (home) => packEquirect(packing, map.image, home)),
      ...(isPathTraced && lease.get(map.image, 'totals', (home) => packEquirectCdfs(map.image, home))),
    }),
  });
}
