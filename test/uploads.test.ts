// Runs the route in docs/uploads.md as it is written, on loopback, with the built package.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { instancedGltf, uploads } from './loader/uploads.js';

const [, example] = /^```ts\n(.*?)^```/ms.exec(readFileSync('docs/uploads.md', 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'meshray-route-'));
writeFileSync(join(folder, 'route.mjs'), example.replace("'meshray'", `'${pathToFileURL('dist/node/index.js')}'`));
const { server } = await import(pathToFileURL(join(folder, 'route.mjs')).href);
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

/** The deadline is set by each test, so that none depends on the machine's speed. */
function post(body, deadline = new AbortController().signal) {
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(deadline);
  onTestFinished(() => timeout.mockRestore());
  return fetch(`http://127.0.0.1:${server.address().port}`, { method: 'POST', body });
}

it('answers a model with a thumbnail', async () => {
  const { width, data } = PNG.sync.read(Buffer.from(await (await post(await uploads['textured.zip']())).arrayBuffer()));
  expect([width, new Set(data).size > 50]).toEqual([256, true]);
});

it('says what is wrong with a file, or which limit it is past', async () => {
  const crowded = await post(instancedGltf(1000, 51));
  expect([crowded.status, await crowded.text()]).toEqual([422, expect.stringMatching(/51,000.*limit is 50,000/)]);
  expect((await post('hello')).status).toBe(422);
});

it('gives up at the deadline', async () => {
  const deadline = new AbortController();
  server.once('request', (request) => request.on('end', () => setTimeout(() => deadline.abort(), 5)));
  expect((await post(await uploads['rack.step'](), deadline.signal)).status).toBe(504);
});
