import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodeGif, temporaryFolder } from '../backends/support.js';

const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

async function runScript(name) {
  const cwd = temporaryFolder();
  const command = [pathOf(`scenes/${name}.ts`)];
  const { stdout } = await promisify(execFile)(process.execPath, command, {
    cwd,
    env: { ...process.env, NO_COLOR: '1' },
  });
  return { stdout, read: (file) => readFileSync(join(cwd, 'output', file)) };
}

test('turned-cube saves a picture and prints outlines', async () => {
  const { stdout, read } = await runScript('turned-cube');
  const { width, height, data } = PNG.sync.read(read('turned-cube.png'));
  expect([width, height, ...data.subarray(0, 3)]).toEqual([800, 600, 0x14, 0x14, 0x1c]);
  const [red, , blue] = data.subarray(4 * (200 * 800 + 400));
  expect(red).toBeGreaterThan(blue + 20);
  expect(stdout).toMatch(/\\.*\\/);
});

test('tumbling-banana prints its first pose when there is no terminal', async () => {
  const lines = (await runScript('tumbling-banana')).stdout.split('\n');
  expect(lines).toHaveLength(25);
  // It starts side on, 4 units long in a view that is 5.37 units, or 48 columns, high.
  const columns = lines.flatMap((line) => [...line.matchAll(/\S/g)].map(({ index }) => index));
  expect(Math.abs(Math.max(...columns) - Math.min(...columns) - 36)).toBeLessThan(4);
});

test('seashell saves a GIF that turns', async () => {
  const { frames, delays } = decodeGif((await runScript('seashell')).read('seashell.gif'));
  expect(delays).toEqual(Array(40).fill(5));
  expect(Buffer.compare(frames[0], frames[20])).not.toBe(0);
});

test('flag saves a GIF that waves', async () => {
  const { frames } = decodeGif((await runScript('flag')).read('flag.gif'));
  expect(frames).toHaveLength(40);
  expect(Buffer.compare(frames[0], frames[20])).not.toBe(0);
});
