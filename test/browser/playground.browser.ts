import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { PNG } from 'pngjs';
import { build, createServer, type PreviewServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { parseScene, render } from '../../src/node/index.js';
import { hinge } from '../formats/animated.js';
import { tetrahedron, textStl } from '../formats/samples.js';
import { sampleFiles } from './side-files.js';
import { ANY_PORT, launchChromium, serveStatic, type Visit, visit } from './support.js';

const outDir = mkdtempSync(join(tmpdir(), 'meshray-playground-'));
const project = { root: 'playground', logLevel: 'error' };
const BOX = '{ "objects": [{ "shape": "box", "material": "gold" }], "render": { "samples": 2 } }';
let browser: Browser;
let server: PreviewServer;
let page: Visit;

beforeAll(async () => {
  await build({ ...project, build: { outDir, emptyOutDir: true } });
  [browser, server] = await Promise.all([launchChromium(), serveStatic(outDir)]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(outDir, { recursive: true, force: true });
});

const textOf = (selector) => expect.poll(() => page.textContent(selector));
const picture = () => page.$eval('canvas', (canvas) => canvas.toDataURL());
const restingPicture = () => page.waitForSelector('#viewport[aria-busy=false]').then(picture);

// The screen of a small phone, which also keeps the renders quick.
beforeEach(async () => {
  page = await visit(browser, server, { viewport: { width: 340, height: 700 } });
  await textOf('#summary').toMatch(/triangles/);
  await page.fill('textarea', BOX);
  await textOf('#summary').toBe('12 triangles');
});

afterEach(async () => {
  await page.close();
  expect(page.errors).toEqual([]);
});

async function drop(files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('its own server isolates it, so that it has every core', async () => {
  const own = await (await createServer({ ...project, server: ANY_PORT })).listen();
  const served = await visit(browser, own);
  const cores = await served.evaluate(() => navigator.hardwareConcurrency);
  await expect.poll(() => served.textContent('#status')).toContain(`${cores} thread`);
  expect(await served.evaluate('crossOriginIsolated')).toBe(true);
  await Promise.all([served.close(), own.close()]);
});

test('every example opens and draws', async () => {
  const names = await page.locator('option:enabled').allTextContents();
  expect(names).toContain('donut');
  for (const name of names) {
    const before = await picture();
    await page.selectOption('select', name);
    await expect.poll(picture).not.toBe(before);
    expect(await page.inputValue('textarea')).toBe(readFileSync(`scenes/${name}.json`, 'utf8'));
    expect(await page.textContent('#notice')).toBe('');
  }
});

test('an error is shown at its place, over the last good picture, until it is fixed', async () => {
  const good = await restingPicture();
  await page.fill('textarea', '{\n  "objects": [\n    { "shape": "torus", "raduis": 2 }\n  ]\n}');
  await textOf('.line:nth-child(3) .problem').toContain('Did you mean "radius"?');
  expect(await page.textContent('mark')).toBe('"raduis"');
  expect(await picture()).toBe(good);
  await page.fill('textarea', BOX);
  await textOf('#notice').toBe('');
  expect(await page.locator('mark').count()).toBe(0);
});

test('dragging and keys orbit, and the view can be reset', async () => {
  const start = await restingPicture();
  await page.hover('canvas');
  await page.mouse.down();
  await page.mouse.move(60, 150);
  await page.mouse.up();
  const pictures = [start, await restingPicture()];
  for (const key of ['ArrowLeft', 'ArrowUp', '+']) pictures.push(await page.press('canvas', key).then(restingPicture));
  expect(new Set(pictures).size).toBe(5);
  await page.click('text=Reset view');
  expect(await restingPicture()).toBe(start);
});

test('orbiting reaches each pole, and leaves it at once', async () => {
  const after = async (key, times) => {
    for (let press = 0; press < times; press++) await page.press('canvas', key);
    return restingPicture();
  };
  const [top, nearTop] = [await after('ArrowDown', 32), await after('ArrowUp', 1)];
  // A key turns by 6°, so the poles are 30 presses apart.
  const [nearBottom, bottom] = [await after('ArrowUp', 28), await after('ArrowUp', 1)];
  expect(new Set([top, nearTop, nearBottom, bottom]).size).toBe(4);
  expect(await after('ArrowUp', 2)).toBe(bottom);
  await page.click('text=Reset view');
});

test('space plays and pauses', async () => {
  const start = await restingPicture();
  await page.press('canvas', ' ');
  await expect.poll(() => page.inputValue('#frame')).not.toBe('0');
  await expect.poll(picture).not.toBe(start);
  await page.press('canvas', ' ');
  await page.getByRole('button', { name: 'Play' }).waitFor();
  await page.press('#frame', 'Home');
  expect(await restingPicture()).toBe(start);
});

test('the arrow keys switch modes, and path tracing gains samples', async () => {
  await page.getByLabel('Classic').press('ArrowLeft');
  await textOf('#status').toContain('characters');
  await page.getByLabel('Path traced').check();
  const counts = new Set();
  const samples = async () => /(\d+) samples/.exec(await page.textContent('#status'))?.[1] ?? 'none';
  await expect.poll(async () => counts.add('none').add(await samples()).size).toBeGreaterThan(2);
});

test('the saved PNG has the pixels that Node renders', async () => {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Save PNG')]);
  expect(download.suggestedFilename()).toBe('beveled-cube.png');
  const { width, height, data } = PNG.sync.read(readFileSync(await download.path()));
  expect(width).toBe(await page.$eval('canvas', (canvas) => canvas.clientWidth));
  const expected = await render(await parseScene(BOX), { width, height, turntable: true });
  expect(data.equals(expected.data)).toBe(true);
});

test('a dropped model opens, and its side files may follow', async () => {
  const files = await sampleFiles();
  await drop({ 'card.obj': files['card.obj'] });
  await textOf('#notice').toContain('card.mtl');
  const bare = await restingPicture();
  await drop({ 'card.mtl': files['card.mtl'], 'a.jpg': files['a.jpg'] });
  await textOf('#notice').toBe('');
  expect(await page.textContent('#summary')).toBe('1 triangle');
  expect(await restingPicture()).not.toBe(bare);
});

test("a dropped model's clip plays", async () => {
  await drop({ 'hinge.gltf': hinge(80, 40).bytes() });
  await textOf('#summary').toBe('6,400 triangles');
  expect(await page.inputValue('textarea')).toContain('Its clips: "Bend"');
  expect(await page.getAttribute('#frame', 'max')).toBe('29');
  if ((await page.getAttribute('#play', 'aria-label')) === 'Pause') await page.click('#play');
  await page.fill('#frame', '0');
  const flat = await restingPicture();
  await page.fill('#frame', '20');
  expect(await restingPicture()).not.toBe(flat);
  expect(await page.textContent('#notice')).toBe('');
});

test('names from files stay text, and nothing overflows a narrow screen', async () => {
  const name = `<b id="bold">${'long'.repeat(30)}.stl`;
  await page.setInputFiles('#picker', { name, mimeType: 'model/stl', buffer: Buffer.from(textStl(tetrahedron)) });
  await textOf('#summary').toBe('4 triangles');
  expect(await page.textContent('h2')).toBe(name);
  await drop({ [`${name}.txt`]: 'not a model' });
  await textOf('#notice').toContain(`cannot open ${name}.txt`);
  expect(await page.locator('#bold').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340);
});

test('Tab reaches every control, and leaves the editor', async () => {
  const reached = [];
  await page.focus('select');
  for (let step = 0; step < 9; step++) {
    await page.keyboard.press('Tab');
    reached.push(await page.evaluate('document.activeElement.id || document.activeElement.name'));
  }
  expect(reached.slice(0, 8)).toEqual(['open', 'picture', 'mode', 'play', 'frame', 'reset', 'save', 'text']);
  expect(reached[8]).not.toBe('text');
});
