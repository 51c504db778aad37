export type Row = Record<string, string | undefined>;

const skipped = new Set<string>();

/** Says, once, what is left out and why. */
export function skip(name: string, reason: string): undefined {
  if (!skipped.has(name)) console.log(`\nSkipped ${name}: ${reason}.`);
  skipped.add(name);
}

/** Prints a Markdown table whose headings are the rows' keys. A column with no values is left out. */
export function printTable(title: string, rows: Row[]): void {
  if (rows.length === 0) return;
  const headings = [...new Set(rows.flatMap(Object.keys))].filter((key) => rows.some((row) => row[key]));
  const body = rows.map((row) => headings.map((key) => row[key] ?? ''));
  const widths = headings.map((key, column) => Math.max(3, key.length, ...body.map((cells) => cells[column].length)));
  const lines = [headings, widths.map((width) => '-'.repeat(width)), ...body].map(
    (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
  );
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}

/** Three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`;
}

export const times = (ratio: number): string => `${figure(ratio)}×`;
export const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en-US')} MB`;

/** A value beside its target, such as "2.41× (≥ 2.00× met)". */
export function atLeast(value: number, target: number, format = times): string {
  return `${format(value)} (≥ ${format(target)} ${value >= target ? 'met' : 'MISSED'})`;
}

export function atMost(value: number, target: number, format = times): string {
  return `${format(value)} (≤ ${format(target)} ${value <= target ? 'met' : 'MISSED'})`;
}

/** Times mean nothing if the programs did different jobs, so unlike a missed target, this fails the run. */
export function agreement(share: number, min: number): string {
  if (share >= min) return percent(share);
  process.exitCode = 1;
  return `${percent(share)} DISAGREE`;
}
