// A file is saved under a hidden name first. That name says which output, host and process it is for, so that one left
// by `kill -9` or a power cut can be told from one that is still being written.

import { readdir, readlink, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { getOrMake } from '../cached.js';

const tempPattern = /^\.meshray-([a-z\d]+)-([a-z\d]+)-(\d+)-[a-z\d]+\.tmp$/;
const foldersRemembered = 64;
/** Another host's process can't be asked after, so its file is live until it has lain for this many milliseconds. */
const foreignLifetime = 24 * 60 * 60 * 1000;

/** Those that each folder held when it was first saved to. Listing it for every frame would take quadratic time. */
const foundIn = new Map<string, Promise<string[]>>();
/** Tells apart the threads of a process, and processes that had the same id. */
const mark = Math.random().toString(36).slice(2, 10);
let tempCount = 0;
let thisHost: Promise<string> | undefined;

/** Short and plain enough to be part of a name on any file system. */
const digest = (text: string) => crc32(text).toString(36);

/** Gives the path for a new temporary file of `target`, and removes those that dead processes left of it. */
export async function prepareTempFile(target: string): Promise<string> {
  thisHost ??= identifyHost();
  const [folder, output, host] = [dirname(target), digest(basename(target)), await thisHost];
  for (const name of await tempFilesIn(folder)) {
    const [, itsOutput, itsHost, pid] = tempPattern.exec(name) ?? [];
    if (itsOutput !== output || name.includes(`-${mark}`)) continue;
    // One that can't be removed is no reason to lose the new output.
    await removeIfAbandoned(join(folder, name), itsHost === host ? Number(pid) : undefined).catch(() => {});
  }
  return join(folder, `.meshray-${output}-${host}-${process.pid}-${mark}${tempCount++}.tmp`);
}

/** A process id means something only on one host and, on Linux, in one PID namespace: containers may share a name. */
async function identifyHost(): Promise<string> {
  return digest(hostname() + (await readlink('/proc/self/ns/pid').catch(() => '')));
}

function tempFilesIn(folder: string): Promise<string[]> {
  if (!foundIn.has(folder) && foundIn.size >= foldersRemembered) foundIn.clear();
  const list = async () => (await readdir(folder).catch(() => [])).filter((name) => tempPattern.test(name));
  return getOrMake(foundIn, folder, list);
}

/** `pid` is the writer's, if that ran on this host. */
async function removeIfAbandoned(tempFile: string, pid?: number): Promise<void> {
  if (isAbandoned(Date.now() - (await stat(tempFile)).mtimeMs, pid)) await rm(tempFile);
}

function isAbandoned(age: number, pid?: number): boolean {
  if (pid === undefined) return age > foreignLifetime;
  // It is another thread's, unless it is older than this process.
  if (pid === process.pid) return age > 1000 * process.uptime();
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EPERM';
  }
}
