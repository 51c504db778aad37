import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { encode, picture } from '../formats/samples.js';
import { writeGlb } from '../formats/write-glb.js';
import { command, tiny, triangleObj, workspace } from './run.js';

const stripes = picture(
  4,
  Array.from({ length: 16 }, (_, at) => [255 * (at % 2), 0, 128]),
);
const files = {
  'a.jpg': await encode('jpeg', stripes),
  'a.webp': await encode('webp', stripes),
  'draco.glb': await writeGlb(KHRDracoMeshCompression),
  'meshopt.glb': await writeGlb(EXTMeshoptCompression),
  'a.json': JSON.stringify({
    objects: [
      { model: 'meshopt.glb' },
      { model: 'draco.glb', transform: [{ translate: [2, 0, 0] }] },
      { shape: 'box', material: { texture: { image: 'a.jpg' } } },
      { shape: 'torus', material: { texture: { image: 'a.webp' } } },
    ],
  }),
};

// In 4 GB Node does without guard pages by itself. In 16 GB it has room for one memory's, and needs a flag for more.
describe.runIf(process.platform === 'linux').each([4, 16])('under ulimit -v of %i GB', (gigabytes) => {
  const limited = (rest = '') => ['sh', '-c', `ulimit -v ${gigabytes * 2 ** 20}; exec "$@" ${rest}`, 'sh'];

  test('the command draws the same, with every codec that the scene needs and many threads', async () => {
    const here = workspace(files);
    const args = ['render', 'a.json', ...tiny, '--quiet', '-o', '-'];
    const { status, stderr, bytes } = await here.start([...args, '--threads', '64'], { launcher: limited() }).done;
    expect([status, stderr]).toEqual([0, '']);
    expect(bytes.equals((await here.run(args)).bytes)).toBe(true);
  });

  test('it reads standard input and other descriptors, and fails with its own status', async () => {
    const here = workspace({ 'a.obj': triangleObj });
    const info = (args, rest, stdin) =>
      here.start(['info', '--json', ...args], { launcher: limited(rest), stdin }).done;
    for (const { stdout } of [await info(['-'], '', triangleObj), await info(['/dev/fd/5'], '5< a.obj')]) {
      expect(JSON.parse(stdout).area).toBeCloseTo(6);
    }
    expect(await info(['none.obj'])).toMatchObject({ status: 1, stderr: expect.stringContaining('no such file') });
  });

  test('a signal ends the whole job', async () => {
    const here = workspace({ 'a.obj': triangleObj });
    const { child, done } = here.start(['render', 'a.obj', ...tiny, '--watch'], { launcher: limited() });
    await once(child.stderr, 'data');
    child.kill('SIGTERM');
    // The pipes close only once both processes have gone.
    await done;
    expect(child.signalCode).toBe('SIGTERM');
  });

  test.runIf(gigabytes === 4)('a picture that cannot fit is blamed on the limit', async () => {
    const args = ['render', 'donut', '--size', '8192x8192'];
    const { status, stderr } = await workspace().start(args, { launcher: limited() }).done;
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^out of memory: ulimit -v allows 4 GB[^\n]*\n$/)]);
  });

  test('the library renders, or names the flag that lets it', () => {
    const here = workspace(files);
    const script = `
      import { decodeImage, loadModel, render, torus } from '${pathToFileURL(resolve('dist/node/index.js'))}';
      import { readFileSync } from 'node:fs';
      const jobs = [
        () => render(torus(), { width: 8, height: 8 }),
        () => decodeImage(readFileSync('a.jpg')),
        () => loadModel('draco.glb'),
        () => loadModel('meshopt.glb'),
      ];
      for (const job of jobs) console.log(await job().then(() => 'done', ({ message }) => message));`;
    const run = (...flags) => {
      const [shell, ...args] = [...limited(), process.execPath, ...flags, '--input-type=module', '--eval', script];
      const { stdout, stderr } = spawnSync(shell, args, { cwd: here.path('.'), encoding: 'utf8' });
      expect(stderr).toBe('');
      return stdout.trim().split('\n');
    };
    const done = Array(4).fill('done');
    const named = expect.stringMatching(/ulimit -v allows 16 GB.*--disable-wasm-trap-handler/);
    expect(run()).toEqual(gigabytes === 4 ? done : ['done', named, named, named]);
    expect(run('--disable-wasm-trap-handler')).toEqual(done);
  });
});

test("under Node's permission model, which allows no workers, the command draws the same", async () => {
  const here = workspace(files);
  const args = ['render', 'a.json', ...tiny, '--quiet', '--threads', '4', '-o', '-'];
  const flags = ['--permission', '--allow-fs-read=*', '--no-warnings'];
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, command, ...args], { cwd: here.path('.') });
  expect(String(stderr)).toBe('');
  expect(stdout.equals((await here.run(args)).bytes)).toBe(true);
});
