import type { Dimensions } from '../../scene/drawing-plan.js';
import { metresIn } from '../../scene/units.js';

const symbols: Record<string, string> = {
  micron: 'µm',
  millimeter: 'mm',
  centimeter: 'cm',
  meter: 'm',
  inch: 'in',
  foot: 'ft',
};

/** Writes the lengths of one model. */
export interface LengthFormat {
  number(length: number): string;
  /** With a space before it, or empty. */
  unit: string;
}

/** In the unit that the model's file states, or if that is a rare one, in the unit that it was converted to. */
export function lengthFormatOf({ units, bounds }: Dimensions): LengthFormat {
  const shown = units && (metresIn.has(units.fileUnit ?? '') ? (units.fileUnit as string) : units.unit);
  const factor = units && shown ? (metresIn.get(units.unit) as number) / (metresIn.get(shown) as number) : 1;
  const largest = factor * Math.max(...bounds.max.map((end, axis) => end - bounds.min[axis]));
  // Four figures of the longest side, and no fewer than a machinist's hundredths or thousandths of an inch.
  const decimals = Math.max(shown === 'inch' ? 3 : 2, 3 - Math.floor(Math.log10(largest)));
  return {
    unit: shown ? ` ${symbols[shown]}` : '',
    number(length) {
      const value = length * factor;
      if (Math.abs(value) <= largest * 1e-6) return '0';
      const places = Math.max(decimals, 1 - Math.floor(Math.log10(Math.abs(value))));
      const isPlain = Math.abs(value) >= 1e-5 && Math.abs(value) < 1e9;
      return isPlain ? String(Number(value.toFixed(places))) : Number(value.toPrecision(4)).toExponential();
    },
  };
}
