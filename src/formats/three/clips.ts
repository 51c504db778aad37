import { getOrMake } from '../../cached.js';
import type { Channel, Clip } from '../../scene/animation/rig/rig.js';
import { descend, type Nodes } from './nodes.js';
import { type Binding, eulerToKeys, hasGoodKeys, toKeys } from './tracks.js';
import type { ThreeClip, ThreeObject } from './types.js';

const properties = {
  position: 'translation',
  quaternion: 'rotation',
  rotation: 'euler',
  scale: 'scale',
  morphTargetInfluences: 'weights',
} as const;

type Property = (typeof properties)[keyof typeof properties];

/** Such as "arm.quaternion", ".bones[arm].position" or "face.morphTargetInfluences[smile]". */
const trackName = /^(.*?)(?:\.bones\[([^\]]+)\])?\.(\w+)(?:\[([^\]]+)\])?$/s;

/** Reads the clips of `root`, whose tracks name it or the objects under it. Those that move nothing are dropped. */
export function readClips(
  root: ThreeObject,
  clips: ThreeClip[],
  nodes: Nodes,
  { name, leaveOut }: { name: string; leaveOut(what: string): void },
): Clip[] {
  // As in three, the first object with a name has it.
  const objects = new Map([['', root]]);
  for (const object of [root, ...(root.skeleton?.bones ?? []), ...descend(root, name)]) {
    if (object) for (const key of [object.name, object.uuid]) if (!objects.has(key)) objects.set(key, object);
  }

  function bind({ tracks }: ThreeClip): Map<ThreeObject, Map<Property, Binding[]>> {
    const bound = new Map<ThreeObject, Map<Property, Binding[]>>();
    for (const track of tracks) {
      const [, path = '', bone, key, index] = trackName.exec(track.name) ?? [];
      if (!Object.hasOwn(properties, key)) {
        leaveOut('animations of materials, lenses, lights or visibility');
        continue;
      }
      const property = properties[key as keyof typeof properties];
      const owner = objects.get(path) ?? objects.get(path.replace(/^.*[/:]/s, ''));
      const bones = owner?.skeleton?.bones;
      const object = bone === undefined ? owner : (bones?.find((one) => one?.name === bone) ?? bones?.[Number(bone)]);
      if (!object) continue;
      const size =
        property === 'weights' ? (object.morphTargetInfluences?.length ?? 0) : property === 'rotation' ? 4 : 3;
      const component = index === undefined ? undefined : componentOf(object, property, index);
      const isGood = component === undefined ? hasGoodKeys(track, size) : component < size && hasGoodKeys(track, 1);
      if (!isGood) leaveOut('animation tracks with bad keys');
      else
        getOrMake(
          getOrMake(bound, object, () => new Map()),
          property,
          () => [],
        ).push({ track, component });
    }
    return bound;
  }

  function toChannel(object: ThreeObject, property: Property, bindings: Binding[]): Channel {
    const node = nodes.indexOf(object);
    if (object.pivot && property !== 'weights') leaveOut('the pivots of animated objects');
    if (property !== 'euler') return { node, property, ...toKeys(bindings, nodes.list[node][property] ?? []) };
    const { x, y, z, order } = object.rotation;
    return { node, property: 'rotation', ...eulerToKeys(bindings, [x, y, z], order) };
  }

  return clips.flatMap((clip, index) => {
    const channels = [...bind(clip)].flatMap(([object, bound]) =>
      Array.from(bound, ([property, bindings]) => toChannel(object, property, bindings)),
    );
    const lastKey = channels.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
    const duration = clip.duration >= 0 && clip.duration < Infinity ? clip.duration : lastKey;
    return channels.length > 0 ? { name: clip.name || `animation_${index}`, duration, channels } : [];
  });
}

/** NaN if there is no such thing. */
function componentOf({ morphTargetDictionary: targets = {} }: ThreeObject, property: Property, index: string): number {
  if (property !== 'weights') return ['x', 'y', 'z', 'w'].includes(index) ? 'xyzw'.indexOf(index) : Number.NaN;
  return Object.hasOwn(targets, index) ? targets[index] : /^\d+$/.test(index) ? Number(index) : Number.NaN;
}
