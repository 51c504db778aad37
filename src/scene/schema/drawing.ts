import * as z from 'zod/mini';
import { largest } from '../../check/numbers.js';
import { matchName, quote, suggest } from '../../check/suggest.js';
import type { Vector } from '../../maths/vector.js';
import { choice, either, field, flag, rule, text } from './values.js';

export const viewNames = ['front', 'back', 'left', 'right', 'top', 'bottom', 'iso'] as const;
export type ViewName = (typeof viewNames)[number];

/** A cut across an axis, numbered from 0. It takes away the side toward `sign`. */
export interface Cut {
  axis: number;
  sign: number;
  value?: number;
}

/** The direction in which a cut faces. */
export const normalOfCut = ({ axis, sign }: Cut) => [0, 0, 0].with(axis, sign) as unknown as Vector;

const typedNames = (views: string | readonly string[]) =>
  typeof views === 'string' ? views.split(',').map((name) => name.trim()) : views;

/** The names in a checked `view`. */
export const viewsIn = (view: string | readonly string[] = []) =>
  typedNames(view).map((name) => matchName(name, viewNames) as ViewName);

function viewsProblem(view: string | readonly string[]): string | undefined {
  const names = viewsIn(view);
  if (names.length === 0) return `needs at least one of ${viewNames.join(', ')}.`;
  for (const [index, typed] of typedNames(view).entries()) {
    if (!names[index]) return `unknown view ${quote(typed)}. ${suggest(typed, viewNames)}`;
    if (names.indexOf(names[index]) < index) return `${quote(names[index])} is given twice.`;
  }
}

/** Reads "z", "-y" or "x=12.5". */
export function parseCut(section: string): Cut | undefined {
  const [name, number, ...more] = section.split('=').map((part) => part.trim());
  const [, sign, letter] = /^([+-]?)([xyz])$/.exec(name.toLowerCase()) ?? [];
  const value = number === undefined ? undefined : Number(number);
  const isSound = value === undefined || (number !== '' && Math.abs(value) <= largest);
  if (letter && isSound && more.length === 0)
    return { axis: 'xyz'.indexOf(letter), sign: sign === '-' ? -1 : 1, value };
}

const cutProblem = (section: string) =>
  !parseCut(section) &&
  `expected an axis and perhaps a place on it, such as "z", "-y" or "x=12.5", found ${quote(section)}.`;

/** The keys of `render` that make a picture a drawing. */
export const drawingShape = {
  edges: field(flag, 'Draws lines on silhouettes, creases and open borders.'),
  wireframe: field(flag, "Draws every triangle's edges."),
  view: field(
    either('a name such as "front", or a list of them', [text, z.readonly(z.array(choice(viewNames)))]).check(
      rule(viewsProblem),
    ),
    `Orthographic views in place of the camera: ${viewNames.join(', ')}. Several make one sheet at one scale.`,
  ),
  dimensions: field(flag, "Shows the axes and the overall sizes, in the model's unit if it has one."),
  section: field(
    text.check(rule(cutProblem)),
    'Such as "z" or "x=12.5": cuts away the side toward that axis, by default at the middle, and caps solids.',
  ),
};
