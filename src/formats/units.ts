import type { Inventory } from '../scene/inventory.js';

/** By the names that 3MF gives them. */
export const metresIn = new Map(
  Object.entries({ micron: 1e-6, millimeter: 1e-3, centimeter: 1e-2, inch: 0.0254, foot: 0.3048, meter: 1 }),
);

/** For a format that gives its unit as a length. One with no name is such as "0.1 meter". */
export function unitsOf(metres: number): Inventory['units'] {
  if (!(metres > 0 && metres < Infinity)) return undefined;
  const [named] = [...metresIn].find(([, size]) => Math.abs(metres / size - 1) < 1e-4) ?? [];
  const unit = named ?? `${Number(metres.toPrecision(6))} meter`;
  return { unit, fileUnit: unit };
}
