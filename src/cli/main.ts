#!/usr/bin/env node
import module from 'node:module';
import { findAddressLimit } from '../node/machine.js';

// Node has this from 22.8 on. It serves only the files that load after the call, so the program is in others.
(module as { enableCompileCache?(): void }).enableCompileCache?.();

async function main(): Promise<void> {
  const limit = findAddressLimit();
  if (!limit || (await import('./address-space.js')).fitWithin(limit)) await import('./program.js');
}

void main();
