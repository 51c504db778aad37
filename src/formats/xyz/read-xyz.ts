import { activeLimits, checkLimit } from '../../limits.js';
import { toLinearColors } from '../colors.js';
import { GrowingArray } from '../growing-array.js';
import type { ModelReader } from '../model-source.js';
import { toPointObjects } from '../points.js';
import { Scanner } from '../scanner.js';
import { findColumns } from './columns.js';

const MAX_COLUMNS = 64;
const MAX_HEADER_LINES = 64;
/** The columns are told apart by this many rows. */
const SAMPLED_ROWS = 1000;

/** Reads a point cloud that has a row of numbers for each point. */
export const readXyz: ModelReader = async (source) => {
  const { text, names } = skipHeader(await Scanner.open(source.bytes, source.name));
  const start = text.at;
  const row = new Float64Array(MAX_COLUMNS);
  const width = text.numbers(row, 0, MAX_COLUMNS);
  const nextRow = (): boolean => {
    for (; text.skipSpace(); text.skipLine()) {
      const at = text.at;
      const count = text.numbers(row, 0, width);
      // In PTS, each scan starts with its count of points.
      if (count === 0 || (count === 1 && Number.isInteger(row[0]) && text.bytes.length - text.at > 2)) continue;
      if (count < width) text.fail(`expected ${width} values as in the first row, but found ${count}`, at);
      for (let i = 0; i < 3; i++) if (Number.isNaN(row[i])) text.fail('expected a row of numbers', at);
      text.skipLine();
      return true;
    }
    return false;
  };

  const sample: number[][] = [];
  for (text.at = start; sample.length < SAMPLED_ROWS && nextRow();) sample.push([...row.subarray(0, width)]);
  const { position, normal, color } = findColumns(names, sample);
  const [vertices, normals] = [new GrowingArray(Float64Array), new GrowingArray(Float64Array)];
  const srgb = new GrowingArray(Float32Array);
  for (text.at = start; nextRow();) {
    vertices.push3(row[position[0]], row[position[1]], row[position[2]]);
    if (normal) normals.push3(row[normal[0]], row[normal[1]], row[normal[2]]);
    if (color) srgb.push3(row[color[0]], row[color[1]], row[color[2]]);
    if (vertices.length > 3 * activeLimits.points)
      checkLimit('points', vertices.length / 3, `points in ${source.name}`);
  }
  const colors = color && toLinearColors(srgb.finish());
  return toPointObjects({ vertices: vertices.finish(), normals: normal && normals.finish(), colors }, source);
};

const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$|^[-+]?nan$/i;
const wordsOf = (line: string) => line.split(/[\s,;"]+/).filter(Boolean);

/** Gives a scanner at the first row, with spaces between its numbers, and the names in the line before it. */
function skipHeader(text: Scanner): { text: Scanner; names: string[] } {
  let names: string[] = [];
  for (let skipped = 0; skipped < MAX_HEADER_LINES && text.skipSpace(); skipped++) {
    const start = text.at;
    text.skipLine();
    const line = new TextDecoder().decode(text.bytes.subarray(start, Math.min(text.at, start + 4096)));
    const words = wordsOf(line);
    const startsWithNumbers = (from: number) =>
      words.slice(from, from + 3).filter((word) => number.test(word)).length === 3;
    if (startsWithNumbers(0)) {
      const rows = /[,;"]/.test(line) ? new Scanner(withSpaces(text.bytes, line), text.name) : text;
      rows.at = start;
      return { text: rows, names };
    }
    if (/^[A-Z][a-z]?$/.test(words[0]) && startsWithNumbers(1))
      text.fail('this XYZ file lists the atoms of a molecule, and meshray reads only point clouds', start);
    names = wordsOf(line.toLowerCase().replace(/^[/#]+/, ''));
  }
  return text.fail('not an XYZ point cloud: expected rows that start with three numbers', 0);
}

/** A comma is a decimal point if the `first` row has no other, and three numbers without splitting at it. */
function withSpaces(bytes: Uint8Array, first: string): Uint8Array {
  const fields = first.split(/[\s;"]+/).filter(Boolean);
  const isDecimal = fields.length >= 3 && fields.every((field) => /^[-+]?\d+(,\d+)?(e[-+]?\d+)?$/i.test(field));
  const table = new Uint8Array(256).map((_, byte) => byte);
  for (const character of ',;"')
    table[character.charCodeAt(0)] = (character === ',' && isDecimal ? '.' : ' ').charCodeAt(0);
  return bytes.map((byte) => table[byte]);
}
