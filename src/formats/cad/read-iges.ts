import { latin1fromString } from '@exodus/bytes/single-byte.js';
import { MeshrayError } from '../../error.js';
import type { ModelReader } from '../model-source.js';
import { toAssembly } from './assembly.js';
import { tessellate } from './occt.js';
import { openText } from './text.js';

/** By the units flag, from 1. With 3, the next parameter names the unit. */
const units = [
  'inch',
  'millimeter',
  null,
  'foot',
  'mile',
  'meter',
  'kilometer',
  'mil',
  'micron',
  'centimeter',
  'microinch',
];
const UNITS_FLAG = 14;

/** An IGES file is records of 80 columns, with a letter in the 73rd for their section. It is converted to millimetres. */
export const readIges: ModelReader = async (source) => {
  const { name } = source;
  const { text } = await openText(source);
  const records = text.match(/[^\r\n]{72}[SGDPT][ \d]{7}/g) ?? [];
  const section = (letter: string) => records.filter((record) => record[72] === letter);
  const global = section('G').map((record) => record.slice(0, 72));
  if (global.length === 0)
    throw new MeshrayError(`${name}: not an IGES file, which has lines of 80 columns in sections`);
  if (section('T').length === 0) throw new MeshrayError(`${name}: the file is cut short: it has no terminate section`);
  source.setUnit('millimeter', units[unitsFlag(global.join('')) - 1] ?? null);
  return toAssembly(await tessellate('IGES', latin1fromString(`${records.join('\n')}\n`), source), source);
};

/** Strings are Hollerith constants, such as 4Ha,bc, so a delimiter may be inside one. The first says what that is. */
function unitsFlag(global: string): number {
  const delimiter = /^\s*1H(.)/.exec(global)?.[1] ?? ',';
  let rest = global;
  for (let parameter = 1; parameter < UNITS_FLAG; parameter++) {
    const [prefix = '', length = 0] = /^\s*(\d+)H/.exec(rest) ?? [];
    rest = rest.slice(rest.indexOf(delimiter, prefix.length + Number(length)) + 1);
  }
  return Number.parseInt(rest, 10) || 1;
}
