import type { Difference } from '../../../node/index.js';
import { unitSymbols } from '../../../scene/units.js';

const rounded = (number: number, digits: number) => String(Number(number.toPrecision(digits)));

/** How much changed, in up to four lines. */
export function summarize({ changed, unchanged, added, removed, tolerance, maxTolerance, unit }: Difference): string {
  const symbol = unit ? ` ${unitSymbols[unit]}` : '';
  const area = (value: number) => `${rounded(value, 4)}${symbol && `${symbol}²`}`;
  const change = (value: number, age: string) =>
    value > 0 ? `${area(value)} (${rounded((100 * value) / (unchanged + value), 3)}% of the ${age} surface)` : 'none';
  const onCurves = maxTolerance > 1.1 * tolerance ? `, and up to ${rounded(maxTolerance, 2)}${symbol} on curves` : '';
  const rows = {
    ...(changed && { added: change(added, 'new'), removed: change(removed, 'old') }),
    unchanged: changed ? area(unchanged) : `all ${area(unchanged)}`,
    tolerance: `${rounded(tolerance, 3)}${symbol}${onCurves}`,
  };
  return Object.entries(rows)
    .map(([label, value]) => `${label.padEnd(11)}${value}\n`)
    .join('');
}
