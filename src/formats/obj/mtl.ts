import { convertRgbToLrgb, convertXyz65ToRgb } from 'culori/fn';
import type { Scanner } from '../scanner.js';
import { materialName, unquote, withoutComment } from './names.js';

export interface MtlMap {
  /** As the file spells it, such as "map_Ks". */
  statement: string;
  path: string;
  /** The numbers after each option, such as `-s`. "on" and "off" are 1 and 0. */
  options: Map<string, number[]>;
  /** From `-imfchan`: the letter of the channel that a map of single values is in. */
  channel?: string;
}

/** One material's statements, by keyword in lower case. */
export interface MtlEntry {
  values: Map<string, number[]>;
  /** Without any "map_". */
  maps: Map<string, MtlMap>;
  /** Whether the file's first comment says so. Blender gives several statements meanings of its own. */
  isFromBlender: boolean;
}

const valueKeywords = new Set('ka kd ks ke tf ns ni d tr illum pr pm ps pc pcr aniso anisor'.split(' '));

/** The most values that each option of a map takes. */
const optionSizes = new Map([
  ...['-blendu', '-blendv', '-bm', '-boost', '-cc', '-clamp', '-colorspace', '-texres', '-type'].map(
    (option) => [option, 1] as const,
  ),
  ...Object.entries({ '-mm': 2, '-o': 3, '-s': 3, '-t': 3 }),
]);

export function parseMtl(text: Scanner): Map<string, MtlEntry> {
  const entries = new Map<string, MtlEntry>();
  let entry: MtlEntry | undefined;
  let isFromBlender = false;
  for (; text.skipSpace(); text.skipLine()) {
    text.refuseNoBreakSpace();
    const statement = text.word();
    const keyword = statement.toLowerCase();
    if (keyword === '#' && !entry) isFromBlender ||= /^Blender.* MTL File/.test(text.restOfLine());
    else if (keyword === 'newmtl') {
      entry = { values: new Map(), maps: new Map(), isFromBlender };
      entries.set(materialName(text.restOfLine()), entry);
    } else if (valueKeywords.has(keyword)) {
      // A spectrum is in a file of its own, which isn't read.
      const isSpectral = text.hasMore() && text.accept('spectral');
      const numbers = isSpectral ? [] : parseValues(text);
      if (numbers.length > 0) entry?.values.set(keyword, numbers);
      if (isSpectral && keyword !== 'ka') entry?.values.set('spectral', [1]);
    } else if (/^(map_(?!aat)|(bump|norm|disp|decal|refl)$)/.test(keyword)) {
      const map = parseMap(text, statement);
      if (map.path) entry?.maps.set(keyword.replace('map_', ''), map);
    }
  }
  return entries;
}

/** A colour may be in XYZ, and "-halo" gives no number. */
function parseValues(text: Scanner): number[] {
  const isXyz = text.accept('xyz');
  const values: number[] = [];
  while (values.length < 4 && text.hasMore()) {
    text.refuseNoBreakSpace();
    values.push(text.numberOrNaN());
  }
  const numbers = values.filter((value) => Math.abs(value) < 1e30);
  if (!isXyz || numbers.length === 0) return numbers;
  const [x, y = x, z = x] = numbers;
  const { r, g, b } = convertRgbToLrgb(convertXyz65ToRgb({ x, y, z }));
  return [r, g, b];
}

/** Options come first. The rest of the line is the file's name, spaces and all. */
function parseMap(text: Scanner, statement: string): MtlMap {
  const options = new Map<string, number[]>();
  let channel: string | undefined;
  for (;;) {
    const start = text.at;
    const option = text.word().toLowerCase();
    if (option === '-imfchan') {
      channel = text.word().toLowerCase();
      continue;
    }
    const size = optionSizes.get(option);
    if (!size) {
      text.at = start;
      return { statement, path: unquote(withoutComment(text.restOfLine())), options, channel };
    }
    const values: number[] = [];
    while (values.length < size && text.hasMore()) {
      const valueStart = text.at;
      const word = text.word().toLowerCase();
      const wordEnd = text.at;
      text.at = valueStart;
      const isNumber = /^[-+]?[\d.,]+(e[-+]?\d+)?$/.test(word);
      if (!isNumber && values.length > 0) break;
      values.push(isNumber ? text.number() : Number(word === 'on'));
      text.at = wordEnd;
    }
    options.set(option, values);
  }
}
