/** The units that a model's coordinates may be in, by their size in metres. They are 3MF's, and spelt as there. */
export const metresIn: ReadonlyMap<string, number> = new Map(
  Object.entries({
    micron: 1e-6,
    millimeter: 1e-3,
    centimeter: 1e-2,
    inch: 0.0254,
    foot: 0.3048,
    meter: 1,
  }),
);

export const unitSymbols: Record<string, string> = {
  micron: 'µm',
  millimeter: 'mm',
  centimeter: 'cm',
  meter: 'm',
  inch: 'in',
  foot: 'ft',
};

/** For a format that gives its unit as a length. One with no name is such as "0.1 meter". */
export function unitOfSize(metres: number): string | undefined {
  if (!(metres > 0 && metres < Infinity)) return undefined;
  const [named] = [...metresIn].find(([, size]) => Math.abs(metres / size - 1) < 1e-4) ?? [];
  return named ?? `${Number(metres.toPrecision(6))} meter`;
}

export const sizeOfUnit = (unit: string): number => metresIn.get(unit) ?? Number.parseFloat(unit);
