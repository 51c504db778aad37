#!/usr/bin/env node
// Starts the bundle of program.ts. Compiling it takes longer than drawing a first frame, so the first run saves V8's
// bytecode beside it, as Python does with its .pyc files.
import { existsSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';

const filename = join(__dirname, 'program.js');
// Each command runs different functions, so each has its own bytecode.
const command = /^(render|ascii|play|info)$/.exec(process.argv[2])?.[0] ?? 'other';
const cache = join(__dirname, `${command}-${process.version}-${process.platform}-${process.arch}.bytecode`);
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });

// By the time it exits, the functions that were called are compiled too.
if (!cachedData) process.once('exit', saveBytecode);
script.runInThisContext()(require, pathToFileURL(filename).href);

function saveBytecode(): void {
  try {
    const draft = `${cache}.${Math.random().toString(36).slice(2)}.bytecode`;
    writeFileSync(openSync(draft, 'wx'), script.createCachedData(), { flush: true });
    renameSync(draft, cache);
  } catch {
    // An installation that can't be written to only starts a little more slowly.
  }
}
