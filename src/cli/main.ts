#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { findAddressLimit, hasGuardPages } from '../node/machine.js';

// It serves only the files that load after the call, so the program is in others.
enableCompileCache();

async function main(): Promise<void> {
  const limit = findAddressLimit();
  if (limit && hasGuardPages(limit.bytes)) (await import('./relaunch.js')).relaunch();
  else await import('./program.js');
}

void main();
