/** Quotes a user's value for a message: short, on one line and free of control codes. */
export function quote(value: unknown): string {
  if (typeof value === 'string') {
    const text = JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
    return text.replace(/\p{Cc}/gu, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
  }
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

const fold = (name: string) => name.normalize('NFKC').toLowerCase().replace(/[-_ ]/g, '');

/** The name that `typed` spells, whatever its letter case, hyphens, spaces and way of composing accents. */
export function matchName<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  return names.includes(typed as Name) ? (typed as Name) : names.find((name) => fold(name) === fold(typed));
}

/** `matchName` for looking up many names in one long list. The index is built at the first that isn't exact. */
export function nameMatcher(names: ReadonlySet<string>): (typed: string) => string | undefined {
  let byFolded: Map<string, string> | undefined;
  return (typed) => {
    if (names.has(typed)) return typed;
    byFolded ??= new Map([...names].reverse().map((name) => [fold(name), name]));
    return byFolded.get(fold(typed));
  };
}

/** A sentence offering the name nearest to `typed`, or listing the choices if none is near. */
export function suggest(typed: unknown, names: readonly string[]): string {
  const nearest = typeof typed === 'string' ? nearestName(typed, names) : undefined;
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  return listChoices(names);
}

/** A sentence that lists the choices. `show` writes one, and must quote any text that came from a file. */
export function listChoices(names: readonly string[], show: (name: string, index: number) => string = quote): string {
  if (names.length === 0) return 'There are none to choose from.';
  return `Choose from ${names.slice(0, 40).map(show).join(', ')}${names.length > 40 ? ' and others' : ''}.`;
}

export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const word = fold(typed.slice(0, 64));
  let nearest: string | undefined;
  let minEdits = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const name of names) {
    const edits = editDistance(word, fold(name.slice(0, 64)));
    if (edits < minEdits && edits < Math.max(word.length, name.length)) [nearest, minEdits] = [name, edits];
  }
  return nearest;
}

/** Counts insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
