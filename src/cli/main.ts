#!/usr/bin/env node
import module from 'node:module';

// Node has this from 22.8 on. It serves only the files that load after the call, so the program is in others.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
void import('./program.js');
