import { latin1fromString } from '@exodus/bytes/single-byte.js';
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { type ModelReader, optional } from '../model-source.js';
import { toAssembly } from './assembly.js';
import { coarse, tessellate } from './occt.js';
import { restoreColors, takeApart } from './restore-colors.js';
import { openText } from './text.js';

/** The parts of one file may each have a unit of their own, so all are converted to millimetres. */
export const readStep: ModelReader = async (source) => {
  const { name } = source;
  const { bytes, text } = await openText(source);
  if (!/ISO-10303-21/i.test(text)) throw new MeshrayError(`${name}: not a STEP file, which starts with ISO-10303-21`);
  if (!/END-ISO-10303-21/i.test(text)) {
    throw new MeshrayError(`${name}: the file is cut short: it doesn't end with END-ISO-10303-21`);
  }
  source.setUnit('millimeter', lengthUnitOf(text));
  const model = await tessellate('STEP', bytes, source);
  const apart = takeApart(text, model);
  const loose = apart && (await optional(source, () => tessellate('STEP', latin1fromString(apart), source, coarse)));
  if (loose) restoreColors(model, loose);
  const objects = toAssembly(model, source);

  const external = /\bDOCUMENT_FILE\s*\(\s*'([^']{1,200}\.ste?p)'/i.exec(text)?.[1];
  if (external) {
    const what = `parts that are in other files, such as ${quote(external)}`;
    if (objects.length === 0) throw new MeshrayError(`${name}: it has only ${what}. Export the assembly as one file`);
    source.leaveOut(what);
  }
  if (/\bGEOMETRIC_CURVE_SET\s*\(/i.test(text)) source.leaveOut('lines');
  return objects;
};

/** The length unit of the first geometric context. Its definition may rest on another, as an inch does on a metre. */
function lengthUnitOf(text: string): string | null {
  const references = /GLOBAL_UNIT_ASSIGNED_CONTEXT\s*\(\s*\(([#\d\s,]{1,200})\)/i.exec(text)?.[1].match(/#\d+/g) ?? [];
  for (const reference of references) {
    const entity = new RegExp(`${reference}\\s*=([^;]{1,1000})`).exec(text)?.[1].replace(/\s/g, '').toLowerCase();
    if (!entity?.includes('length_unit')) continue;
    const name = /conversion_based_unit\('([^']{1,40})'/.exec(entity)?.[1];
    const prefix = /si_unit\(\.(\w+)\.,/.exec(entity)?.[1] ?? '';
    return (name ?? `${prefix}metre`).replace('metre', 'meter').replace('micrometer', 'micron');
  }
  return null;
}
