import { cross, times, toRadians } from '../../maths/vector.js';
import type { ResolvedLight } from '../../scene/snapshot.js';
import type { Arena } from '../engine/arena.js';
import type { Fields } from '../engine/struct.js';
import * as kernel from '../generated/layout.js';
import { type Packing, type Space, toKernelPoint } from './packing.js';
import { packPanorama, packPanoramaTotals } from './panorama.js';

type LightOf<Type> = Extract<ResolvedLight, { type: Type }>;

function only<Type extends ResolvedLight['type']>(lights: ResolvedLight[], ...types: Type[]): LightOf<Type>[] {
  return lights.filter((light): light is LightOf<Type> => (types as string[]).includes(light.type));
}

function describeLamp(light: LightOf<'directional' | 'point' | 'spot'>, space: Space): Fields<kernel.Lamp> {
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
  };
  if (light.type === 'point') return point;
  const outerCosine = Math.cos(toRadians(light.angle));
  const innerCosine = Math.max(Math.cos(toRadians(light.angle * (1 - light.softness))), outerCosine + 1e-6);
  return { ...point, isSpot: true, axis: times(light.direction, -1), outerCosine, innerCosine };
}

/** Gives a lamp an empty view, with a cell for about every hundred pixels. */
function packView(arena: Arena, slot: number, pixels: number): number {
  const size = 2 * Math.round(Math.min(Math.max(Math.sqrt(pixels) / 20, 12), 128));
  const bytes = 2 * size * size * 8;
  const cells = arena.allocate(bytes);
  arena.heap.u8.fill(0, cells, cells + bytes);
  return arena.create(kernel.LampView, { cells, size, slot }).address;
}

export function packLamps(
  { arena, space }: Packing,
  lights: ResolvedLight[],
  pixels: number,
  allowsSoft: boolean,
): { lamps: number; lampCount: number; softShadows: boolean } {
  const lamps = only(lights, 'directional', 'point', 'spot');
  const isSoft = (light: (typeof lamps)[number]): boolean => allowsSoft && light.size > 0;
  const viewers = lamps.filter((light) => light.type !== 'directional' && !isSoft(light)).slice(0, kernel.MOST_VIEWS);
  return {
    lamps: arena.createArray(
      kernel.Lamp,
      lamps.map((light) => ({
        ...describeLamp(light, space),
        view: viewers.includes(light) ? packView(arena, viewers.indexOf(light), pixels) : 0,
      })),
    ),
    lampCount: lamps.length,
    softShadows: lamps.some(isSoft),
  };
}

export function packSky(packing: Packing, lights: ResolvedLight[], isPathTraced: boolean): kernel.Sky {
  const { arena, lease } = packing;
  const ambients = only(lights, 'ambient');
  const hemispheres = only(lights, 'hemisphere').map(({ color, groundColor, from }) => ({
    color,
    groundColor,
    up: from,
  }));
  const [map] = only(lights, 'environment');
  return arena.create(kernel.Sky, {
    ambient: [0, 1, 2].map((channel) => ambients.reduce((total, { color }) => total + color[channel], 0)),
    hemispheres: arena.createArray(kernel.Hemisphere, hemispheres),
    hemisphereCount: hemispheres.length,
    isDark: !map && ambients.length + hemispheres.length === 0,
    ...(map && {
      color: map.color,
      right: cross(map.front, map.up),
      up: map.up,
      back: times(map.front, -1),
      levels: lease.get(map.image, 'levels', (home) => packPanorama(packing, map.image, home)),
      ...(isPathTraced && lease.get(map.image, 'totals', (home) => packPanoramaTotals(map.image, home))),
    }),
  });
}
