// These tests run the built command, as users do. `npm test` builds it first.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { onTestFinished } from 'vitest';

export const command = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export const tiny = ['--size', '24x16', '--samples', '1'];

export const spinning = (color = 'red') =>
  JSON.stringify({
    objects: [{ shape: 'box', material: color, transform: [{ rotate: { start: 0, end: 80 }, axis: 'y' }] }],
    animation: { frames: 6 },
  });

export const triangleObj = 'v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n';

/** A temporary working directory that holds `files`, and is removed after the test. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'meshray-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name));
  const write = (name, contents) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  function start(args, { stdin = '', launcher = [] } = {}) {
    const [program, ...rest] = [...launcher, process.execPath, command, ...args];
    const child = spawn(program, rest, { cwd: folder, env: { PATH: process.env.PATH } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [out, err] = [[], []];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.stdin.end(stdin);
    const stderr = () => Buffer.concat(err).toString();
    const done = new Promise((resolve) =>
      child.on('close', (status) => {
        const bytes = Buffer.concat(out);
        resolve({ status, bytes, stdout: bytes.toString(), stderr: stderr() });
      }),
    );
    return { child, done, stderr };
  }

  return {
    path,
    read,
    write,
    start,
    run: (...args) => start(args.flat()).done,
    picture: (name) => PNG.sync.read(read(name)),
    list: (name = '.') =>
      readdirSync(path(name))
        .filter((entry) => entry !== '.meshray')
        .sort(),
  };
}
