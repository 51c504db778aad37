import { expect, it } from 'vitest';
import { loaderHost, useLoaderHost } from '../../src/loader/host.js';
import { describeScene, loadModel } from '../../src/node/index.js';
import { binaryStl, tetrahedron } from '../formats/samples.js';

useLoaderHost({ ...loaderHost(), start: () => Promise.reject(new Error('not allowed')) });

it('loads on the calling thread where no other can start', async () => {
  const scene = await loadModel(binaryStl(tetrahedron), { signal: new AbortController().signal });
  expect(describeScene(scene).triangles).toBe(4);
});

it('refuses limits that it could not keep', async () => {
  const loading = loadModel(binaryStl(tetrahedron), { limits: { triangles: 4 } });
  await expect(loading).rejects.toThrow(/need a worker thread.*not allowed/);
});
