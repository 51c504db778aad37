// The property groups that may have an entry for each vertex.
import { quote } from '../../check/suggest.js';
import { GrowingArray } from '../growing-array.js';
import type { Rows } from './rows.js';
import type { Element } from './xml.js';

/** #RRGGBB or #RRGGBBAA, as sRGB 0xRRGGBBAA. */
export function parseColor(text = ''): number | undefined {
  const digits = /^#?([\da-f]{6}([\da-f]{2})?)$/i.exec(text)?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits.padEnd(8, 'f'), 16);
}

export const notAColor = (text = '') => `expected a colour such as #FF8000, but found ${quote(text)}`;

/** Gathers a group's rows in `values`: a colour, a u and v, or an index for each layer. Other elements have none. */
export function propertyRows(group: Element): (Rows & { values: GrowingArray<Float64Array> }) | undefined {
  const values = new GrowingArray(Float64Array);
  switch (group.name) {
    case 'colorgroup':
      return {
        values,
        tag: 'color',
        numberKeys: [],
        textKeys: ['color'],
        add: ({ text, scanner }) => values.push(parseColor(text) ?? scanner.fail(notAColor(text))),
      };
    case 'texture2dgroup':
      return {
        values,
        tag: 'tex2coord',
        numberKeys: ['u', 'v'],
        add({ numbers, scanner }) {
          for (const number of numbers) values.push(Number.isNaN(number) ? scanner.fail('it needs u and v') : number);
        },
      };
    case 'multiproperties': {
      const layerCount = group.numbers('pids')?.length ?? group.fail('it has no pids');
      if (layerCount > MAX_LAYERS) group.fail(`it has ${layerCount} layers, and the limit is ${MAX_LAYERS}`);
      return {
        values,
        tag: 'multi',
        numberKeys: [],
        textKeys: ['pindices'],
        add({ text = '' }) {
          const indices = text.split(/\s+/);
          for (let layer = 0; layer < layerCount; layer++) values.push(Number(indices[layer] ?? 0));
        },
      };
    }
  }
}

/** A row may leave out its indices, so without a limit a small file could fill memory. */
const MAX_LAYERS = 16;
