// Rewrites a document's animations so that each becomes a track of three's, with nothing lost.
import { getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import { Element } from './dom.js';
import { idOf } from './simplify.js';

const isTransform = ({ nodeName }: Element): boolean => /^(matrix|translate|rotate|scale)$/.test(nodeName);
/** A node's id, the sid of one of its transforms, and any part of that. */
const target = /^([^/]+)\/([^/.(]+)(.*)$/s;

export interface ClipRange {
  name?: string;
  start: number;
}

/** Gives what three doesn't keep of each clip, by its id. */
export function arrangeAnimations(
  root: Element,
  name: string,
  leaveOut: (what: string) => void,
): Map<string, ClipRange> {
  const library = root.child('library_animations');
  if (!library) return new Map();
  const moved = splitNodes(root, library.getElementsByTagName('channel'), leaveOut);
  const byId = new Map(library.getElementsByTagName('*').map((element) => [element.attributes.id, element]));
  let channelCount = 0;

  /** three makes a whole track of each animation, but x, y and z are often in three of them. */
  const merge = (id: string, animations: Element[]) => {
    const channels = animations.flatMap((animation) => animation.getElementsByTagName('channel'));
    channelCount += channels.length;
    checkLimit('instances', channelCount, `animation channels in ${name}`);
    const parts = channels.flatMap((channel) => {
      const sampler = moved.has(channel) ? byId.get(idOf(channel.attributes.source)) : undefined;
      const sources = sampler?.childNodes.flatMap(({ attributes }) => byId.get(idOf(attributes.source)) ?? []) ?? [];
      return sampler && sources.length >= 2 ? [...sources, sampler, channel] : [];
    });
    return new Element('animation', { id }, parts);
  };

  const clips = root.child('library_animation_clips')?.getElementsByTagName('animation_clip') ?? [];
  const ranges = new Map<string, ClipRange>();
  const merged = clips.map((clip, index) => {
    const id = `clip ${index}`;
    const animations = clip.childNodes.flatMap(
      ({ attributes }) => (attributes.url && byId.get(idOf(attributes.url))) || [],
    );
    ranges.set(id, { name: clip.attributes.name ?? clip.attributes.id, start: Number(clip.attributes.start) || 0 });
    clip.attributes.end ??= clip.attributes.start;
    clip.attributes.id = id;
    clip.childNodes = [new Element('instance_animation', { url: `#${id}` })];
    return merge(id, animations);
  });
  library.childNodes = clips.length > 0 ? merged : [merge('all', [library])];
  return ranges;
}

/**
 * A node may have any list of transforms, and three's objects have one of each kind. So an animated node becomes a
 * chain, in which each animated transform has a link to itself. Gives the channels that move one.
 */
function splitNodes(root: Element, channels: Element[], leaveOut: (what: string) => void): Set<Element> {
  const nodes = new Map(root.getElementsByTagName('node').map((node) => [node.attributes.id, node]));
  const targets = channels.map((channel) => {
    const [, id = '', sid, member] = target.exec(channel.attributes.target ?? '') ?? [];
    return { channel, node: nodes.get(id), sid, member };
  });
  const animated = new Map<Element, Set<string | undefined>>();
  for (const { node, sid } of targets) if (node) getOrMake(animated, node, () => new Set()).add(sid);
  const chains = new Map(Array.from(animated, ([node, sids]) => [node, toChain(node, sids)]));

  const moved = new Set<Element>();
  for (const { channel, node, sid, member } of targets) {
    const link = node && chains.get(node)?.get(sid);
    if (link) {
      channel.setAttribute('target', `${link}/${sid}${member}`);
      moved.add(channel);
    } else leaveOut('animations of materials, lenses, lights or visibility');
  }
  // An instance is of the whole chain.
  for (const instance of root.getElementsByTagName('instance_node')) {
    instance.setAttribute('url', `#${nodes.get(idOf(instance.attributes.url))?.attributes.id}`);
  }
  return moved;
}

/** Gives the id of the link that has each transform, by its sid. The last link is the node under its own names. */
function toChain(node: Element, animated: Set<string | undefined>): Map<string | undefined, string | undefined> {
  const { attributes, childNodes } = node;
  const links: Element[] = [];
  const linkOf = new Map<string | undefined, Element>();
  let isClosed = true;
  for (const transform of childNodes.filter(isTransform)) {
    const isAnimated = animated.has(transform.attributes.sid);
    if (isClosed || isAnimated) links.push(new Element('node', { id: `${attributes.id} ${links.length}` }));
    links[links.length - 1].childNodes.push(transform);
    linkOf.set(transform.attributes.sid, links[links.length - 1]);
    isClosed = isAnimated;
  }
  if (links.length === 0) return new Map();
  const last = links[links.length - 1];
  Object.assign(last, {
    attributes,
    childNodes: [...last.childNodes, ...childNodes.filter((child) => !isTransform(child))],
  });
  for (const [index, link] of links.slice(1).entries()) links[index].childNodes.push(link);
  Object.assign(node, links[0]);
  return new Map(Array.from(linkOf, ([sid, link]) => [sid, link.attributes.id]));
}
