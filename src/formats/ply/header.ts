import type { Scanner } from '../scanner.js';

export enum Type {
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Float32,
  Float64,
}

export const typeSizes = [1, 1, 2, 2, 4, 4, 4, 8];
const typeNames = 'char uchar short ushort int uint float double int8 uint8 int16 uint16 int32 uint32 float32 float64';

export interface Property {
  name: string;
  type: Type;
  /** Set if the property is a list: the type of its length. */
  lengthType: Type | undefined;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  format: (typeof formats)[number];
  elements: Element[];
  /** From MeshLab's "comment TextureFile" lines. */
  textures: string[];
}

const formats = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

/** Leaves `text` at the first byte of the data. */
export function readHeader(text: Scanner): Header {
  if (!text.skipSpace() || !text.accept('ply')) text.fail('not a PLY file: it must start with "ply"');
  text.skipLine();
  const endsLinesWithReturn = text.acceptByte(0x0d) && !text.acceptByte(0x0a);

  let format: Header['format'] | undefined;
  const elements: Element[] = [];
  const textures: string[] = [];
  for (; !(text.skipSpace() && text.accept('end_header')); text.skipLine()) {
    if (!text.skipSpace()) text.expected('"end_header"');
    text.refuseNoBreakSpace();
    if (text.accept('format')) {
      text.hasMore();
      format = formats.find((name) => text.accept(name)) ?? text.expected(`one of ${formats.join(', ')}`);
    } else if (text.accept('element')) {
      const [name, count] = [text.word().toLowerCase(), text.number()];
      if (!Number.isInteger(count) || count < 0) text.fail(`an element cannot occur ${count} times`);
      elements.push({ name, count, properties: [] });
    } else if (text.accept('property')) {
      const element = elements.at(-1) ?? text.fail('a property must follow an element');
      const lengthType = text.hasMore() && text.accept('list') ? readType(text) : undefined;
      element.properties.push({ type: readType(text), name: text.word().toLowerCase(), lengthType });
    } else if (text.accept('comment') && text.hasMore() && text.accept('texturefile')) {
      textures.push(text.restOfLine());
    }
  }
  if (!format) text.fail('the header has no "format" line');

  // Exactly one line ending is passed, since binary data may begin with what looks like another.
  text.skipLine();
  if (!(text.acceptByte(0x0d) && endsLinesWithReturn)) text.acceptByte(0x0a);
  return { format, elements, textures };
}

function readType(text: Scanner): Type {
  text.hasMore();
  const index = typeNames.split(' ').findIndex((name) => text.accept(name));
  return index < 0 ? text.expected('a type such as float, int or uchar') : index % typeSizes.length;
}
