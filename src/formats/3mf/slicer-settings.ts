// What a slicer keeps beside the model: which meshes are real parts, and the filaments that they are printed in.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MeshrayError, messageOf } from '../../error.js';
import type { OpenFile } from '../files.js';
import { parseColor } from './property-rows.js';

/** A piece of an object: one of its components, or in PrusaSlicer 2 a run of its triangles. */
export interface Volume {
  /** A component's objectid. */
  id?: number;
  range?: { first: number; last: number };
  name?: string;
  /** Counted from 1. With none, it takes its object's. */
  filament?: number;
  /** What it is, if it is not a part. */
  helper?: string;
}

export interface ObjectSettings {
  name?: string;
  filament?: number;
  volumes: Volume[];
}

export interface Painting {
  /** By triangle. */
  codes: ReadonlyMap<number, string>;
  /** The two families of slicers write filaments past 16 differently. */
  isPrusa: boolean;
}

export interface SlicerProject {
  /** sRGB 0xRRGGBBAA. */
  filamentColors: (number | undefined)[];
  /** By their ids in the root model. */
  objects: ReadonlyMap<number, ObjectSettings>;
  /** Likewise, where they aren't written on the triangles themselves. */
  paintings?: ReadonlyMap<number, Painting>;
}

const helpers: [type: RegExp, what: string][] = [
  [/modifier|^1$/i, 'modifier volumes'],
  [/^negative/i, 'negative volumes, and the holes that they would cut'],
  [/^support/i, 'support blockers and enforcers'],
];

export const helperOf = (type = '') => helpers.find(([pattern]) => pattern.test(type))?.[1];

/** Extruder 0 stands for the default. */
export const filamentOf = (extruder: unknown) => (Number(extruder) >= 1 ? Math.floor(Number(extruder)) : undefined);

/** PrusaSlicer shows an extruder's own colour, and its filament's if it has none. */
export function prusaColors(extruders: readonly string[] = [], filaments: readonly string[] = []) {
  const length = Math.max(extruders.length, filaments.length);
  return Array.from({ length }, (_, i) => parseColor(extruders[i]) ?? parseColor(filaments[i]));
}

export function parseJson({ bytes, name }: OpenFile) {
  try {
    return JSON.parse(legacyHookDecode(bytes));
  } catch (error) {
    throw new MeshrayError(`${name}: the JSON is damaged: ${messageOf(error)}`);
  }
}
