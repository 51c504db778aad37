// The playground's picture, and its controls.
import { readdirSync } from 'node:fs';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { expect, test } from 'vitest';
import { parseScene, render } from '../../src/node/index.js';
import { hinge } from '../formats/animated.js';
import { showroom } from '../formats/showroom.js';
import {
  BOX,
  browser,
  downloadBy,
  drop,
  isBlue,
  isRed,
  optionsOf,
  PHONE,
  page,
  picture,
  restingPicture,
  shareOf,
  showBox,
  textOf,
  usePlayground,
  write,
} from './playground-page.js';
import { ANY_PORT, visit } from './support.js';

usePlayground();

const isLit = (...color) => Math.max(...color) > 40;

async function press(key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

async function pick(example) {
  await page.selectOption('#documents', example);
  await textOf('#status').toMatch(/thread/);
}

test('its own server isolates it, so that it has every core, and it opens on something that moves', async () => {
  const own = await (await createServer({ root: 'playground', logLevel: 'error', server: ANY_PORT })).listen();
  const served = await visit(browser, own, { viewport: PHONE.viewport });
  const cores = await served.evaluate(() => navigator.hardwareConcurrency);
  await expect.poll(() => served.textContent('#status')).toContain(`${cores} thread`);
  expect(await served.evaluate('crossOriginIsolated')).toBe(true);
  await expect.poll(() => served.inputValue('#frame')).not.toBe('0');
  await Promise.all([served.close(), own.close()]);
});

test('every example draws', async () => {
  const names = readdirSync('scenes').flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);
  expect((await optionsOf('#documents')).sort()).toEqual(names.sort());
  for (const name of names) {
    await pick(name);
    expect(shareOf(await picture(), isLit), name).toBeGreaterThan(0.005);
    expect(await page.textContent('#problem')).toBe('');
  }
});

test('no angle or mode of the examples is black', async () => {
  /** Waits for a picture that was begun after the action. */
  async function expectLitAfter(action) {
    await action();
    await textOf('#status').toMatch(/samples?/);
    expect(shareOf(await picture(), isLit)).toBeGreaterThan(0.05);
  }
  const inStudioLight = () => textOf('#status').toMatch(/^In studio light/);
  await pick('cornell-box');
  // Half-way through, a turntable would show the back of the box.
  await page.fill('#frame', '60');
  await expectLitAfter(() => textOf('#status').toMatch(/sketch|sample/));
  expect(await page.textContent('#status')).not.toMatch(/studio/);
  await page.focus('canvas');
  await expectLitAfter(() => press('ArrowLeft', 20).then(inStudioLight));
  await pick('glass-cube');
  await expectLitAfter(() => press('ArrowUp', 9).then(inStudioLight));
  await pick('donut-depth');
  await expectLitAfter(() => page.getByLabel('Path traced').check().then(inStudioLight));
});

test('the keys work from the start, and after a control has been used', async () => {
  await press(' ');
  await expect.poll(() => page.inputValue('#frame')).not.toBe('0');
  await page.focus('#documents');
  await pick('donut');
  await page.getByLabel('Classic').check();
  const pictures = [await restingPicture()];
  for (const key of ['ArrowRight', 'ArrowUp', '+']) pictures.push(await press(key).then(restingPicture));
  expect(new Set(pictures).size).toBe(4);
  await page.click('text=Reset view');
  expect(await restingPicture()).toBe(pictures[0]);
  await press(' ');
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  expect(await page.inputValue('#documents')).toBe('donut');
});

test('dragging orbits, and the keys reach each pole and leave it at once', async () => {
  await showBox();
  const start = await restingPicture();
  await page.hover('canvas');
  await page.mouse.down();
  await page.mouse.move(60, 150);
  await page.mouse.up();
  expect(await restingPicture()).not.toBe(start);
  const after = (key, times) => press(key, times).then(restingPicture);
  const [top, nearTop] = [await after('ArrowDown', 32), await after('ArrowUp', 1)];
  // A key turns by 6°, so the poles are 30 presses apart.
  const [nearBottom, bottom] = [await after('ArrowUp', 28), await after('ArrowUp', 1)];
  expect(new Set([top, nearTop, nearBottom, bottom]).size).toBe(4);
  expect(await after('ArrowUp', 2)).toBe(bottom);
});

test('Tab reaches every control, which then has the keys, and leaves the editor', async () => {
  await showBox();
  await page.focus('#documents');
  const reached = [];
  for (let step = 0; step < 14; step++) {
    await press('Tab');
    reached.push(
      await page.evaluate('document.activeElement.id || document.activeElement.name || document.activeElement.role'),
    );
  }
  const controls = 'open picture play frame reset mode edges size save revert link download textbox';
  expect(reached.slice(0, -1).join(' ')).toBe(controls);
  expect(reached.at(-1)).not.toBe('textbox');
  await page.getByLabel('Classic').press('ArrowLeft');
  await textOf('#status').toContain('characters');
  await press('ArrowLeft');
  const counts = new Set();
  await expect
    .poll(async () => counts.add(/\d+ samples/.exec(await page.textContent('#status'))?.[0]).size)
    .toBeGreaterThan(2);
});

test('edges and each glyph style change the picture, and editing the key takes over from its control', async () => {
  await showBox();
  const pictures = [await restingPicture(), await page.check('#edges').then(restingPicture)];
  await write(BOX.replace('"samples"', '"edges": false, "samples"'));
  await expect.poll(() => page.isChecked('#edges')).toBe(false);
  await page.getByLabel('ASCII').check();
  for (const style of await optionsOf('#glyphs'))
    pictures.push(await page.selectOption('#glyphs', style).then(restingPicture));
  expect(new Set(pictures).size).toBe(6);
});

test("a model's clips and variants can be chosen", async () => {
  await drop({ 'hinge.gltf': hinge().bytes() });
  await expect.poll(() => optionsOf('#clip')).toEqual(['Rest pose', 'Bend']);
  expect(await page.getAttribute('#frame', 'max')).toBe('29');
  const flat = await restingPicture();
  expect(await page.fill('#frame', '20').then(restingPicture)).not.toBe(flat);
  await page.selectOption('#clip', 'Rest pose');
  await expect.poll(() => page.getAttribute('#frame', 'max')).toBe('119');

  await drop({ 'square.gltf': showroom().bytes() });
  await page.selectOption('#variant', 'Cherry Red');
  expect(shareOf(await restingPicture(), isRed)).toBeGreaterThan(0.1);
  await page.selectOption('#variant', 'Navy');
  expect(shareOf(await restingPicture(), isBlue)).toBeGreaterThan(0.1);
  // A variant that has gone with its model is no error.
  await showBox();
  expect(await page.isVisible('#variant')).toBe(false);
});

test('a save has the chosen size and the pixels that Node renders, whatever is opened meanwhile', async () => {
  await showBox();
  await page.selectOption('#size', '400 × 300');
  let waiting: string;
  const { name, bytes } = await downloadBy(async () => {
    waiting = await page.evaluate(`
      save.click();
      documents.value = 'donut';
      documents.dispatchEvent(new Event('change'));
      save.textContent`);
  });
  expect([name, waiting]).toEqual(['logo.png', expect.stringContaining('Saving')]);
  const expected = await render(await parseScene(BOX), { width: 400, height: 300, turntable: true });
  expect(PNG.sync.read(bytes).data.equals(expected.data)).toBe(true);

  await textOf('#status').toContain('characters');
  const text = await downloadBy(() => page.click('#save'));
  expect([text.name, PNG.sync.read(text.bytes).width]).toEqual(['donut.png', 400]);
});

test('a slow save leaves the picture live, and can be cancelled', async () => {
  await write('{ "objects": [{ "shape": "box" }], "render": { "mode": "path", "samples": 65536 } }');
  await textOf('#summary').toBe('12 triangles');
  await page.click('#save');
  await pick('donut');
  expect(await page.textContent('#save')).toContain('Saving');
  await page.click('#save');
  await textOf('#save').toBe('Save PNG');
  expect(await page.textContent('#toast')).toBe('');
});
