// Standard error: notes, warnings, failures and the progress line. Each may quote a file, so each is made printable.
import { messageOf } from '../error.js';
import { addressLimit } from '../memory.js';
import { MeshrayError, printable } from '../node/index.js';

const maxListLength = 12;

/** With diff's --exit-code, 1 means that the models differ. A mistake in the flags comes before they are parsed. */
export const failureStatus = process.argv.includes('--exit-code') ? 2 : 1;

let flags: { quiet?: boolean } = {};
let isStatusShown = false;

export function setFlags(given: typeof flags): void {
  flags = given;
}

export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** The first few items, and a count of the rest. */
export function shortList(items: readonly string[]): string {
  const rest = items.length - maxListLength;
  return items.slice(0, maxListLength).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function note(text: string): void {
  if (!flags.quiet) writeLine(text);
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

/** Says what went wrong and sets the exit status. The caller may carry on. */
export function reportFailure(error: unknown): void {
  process.exitCode = failureStatus;
  const message = messageOf(error);
  if (error instanceof MeshrayError) writeLine(message.replace(/^\w+(?=: )/, asFlag));
  else if (error instanceof RangeError && /alloc|memory/i.test(message)) {
    writeLine(
      `out of memory (${message}): ${addressLimit()?.explanation ?? 'try a smaller --size or a lighter model.'}`,
    );
  } else writeLine(`meshray failed: ${message}`);
}

/** The library blames its option `cellAspect`, but the user typed `--cell-aspect`. */
function asFlag(key: string): string {
  return Object.hasOwn(flags, key) ? `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}` : key;
}

/** Shows a line that the next one replaces. Where that can't be done, as in a log, it is an ordinary line. */
export function showStatus(text: string): void {
  if (flags.quiet) return;
  if (!canRedraw()) return void writeLine(text);
  const width = (process.stderr.columns || 80) - 1;
  process.stderr.write(`\r${printable(text).slice(0, width)}\x1b[K`);
  isStatusShown = true;
}

export function clearStatus(): void {
  if (isStatusShown) process.stderr.write('\r\x1b[K');
  isStatusShown = false;
}

export function canRedraw(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb';
}

function writeLine(text: string): void {
  clearStatus();
  process.stderr.write(`${printable(text)}\n`);
}
