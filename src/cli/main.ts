#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { findAddressLimit } from '../node/machine.js';

// It serves only the files that load after the call, so the program is in others.
enableCompileCache();

async function main(): Promise<void> {
  const limit = findAddressLimit();
  if (!limit || (await import('./address-space.js')).fitWithin(limit)) await import('./program.js');
}

void main();
