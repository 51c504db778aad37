// A file is saved under a hidden name first. That name says which output and process it is for, so that one left by
// `kill -9` or a power cut can be told from one that is still being written.
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

const draftPattern = /^\.meshray-(.*)-(\d+)-[a-z\d]*\.tmp$/;
const foldersRemembered = 64;

/** The drafts that each folder held when it was first saved to. Listing it for every frame would take quadratic time. */
const foundIn = new Map<string, Promise<string[]>>();
/** Tells this process from an earlier one with its id, as is usual in containers. */
const mark = Math.random().toString(36).slice(2, 10);
let draftCount = 0;

/** Short and plain enough to be part of a name on any file system. */
const labelOf = (target: string) =>
  basename(target)
    .replace(/[^\w.]/g, '_')
    .slice(-100);

/** Gives the path for a new draft of `target`, and removes those that dead processes left of it. */
export async function prepareDraft(target: string): Promise<string> {
  const [folder, label] = [dirname(target), labelOf(target)];
  for (const name of await draftsIn(folder)) {
    const [, itsLabel, pid] = draftPattern.exec(name) ?? [];
    if (itsLabel !== label || name.includes(`-${mark}`) || isAnotherProcess(Number(pid))) continue;
    // One that can't be removed is no reason to lose the new output.
    await rm(join(folder, name)).catch(() => {});
  }
  return join(folder, `.meshray-${label}-${process.pid}-${mark}${draftCount++}.tmp`);
}

function draftsIn(folder: string): Promise<string[]> {
  let drafts = foundIn.get(folder);
  if (!drafts) {
    if (foundIn.size >= foldersRemembered) foundIn.clear();
    drafts = readdir(folder).then(
      (names) => names.filter((name) => draftPattern.test(name)),
      () => [],
    );
    foundIn.set(folder, drafts);
  }
  return drafts;
}

function isAnotherProcess(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
