// The packed library in a Vite app. Node, running the same jobs, gives the expected values.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { PNG } from 'pngjs';
import { build, createLogger, createServer, type PreviewServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import * as inNode from '../../src/node/index.js';
import { sampleFiles } from './side-files.js';
import { ANY_PORT, ISOLATION, launchChromium, serveStatic, type Visit, visit } from './support.js';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'meshray-app-')));
const warnings = [];
const customLogger = {
  ...createLogger('error'),
  warn: (text) => warnings.push(text),
  warnOnce: (text) => warnings.push(text),
};
const app = { root, configFile: false, logLevel: 'warn', customLogger };
const files = await sampleFiles();
let browser: Browser;
let page: Visit;

beforeAll(async () => {
  cpSync(new URL('app', import.meta.url), root, { recursive: true });
  const installed = join(root, 'node_modules/meshray');
  for (const folder of [installed, join(root, 'public/models')]) mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, 'public/models', name), content);
  cpSync('node_modules/occt-import-js', join(root, 'node_modules/occt-import-js'), { recursive: true });
  execFileSync('npm', ['pack', '--ignore-scripts', '--pack-destination', root], { stdio: 'pipe' });
  const tarball = `meshray-${JSON.parse(readFileSync('package.json', 'utf8')).version}.tgz`;
  execFileSync('tar', ['-xzf', join(root, tarball), '-C', installed, '--strip-components=1']);
  await build({ ...app, base: './', build: { chunkSizeWarningLimit: 2500 }, worker: { format: 'es' } });
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(root, { recursive: true, force: true });
});

/** Runs `job(meshray, input)` in the page. */
const inPage = (job, input?) => page.evaluate(`(${job})(meshray, ${JSON.stringify(input)})`);

async function expectSameAsNode(job, input?) {
  expect(await inPage(job, input)).toEqual(await job(inNode, input));
}

/** Gives each test in the group a fresh page from one server. */
function hostWith(startServer) {
  let server: PreviewServer;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.close());
  beforeEach(async () => {
    page = await visit(browser, server);
  });
  afterEach(async () => {
    await page.close();
    expect([...page.errors, ...warnings]).toEqual([]);
  });
}

/** The least that docs/browser.md says a policy must allow. */
const STRICT_POLICY = { 'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:" };
const small = { width: 64, height: 48, samples: 4 };

describe.each([
  [
    'the dev server, isolated',
    true,
    () => createServer({ ...app, server: { ...ANY_PORT, headers: ISOLATION } }).then((server) => server.listen()),
  ],
  ['a build, isolated', true, () => serveStatic(join(root, 'dist'), ISOLATION)],
  ['a build on plain hosting', false, () => serveStatic(join(root, 'dist'), STRICT_POLICY)],
])('%s', (_, isIsolated, startServer) => {
  hostWith(startServer);

  test('gives the same pixels as Node', async () => {
    const job = async ({ parseScene, render }, { text, options }) => {
      const frame = await render(await parseScene(text), { ...options, linear: true, geometry: true });
      return [frame.data, frame.linear, frame.geometry].map((array) => array.join());
    };
    for (const [name, mode] of [
      ['beveled-cube', 'classic'],
      ['cornell-box', 'path'],
    ]) {
      await expectSameAsNode(job, { text: readFileSync(`scenes/${name}.json`, 'utf8'), options: { ...small, mode } });
    }
  });

  test('gives the same passes and encoded files as Node, and is lit by an EXR', () =>
    expectSameAsNode(async (meshray, options) => {
      const { render, torus, toExr, toJpeg, toWebp, encodePasses, decodeEnvironment } = meshray;
      const sky = await toExr(await render(torus(), { ...options, hdr: true, background: 'teal' }));
      const environment = await decodeEnvironment(sky);
      const frame = await render(torus(), { ...options, environment, passes: ['depth', 'id'] });
      const { '.depth.exr': depth } = await encodePasses(frame);
      return [sky, depth, frame.passes.id, await toJpeg(frame), await toWebp(frame)].map((array) => array.join());
    }, small));

  test('draws the same sheet as Node', async () => {
    const options = { width: 160, height: 120, view: 'front,top', edges: true, dimensions: true, section: 'y=0.1' };
    await expectSameAsNode(async ({ box, render }, options) => (await render(box(), options)).data.join(), options);
  });

  test('has a worker for each thread if isolated, else one, and the page runs no kernel', async () => {
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    const job = async ({ render, torus }, threads) => {
      globalThis.WebAssembly = undefined;
      await render(torus(), { width: 300, height: 200, threads });
    };
    await inPage(job);
    await expect.poll(() => page.workers().length).toBe(isIsolated ? cores : 1);
    await inPage(job, cores + 1);
    await expect.poll(() => page.workers().length).toBe(isIsolated ? cores + 1 : 1);
  });

  test('the page goes on painting during a render, and can abort it', async () => {
    const outcome = await inPage(async ({ render, torus }) => {
      const stop = new AbortController();
      let endless: Promise<unknown>;
      await new Promise((onProgress) => {
        endless = render(torus(), { mode: 'path', samples: 65_536, signal: stop.signal, onProgress });
      });
      for (let paints = 0; paints < 5; paints++) await new Promise(requestAnimationFrame);
      stop.abort('enough');
      const reasons = await Promise.all(
        [endless, render(torus(), { signal: stop.signal })].map((job) => job.catch(String)),
      );
      return [...reasons, (await render(torus(), { width: 8, height: 8 })).width];
    });
    expect(outcome).toEqual(['enough', 'enough', 8]);
  });

  test('reads models and textures of each kind, by URL and as dropped files', async () => {
    for (const name of [
      'draco.glb',
      'meshopt.glb',
      'split.gltf',
      'card.obj',
      'cards.json',
      'parts.3mf',
      'part.stl.gz',
      'stored.zip',
      'binary.fbx',
      'a.dae',
      'a.usda',
      'crate.usdz',
    ]) {
      const job = async ({ loadModel, loadScene, render }, { path, dropped, options }) => {
        const files = dropped?.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name));
        const source = files?.find(({ name }) => name === path) ?? path;
        const scene = await (path.endsWith('.json') ? loadScene : loadModel)(source, { files });
        return { warnings: scene.warnings, pixels: (await render(scene, options)).data.join() };
      };
      const expected = {
        ...(await job(inNode, { path: join(root, 'public/models', name), options: small })),
        warnings: [],
      };
      const dropped = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
      expect(await inPage(job, { path: `models/${name}`, options: small })).toEqual(expected);
      expect(await inPage(job, { path: name, dropped, options: small })).toEqual(expected);
    }
  });

  test('RayCaster works, whatever threads it asks for', async () => {
    const distance = await inPage(async ({ RayCaster, sphere }) => {
      const caster = await RayCaster.create(sphere({ radius: 1, segments: 400 }), { threads: 3 });
      return caster.cast([0, 5, 0], [0, -1, 0]).distance;
    });
    expect(distance).toBeCloseTo(4, 3);
  });
});

describe('on any hosting', () => {
  hostWith(() => serveStatic(join(root, 'dist')));

  test('text, GIF and PNG are as in Node', async () => {
    await expectSameAsNode(({ renderAscii, torus }) => renderAscii(torus(), { columns: 40, rows: 12, color: 'true' }));
    await expectSameAsNode(async ({ encodeGif, torus }, options) => {
      const bytes = [];
      for await (const chunk of encodeGif(torus(), { ...options, turntable: true, frames: [0, 9] }))
        bytes.push(...chunk);
      return bytes;
    }, small);
    const file = await inPage(
      async ({ render, toPng, torus }, options) => [...toPng(await render(torus(), options))],
      small,
    );
    expect([...PNG.sync.read(Buffer.from(file)).data]).toEqual([...(await inNode.render(inNode.torus(), small)).data]);
  });

  test('STEP names its reader until it is given one, which is fetched only then', async () => {
    const job = async ({ describeScene, loadModel }, path) => describeScene(await loadModel(path));
    await expect(inPage(job, 'models/rack.step')).rejects.toThrow(/occt-import-js.*useOcct/);
    await page.evaluate('offerOcct()');
    const fetched = () => page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    expect((await fetched()).join()).not.toMatch(/occt-import|3mf/);
    expect(await inPage(job, 'models/rack.step')).toEqual(await job(inNode, join(root, 'public/models/rack.step')));
  });

  test("fromThree reads a canvas, and three's loaders leave no mark on the page", async () => {
    await page.route('**/three.core.js', (route) => route.fulfill({ path: 'node_modules/three/build/three.core.js' }));
    const job = async ({ fromThree, loadModel }, load) => {
      await loadModel('models/binary.fbx');
      const isMarked = '__THREE__' in globalThis;
      const three = await new Function(load)();
      const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
      Object.assign(canvas.getContext('2d'), { fillStyle: '#102030' }).fillRect(0, 0, 1, 1);
      const map = Object.assign(new three.CanvasTexture(canvas), { colorSpace: three.SRGBColorSpace });
      const scene = fromThree(new three.Mesh(new three.BoxGeometry(), new three.MeshBasicMaterial({ map })));
      return [isMarked, ...scene.objects[0].fileMaterials.get('default').texture.image.data];
    };
    // As text, so that the test runner leaves the import alone.
    expect(await inPage(job, 'return import("/three.core.js")')).toEqual([false, 16, 32, 48, 255]);
  });

  test('a load with a signal gives the same scene from a thread, for each kind of file', async () => {
    const job = async ({ describeScene, loadModel }, { paths, isBounded }) => {
      const options = isBounded ? { signal: new AbortController().signal } : {};
      return Promise.all(paths.map(async (path) => describeScene(await loadModel(path, options))));
    };
    const paths = Object.keys(files).flatMap((name) => (inNode.isModelName(name) ? `models/${name}` : []));
    const expected = await job(inNode, { paths: paths.map((path) => join(root, 'public', path)) });
    for (const inThread of [false, true]) {
      await page.evaluate(`offerOcct(${inThread})`);
      expect(await inPage(job, { paths, isBounded: true })).toEqual(expected);
    }
  });

  test('a load keeps to its limits and its signal', async () => {
    const limited = ({ loadModel }) => loadModel('models/rack.step', { limits: { triangles: 5 } });
    const stopped = ({ loadModel }) =>
      loadModel('models/rack.step', { signal: AbortSignal.timeout(20) }).catch(({ name }) => name);
    await page.evaluate('offerOcct(true)');
    expect(await inPage(stopped)).toBe('TimeoutError');
    await expect(inPage(limited)).rejects.toThrow(/too many triangles/);
  });

  test('a crowd crosses to the worker in batches', () =>
    expectSameAsNode(async ({ box, render, Scene }, options) => {
      const [scene, mesh] = [new Scene(), box()];
      for (let i = 0; i < 2500; i++) {
        scene.add(mesh, { material: i % 3 ? 'red' : 'gold', transform: [{ translate: [3 * (i % 50), 0, i / 16] }] });
      }
      return (await render(scene, { ...options, signal: new AbortController().signal })).data.join();
    }, small));

  test('overlapping renders keep apart, and each sees the mesh as it was', () =>
    expectSameAsNode(async ({ render, torus }, options) => {
      const mesh = torus();
      const frames = await Promise.all([1, 2, 3].map(() => render(mesh.rotate(25, 'x'), options)));
      return frames.map(({ data }) => data.join());
    }, small));

  test('progressive frames improve until `finish`, and end as a render of that many samples', async () => {
    const { counts, pixels } = await inPage(async ({ renderProgressive, torus }, options) => {
      const finish = new AbortController();
      const frames = [];
      const endless = { ...options, mode: 'path', samples: 65_536, finish: finish.signal };
      for await (const frame of renderProgressive(torus(), endless)) if (frames.push(frame) === 2) finish.abort();
      return { counts: frames.map(({ samples }) => samples), pixels: frames.at(-1).data.join() };
    }, small);
    expect(counts).toEqual([counts[0], counts[1], counts[1]]);
    expect(counts[1]).toBeGreaterThan(counts[0]);
    expect(pixels).toBe(
      (await inNode.render(inNode.torus(), { ...small, mode: 'path', samples: counts[2] })).data.join(),
    );
  });

  test('a mesh, image or panorama is sent once, and forgotten when the page drops it', async () => {
    await inPage(async ({ loadScene, render }, options) => {
      const { postMessage } = Worker.prototype;
      globalThis.log = [];
      Worker.prototype.postMessage = function (request, transfer) {
        log.push(request.parcel?.newAssets.size ?? request.kind);
        postMessage.call(this, request, transfer);
      };
      const scene = await loadScene('models/cards.json');
      for (const azimuth of [0, 90]) await render(scene, { ...options, azimuth });
    }, small);
    const [sent, sentAgain] = await page.evaluate('log');
    // Four equal boxes and a card; five images; a panorama.
    expect([sent, sentAgain]).toEqual([8, 0]);
    await expect
      .poll(() => page.requestGC().then(() => page.evaluate('log.slice(2)')))
      .toEqual(Array(sent).fill('forget'));
  });

  test('it also works inside a worker of the app', async () => {
    const expected = await inNode.render(inNode.torus(), { width: 16, height: 12 });
    expect(await page.evaluate('renderInWorker({ width: 16, height: 12 })')).toBe(expected.data.join());
  });

  test('failures are MeshrayErrors that name the cause', async () => {
    const messages = await inPage(async ({ MeshrayError, loadModel, parseScene, render, torus }) => {
      const naming = (model, options) => parseScene(JSON.stringify({ objects: [{ model }] }), options);
      const twins = [new File(['1'], 'a.stl'), new File(['2'], 'A.stl')];
      const attempts = [
        render(torus(), { mode: 'path', width: 8000, height: 8000 }),
        loadModel('models/absent.glb'),
        naming('models/card.obj'),
        naming('../index.html', { root: 'models' }),
        naming('a.stl', { files: twins }),
      ];
      return Promise.all(attempts.map((job) => job.catch((error) => error instanceof MeshrayError && error.message)));
    });
    const causes = [
      /pixels to denoise/,
      /absent\.glb: the server/,
      /not among the files/,
      /is outside/,
      /several of the files/,
    ];
    expect(messages).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });
});

describe('under a policy that forbids workers', () => {
  hostWith(() => serveStatic(join(root, 'dist'), { ...ISOLATION, 'Content-Security-Policy': "worker-src 'none'" }));

  test('the page itself renders, and gives the same pixels as Node', async () => {
    const job = async ({ render, torus }, options) => (await render(torus(), options)).data.join();
    for (const threads of [1, 3]) await expectSameAsNode(job, { ...small, threads });
  });
});
