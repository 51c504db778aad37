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
