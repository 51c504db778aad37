// Under `ulimit -v`, WebAssembly needs a flag that Node takes only as it starts, so the command runs itself again.
import { spawn } from 'node:child_process';
import { NO_GUARD_PAGES } from '../node/machine.js';

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const aborts = ['SIGABRT', 'SIGTRAP', 'SIGILL'];

export function relaunch(): void {
  const args = process.argv.slice(1);
  const stdio: (number | 'ignore')[] = [0, 1, 2];
  // A shell's <(…) names a descriptor, which the child must have too.
  for (const [, digits] of args.join('\n').matchAll(/\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/gm)) {
    while (stdio.length < Number(digits)) stdio.push('ignore');
    stdio[Number(digits)] = Number(digits);
  }
  // glibc would reserve 64 MB for each thread.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const child = spawn(process.execPath, [...process.execArgv, NO_GUARD_PAGES, ...args], { stdio, env });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  child.on('error', ({ message }) => {
    process.stderr.write(`meshray could not start again with ${NO_GUARD_PAGES}, which ulimit -v needs: ${message}\n`);
    process.exitCode = 1;
  });
  child.on('exit', (code, signal) => {
    for (const name of signals) process.off(name, forward);
    // V8 aborts when its own allocations are refused, and doesn't say why they were.
    if (signal && aborts.includes(signal))
      process.stderr.write(`meshray crashed, most likely for want of address space. Raise ulimit -v.\n`);
    process.exitCode = code ?? 1;
    if (signal) process.kill(process.pid, signal);
  });
}
