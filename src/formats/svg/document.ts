import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { SaxesParser } from 'saxes';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { hasText } from '../bytes.js';

export interface SvgElement {
  tag: string;
  attributes: Record<string, string | undefined>;
  parent?: SvgElement;
  children: SvgElement[];
  line: number;
}

export interface SvgDocument {
  root: SvgElement;
  byId: Map<string, SvgElement>;
  /** The text of every <style>. */
  css: string;
}

/** Illustrator declares its namespaces and styles as entities. They are taken as plain text, and never from a file. */
const entityPattern = /<!ENTITY\s+([\w.-]+)\s+(["'])([^"<&]{0,1000}?)\2\s*>/g;

export function parseDocument(source: string | Uint8Array): SvgDocument {
  if (typeof source !== 'string' && hasText(source, '\x1f\x8b')) {
    throw new MeshrayError('this is compressed. Save it as plain SVG, or unpack it with gunzip');
  }
  const text = (typeof source === 'string' ? source : legacyHookDecode(source)).trimStart();
  if (!text.startsWith('<')) throw new MeshrayError('this is not an SVG file: it does not start with "<"');

  const top: SvgElement = { tag: '', attributes: {}, children: [], line: 0 };
  const byId = new Map<string, SvgElement>();
  const parser = new SaxesParser();
  let [open, depth, count, css] = [top, 0, 0, ''];
  const addText = (content: string) => {
    if (open.tag === 'style') css += content;
  };
  parser.on('doctype', (doctype) => {
    for (const [, name, , value] of doctype.matchAll(entityPattern)) parser.ENTITIES[name] = value;
  });
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('nesting', ++depth, 'elements inside elements');
    checkLimit('outlinePoints', ++count, 'elements by here');
    open = { tag: name.replace(/^svg:/, ''), attributes, parent: open, children: [], line: parser.line };
    open.parent?.children.push(open);
    if (attributes.id !== undefined && !byId.has(attributes.id)) byId.set(attributes.id, open);
  });
  parser.on('closetag', () => {
    open = open.parent ?? top;
    depth--;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => {
    throw new MeshrayError(`bad XML at ${message.replace(/\.$/, '')}`);
  });
  parser.write(text).close();

  const [root] = top.children;
  if (root.tag !== 'svg') throw new MeshrayError('this is not an SVG file: its outermost element is not <svg>');
  return { root, byId, css };
}

/** The element that `#id` or `url(#id)` names. Other files are never read. */
export function referenced({ byId }: SvgDocument, reference = ''): SvgElement | undefined {
  const id = /^\s*(?:url\(\s*["']?)?#([^"')]+)/.exec(reference)?.[1];
  return id === undefined ? undefined : byId.get(id.trim());
}

export const hrefOf = ({ attributes }: SvgElement) => attributes.href ?? attributes['xlink:href'];
