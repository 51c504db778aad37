import { cached } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import type { Channel, Clip } from '../../scene/animation/rig/rig.js';
import type { ModelSource } from '../model-source.js';
import { type Accessor, checkShape } from './accessors.js';
import { Field } from './field.js';
import { meshOf } from './nodes.js';
import type { PrimitiveReader } from './primitive.js';

const interpolations = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;
const sizes = { translation: 3, rotation: 4, scale: 3, weights: 1 };

/** Reads a file's animations. A model is still worth seeing without a channel, so a broken one is only a warning. */
export async function readClips(root: Field, primitives: PrimitiveReader, source: ModelSource): Promise<Clip[]> {
  // Channels share accessors, and each is scanned once.
  const checkedTimes = cached(checkTimes);
  const checkedValues = cached(checkFinite);
  const accessor = async (reference: Field) => (await primitives.follow(reference)) ?? reference.expected('an index');

  async function readChannel(channel: Field, samplers: Field): Promise<Channel | undefined> {
    const target = readTarget(channel.get('target'), source);
    if (!target) return undefined;
    const { node, property } = target;
    const sampler = samplers.get(channel.get('sampler').integer());
    if (!sampler.exists) channel.get('sampler').fail(`there is no sampler ${channel.get('sampler').value}`);
    const interpolation = sampler.get('interpolation').choose(interpolations, 'LINEAR');
    const times = checkedTimes(await accessor(sampler.get('input')));
    const count =
      times.length * (interpolation === 'cubic' ? 3 : 1) * (property === 'weights' ? countTargets(node) : 1);
    if (count === 0) return undefined;
    const output = checkShape(await accessor(sampler.get('output')), count, sizes[property]);
    const values = checkedValues(output).subarray(0, count * output.size);
    return { node: node.key as number, property, interpolation, times, values };
  }

  const clips: Clip[] = [];
  for (const animation of root.get('animations').items()) {
    const clip: Clip = { name: `animation_${animation.key}`, duration: 0, channels: [] };
    const leniently = (read: () => Promise<void>) =>
      read().catch((error) => {
        if (!(error instanceof MeshrayError)) throw error;
        source.warn(`${error.message}. That motion is left out`);
      });
    await leniently(async () => {
      clip.name = animation.get('name').text('') || clip.name;
      for (const item of animation.get('channels').items()) {
        await leniently(async () => {
          const channel = await readChannel(item, animation.get('samplers'));
          if (!channel) return;
          clip.channels.push(channel);
          clip.duration = Math.max(clip.duration, channel.times[channel.times.length - 1]);
        });
      }
    });
    clips.push(clip);
  }
  return clips;
}

/** KHR_animation_pointer is another way to name a node's property, and may name much else. */
function readTarget(target: Field, source: ModelSource): { node: Field; property: Channel['property'] } | undefined {
  const path = target.get('path');
  if (path.value !== 'pointer') {
    path.choose(sizes);
    // By the specification, a channel with no node is ignored.
    const node = target.get('node');
    return node.exists ? { node: node.follow('nodes'), property: path.value as Channel['property'] } : undefined;
  }
  const pointer = target.extension('KHR_animation_pointer').get('pointer');
  const [, index, property] = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights)$/.exec(pointer.text()) ?? [];
  if (!property) return void source.leaveOut('animations of materials, lenses, lights or visibility');
  const node = new Field(Number(index), target.file, 'pointer', target).follow('nodes');
  return { node, property: property as Channel['property'] };
}

function countTargets(node: Field): number {
  const primitives = node.get('mesh').exists ? meshOf(node).get('primitives').items() : [];
  return primitives.reduce((most, primitive) => Math.max(most, primitive.get('targets').items().length), 0);
}

function checkTimes(accessor: Accessor): Accessor['data'] {
  const { data, field } = checkShape(accessor, 1, 1);
  // Equal times make a jump, which exporters use, but a list that is all zeros by default needn't be read to its end.
  if (data.length > 2 && data[0] === data[data.length - 1]) field.fail('its keys are all at one time');
  if (data.some((time, key) => key > 0 && time < data[key - 1])) field.fail('the times of its keys are not in order');
  return checkFinite(accessor);
}

function checkFinite({ data, field }: Accessor): Accessor['data'] {
  if ([Number.NaN, Infinity, -Infinity].some((value) => data.includes(value))) {
    field.fail('it holds a value that is not a finite number');
  }
  return data;
}
