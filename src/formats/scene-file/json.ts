import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { type Path, SceneError } from '../../check/check.js';
import { quote } from '../../check/suggest.js';
import { activeLimits, limitProblem, limits } from '../../limits.js';

/** An error whose place in the text is already known. */
export class JsonError extends SceneError {
  constructor(
    readonly offset: number,
    path: Path,
    problem: string,
  ) {
    super(path, problem);
  }
}

const syntax = { allowTrailingComma: true };
/** Each group takes an object and a list. The parser recurses, so this also protects its stack. */
const maxDepth = 2 * limits.nesting + 16;
const pathKeys = new Set<PropertyKey>(['model', 'image', 'font', 'svg', '$schema']);

/** Parses JSON with comments and trailing commas. Unlike JSON.parse, it refuses a key that is given twice. */
export function parseJson(text: string): unknown {
  const document: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [document];
  /** The key or index being read in each open object or list. */
  const keys: (string | number)[] = [-1];
  let placed = 0;

  function store(value: unknown): void {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) keys[keys.length - 1] = parent.push(value) - 1;
    else parent[keys[keys.length - 1]] = value;
  }
  function begin(container: (typeof open)[number], offset: number): void {
    if (open.length > maxDepth)
      throw new JsonError(offset, [], `nested too deeply: groups may nest ${limits.nesting} deep.`);
    store(container);
    open.push(container);
    keys.push(-1);
  }
  function end(): void {
    open.pop();
    keys.pop();
  }
  /** Counting as the text is read refuses a huge file before the rest of it is built. */
  function countPlaced(offset: number): void {
    if (++placed <= activeLimits.instances) return;
    throw new JsonError(offset, [], `${limitProblem('instances', placed, 'placed meshes by here')}.`);
  }
  const isPath = () => pathKeys.has(keys[keys.length - 1]);

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, offset) {
        keys[keys.length - 1] = key;
        if ((key === 'shape' || key === 'model') && keys[keys.length - 3] === 'objects') countPlaced(offset);
        if (key === '__proto__') throw new JsonError(offset, keys.slice(1), "this name can't be used.");
        if (!Object.hasOwn(open[open.length - 1], key)) return;
        throw new JsonError(offset, keys.slice(1), `duplicate key: ${quote(key)} is given twice here. Remove one.`);
      },
      onLiteralValue(value, offset, length) {
        store(
          typeof value === 'string' && isPath() ? unescapePath(text.slice(offset + 1, offset + length - 1)) : value,
        );
      },
      onError(code, offset, length) {
        const kind = printParseErrorCode(code);
        const isEscape = kind === 'InvalidEscapeCharacter' || kind === 'InvalidUnicode';
        if (!(isEscape && isPath())) throw new JsonError(offset, [], explainSyntax(kind, text, offset, length));
      },
    },
    syntax,
  );
  return document[0];
}

/** People type "models\teapot.obj". No file's name holds a tab, so in a path a lone backslash stands for itself. */
function unescapePath(written: string): string {
  return written.replace(/\\([\\/"]|u[\da-fA-F]{4})/g, (sequence) => JSON.parse(`"${sequence}"`));
}

const syntaxErrors: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidEscapeCharacter: 'a backslash in text must be doubled: \\\\',
  InvalidUnicode: 'a backslash in text must be doubled: \\\\',
  InvalidCharacter: 'text in quotes may not hold a tab or a control code.',
  UnexpectedEndOfString: 'this text has no closing quote.',
  UnexpectedEndOfComment: 'this comment has no closing */.',
  UnexpectedEndOfNumber: 'this number is unfinished. Write 1 or 1.0, not "1.".',
};

const expectations: typeof syntaxErrors = {
  PropertyNameExpected: 'a key in double quotes',
  ColonExpected: '":"',
  CommaExpected: 'a comma or a closing bracket',
  CloseBraceExpected: '"}"',
  CloseBracketExpected: '"]"',
  EndOfFileExpected: 'the end of the file',
};

function explainSyntax(kind: keyof typeof syntaxErrors, text: string, offset: number, length: number): string {
  const token = text.slice(offset, offset + length);
  if (/\d,0*$/.test(text.slice(Math.max(0, offset - 20), offset)) && /^\d/.test(token)) {
    return 'this looks like a decimal comma. Write a point, as in 1.5.';
  }
  if (kind === 'InvalidSymbol') return `unexpected ${quote(token)}. ${symbolHint(token)}`;
  if (text.trim() === '') return 'the file is empty. A scene starts { "objects": [ ... ] }.';
  const found = token === '' ? 'the file ends here' : `found ${quote(token.replace(/^"|"$/g, ''))}`;
  return syntaxErrors[kind] ?? `expected ${expectations[kind] ?? 'a value'}, but ${found}.`;
}

function symbolHint(token: string): string {
  if (/^['‘’“”„«]/.test(token)) return 'Use straight double quotes: "like this".';
  if (/^([-+.−]|NaN$|Infinity$)/.test(token)) return 'Write numbers as 0.5 or -0.5.';
  if (/^(true|false)$/i.test(token)) return 'Write true and false in lower case.';
  if (token.startsWith('#')) return 'A colour needs double quotes, and a comment starts with //.';
  if (/^[\p{L}$_]/u.test(token)) return 'Keys and text need double quotes.';
  if (token.startsWith('\0')) return 'A scene file is text: save it as UTF-8.';
  const code = (token.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return /^[\p{Z}\p{C}]/u.test(token) ? `It starts with the invisible character U+${code}.` : 'A scene file is JSON.';
}

/** Where the key or item at `path` starts in valid text, or else the nearest thing round it. */
export function findOffset(text: string, path: Path): number {
  let found = { offset: 0, depth: -1 };
  function reach(offset: number, keys: Path): void {
    if (keys.length > found.depth && keys.every((key, depth) => key === path[depth]))
      found = { offset, depth: keys.length };
  }
  const onValue: JSONVisitor['onArrayBegin'] = (offset, _length, _line, _column, pathTo) => reach(offset, pathTo());
  const visitor: JSONVisitor = {
    onObjectBegin: onValue,
    onArrayBegin: onValue,
    onLiteralValue: (_, ...place) => onValue(...place),
    onObjectProperty: (key, offset, _length, _line, _column, pathTo) => reach(offset, [...pathTo(), key]),
  };
  visit(text, visitor, syntax);
  return found.offset;
}

/** As an editor counts them, from 1. */
export function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${lines.length}:${lines[lines.length - 1].length + 1}`;
}
