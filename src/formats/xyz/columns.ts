// XYZ has no specification. Scanners and editors write x, y and z, and then a colour, a normal or an intensity in any order.

export interface Columns {
  position: number[];
  normal?: number[];
  color?: number[];
}

const spellings = {
  position: ['x y z'],
  normal: ['nx ny nz', 'normal_x normal_y normal_z'],
  color: ['r g b', 'red green blue', 'rf gf bf'],
};

/** By a header's names if it has those of the position, and otherwise by the values in some `rows`. */
export function findColumns(names: string[], rows: number[][]): Columns {
  const width = rows[0].length;
  const named = (key: keyof Columns) =>
    spellings[key]
      .map((spelling) => spelling.split(' ').map((name) => names.indexOf(name)))
      .find((columns) => columns.every((column) => column >= 0 && column < width));
  const position = named('position');
  if (position) return { position, normal: named('normal'), color: named('color') };

  const extras = Array.from({ length: width - 3 }, (_, index) => index + 3);
  const triples = extras.slice(2).map((last) => [last - 2, last - 1, last]);
  const holds = (test: (values: number[]) => boolean) => (columns: number[]) =>
    rows.every((row) => test(columns.map((column) => row[column])));
  const normal = triples.filter(holds(isNormal)).find((columns) => !holds((values) => !values.some(Boolean))(columns));
  const colors = triples
    .filter((columns) => !columns.some((column) => normal?.includes(column)))
    .filter(holds(isColor));
  // Of four such columns, an alpha that never changes comes last, and an intensity first.
  const endsInAlpha = colors.length > 1 && rows.every((row) => row[colors[1][2]] === rows[0][colors[1][2]]);
  return { position: [0, 1, 2], normal, color: colors[colors.length > 1 && !endsInAlpha ? 1 : 0] };
}

function isNormal(values: number[]): boolean {
  const length = Math.hypot(...values);
  return !(length > 0) || Math.abs(length - 1) < 0.02;
}

function isColor(values: number[]): boolean {
  return values.every((value) => value >= 0 && (value <= 1 || (Number.isInteger(value) && value < 65536)));
}
