// What Linux allows this process, where Node doesn't say. Other systems have none of these files.
import { readFileSync } from 'node:fs';
import type { AddressLimit } from '../memory.js';

/** Gives a file's text, or nothing if it can't be read. */
type ReadText = (path: string) => string;

const readText: ReadText = (path) => {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
};

const GB = 2 ** 30;
/** V8 surrounds each WebAssembly memory with guard pages, 8 GB in all. This has room for every one that we use. */
const AMPLE_ADDRESS_SPACE = 128 * GB;
/** The kernel, meshopt and one other codec may take this much each. The rest is left to JavaScript. */
const SHARE = 1 / 4;

/** With this, V8 checks each address in place of reserving guard pages. */
export const NO_GUARD_PAGES = '--disable-wasm-trap-handler';

/** Node leaves them out by itself under 16 GB. */
export function hasGuardPages(limit: number): boolean {
  return limit >= 16 * GB && ![...process.execArgv, process.env.NODE_OPTIONS].join(' ').includes(NO_GUARD_PAGES);
}

/** The limit that `ulimit -v` has set, if it is low enough to matter. */
export function findAddressLimit(read = readText): AddressLimit | undefined {
  const bytes = Number(/^Max address space +(\d+)/m.exec(read('/proc/self/limits'))?.[1]);
  if (!(bytes < AMPLE_ADDRESS_SPACE)) return undefined;
  const used = 1024 * Number(/^VmSize:\s+(\d+)/m.exec(read('/proc/self/status'))?.[1] ?? 0);
  const advice = hasGuardPages(bytes)
    ? `and Node reserves 8 GB for each WebAssembly memory. Start node with ${NO_GUARD_PAGES}, or raise the limit.`
    : 'which is too little for this job. Raise the limit, or use a smaller picture or model.';
  return {
    bytes,
    share: (bytes - used) * SHARE,
    explanation: `ulimit -v allows ${Number((bytes / GB).toFixed(1))} GB of address space, ${advice}`,
  };
}
