import type { Dimensions } from '../../scene/drawing-plan.js';
import { metresIn, sizeOfUnit, unitSymbols } from '../../scene/units.js';

/** Writes the lengths of one model. */
export interface LengthFormat {
  number(length: number): string;
  /** The overall sizes along x, y and z. */
  sizes: string[];
  /** With a space before it, or empty. */
  unit: string;
}

/** In the unit that the model's file states, or if that is a rare one, in the unit that it was converted to, or metres. */
export function lengthFormatOf({ units, bounds }: Dimensions): LengthFormat {
  const shown = units && ([units.fileUnit, units.unit].find((unit) => metresIn.has(unit ?? '')) ?? 'meter');
  const factor = units && shown ? sizeOfUnit(units.unit) / sizeOfUnit(shown) : 1;
  const sizes = bounds.max.map((end, axis) => end - bounds.min[axis]);
  const largest = factor * Math.max(...sizes);
  // Four figures of the longest side, and no fewer than a machinist's hundredths or thousandths of an inch.
  const decimals = Math.max(shown === 'inch' ? 3 : 2, 3 - Math.floor(Math.log10(largest)));
  function number(length: number): string {
    const value = length * factor;
    if (Math.abs(value) <= largest * 1e-6) return '0';
    const places = Math.max(decimals, 1 - Math.floor(Math.log10(Math.abs(value))));
    const isPlain = Math.abs(value) >= 1e-5 && Math.abs(value) < 1e9;
    return isPlain ? String(Number(value.toFixed(places))) : Number(value.toPrecision(4)).toExponential();
  }
  return { number, sizes: sizes.map(number), unit: shown ? ` ${unitSymbols[shown]}` : '' };
}
