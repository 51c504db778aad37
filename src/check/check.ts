import * as z from 'zod/mini';
import { MeshrayError } from '../error.js';
import { quote, suggest } from './suggest.js';

export type Path = readonly PropertyKey[];

/** An error at one place in a scene. The scene file reader turns `path` into a line and column. */
export class SceneError extends MeshrayError {
  constructor(
    readonly path: Path,
    readonly problem: string,
  ) {
    super(path.length > 0 ? `${formatPath(path)}: ${problem}` : problem);
  }
}

/** Writes a path as JavaScript would: `objects[0].radius`. */
function formatPath(path: Path): string {
  const steps = path.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^[\p{L}$_][\p{L}\d$_]{0,60}$/u.test(String(key)) ? `.${String(key)}` : `[${quote(key)}]`;
  });
  if (steps.length > 16) steps.splice(6, steps.length - 12, '…');
  return steps.join('').replace(/^\./, '');
}

/** Parses `value`, which was found at `path`, or throws its most telling error. */
export function check<Schema extends z.core.$ZodType>(
  schema: Schema,
  value: unknown,
  path: Path = [],
): z.output<Schema> {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  // Passing zod an error map slows every parse, so only a failure pays for one.
  throw explain(z.safeParse(schema, value, { error: describe }).error?.issues ?? [], path);
}

function explain(issues: readonly z.core.$ZodIssue[], parent: Path): SceneError {
  // A misspelt key also makes the right one go missing, and the spelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') path.push(issue.keys[0]);
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    const meant = issue.errors.find((branch) => !branch.some(isWrongKind));
    if (meant) return explain(meant, path);
  }
  return new SceneError(path, issue.message);
}

function isWrongKind(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === 'invalid_union') return issue.errors.every((branch) => branch.some(isWrongKind));
  return issue.code === 'invalid_value' || (issue.code === 'invalid_type' && issue.expected !== 'int');
}

const kinds: Record<string, string> = {
  array: 'a list in [ ]',
  boolean: 'true or false',
  int: 'a whole number',
  map: 'a Map',
  number: 'a number',
  object: 'an object in { }',
  record: 'an object in { }',
  string: 'text in quotes',
  tuple: 'a list in [ ]',
};

export function expected(wanted: string, found: unknown): string {
  if (found === undefined) return `missing. It should be ${wanted}.`;
  let hint = '';
  if (typeof found === 'string' && wanted.includes('number')) {
    if (/^-?\d+,\d+$/.test(found)) hint = ' Write it without quotes, and with a decimal point for the decimal comma.';
    else if (/^-?[\d.]+$/.test(found)) hint = ' Write it without quotes.';
  }
  return `expected ${wanted}, found ${quote(found)}.${hint}`;
}

export function unknownKey(key: string, known: readonly string[]): string {
  return `unknown key. ${suggest(key, known)}`;
}

function describe(issue: z.core.$ZodRawIssue): string {
  const { input } = issue;
  switch (issue.code) {
    case 'unrecognized_keys':
      return unknownKey(issue.keys[0], Object.keys((issue.inst as z.core.$ZodObject)._zod.def.shape));
    case 'invalid_type':
      return expected(kinds[issue.expected] ?? issue.expected, input);
    case 'invalid_value':
      return `${input === undefined ? 'missing' : `unknown value ${quote(input)}`}. ${suggest(input, issue.values.map(String))}`;
    case 'too_small':
      if (typeof input !== 'number') return `needs at least ${issue.minimum} ${itemsOf(input, issue.minimum)}.`;
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${formatNumber(issue.minimum)}, not ${input}.`;
    case 'too_big':
      if (typeof input !== 'number') return `may have at most ${issue.maximum} ${itemsOf(input, issue.maximum)}.`;
      return `must be ${issue.inclusive ? 'at most' : 'less than'} ${formatNumber(issue.maximum)}, not ${input}.`;
    default:
      return `${quote(input)} can't be used here.`;
  }
}

function itemsOf(input: unknown, count: number | bigint): string {
  return `${typeof input === 'string' ? 'character' : 'item'}${count === 1 ? '' : 's'}`;
}

function formatNumber(number: number | bigint): string {
  return Number.isSafeInteger(number) ? number.toLocaleString('en-US') : String(number);
}
