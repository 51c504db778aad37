// One tour of all that depends on the browser: nested workers and threads, canvases, storage and streams.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { parseScene, render } from '../../src/node/index.js';
import { png } from '../formats/samples.js';
import { BOX, decode, isRed, PHONE, shareOf } from './playground-page.js';
import { ISOLATION, launchFirefox, serveStatic } from './support.js';

const card = {
  'card.obj': 'mtllib card.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n',
  'card.mtl': 'newmtl a\nmap_Kd red.png\n',
  'red.png': png(1, [[255, 0, 0]]),
};

test('in Firefox it edits, draws, links, opens files and remembers', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'meshray-card-'));
  for (const [name, content] of Object.entries(card)) writeFileSync(join(folder, name), content);
  const [browser, server] = await Promise.all([launchFirefox(), serveStatic(inject('playground'), ISOLATION)]);
  onTestFinished(() => Promise.all([browser.close(), server.close(), rmSync(folder, { recursive: true })]));
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(60_000);
  await page.setViewport(PHONE.viewport);

  const textOf = (selector) => expect.poll(() => page.$eval(selector, ({ textContent }) => textContent));
  async function restingPicture() {
    await page.waitForSelector('#viewport[aria-busy=false]');
    return page.$eval('canvas', (canvas) => canvas.toDataURL());
  }

  await page.goto(`${server.resolvedUrls.local[0]}#beveled-cube`);
  await textOf('#summary').toMatch(/triangles/);
  await page.focus('.cm-content');
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(BOX);
  await textOf('#summary').toBe('12 triangles');
  const { width, height, data } = decode(await restingPicture());
  const expected = await render(await parseScene(BOX), { width, height, turntable: true });
  expect(data.equals(expected.data)).toBe(true);

  await page.click('[value=ascii]');
  await textOf('#status').toContain('characters');
  expect(shareOf(await restingPicture(), (red) => red > 40)).toBeGreaterThan(0.01);
  await page.click('#link');
  const link = await (await page.waitForSelector('#toast input')).evaluate(({ value }) => value);

  await (await page.$('#picker')).uploadFile(...Object.keys(card).map((name) => join(folder, name)));
  await textOf('#summary').toBe('1 triangle');
  await restingPicture();
  await page.reload();
  await textOf('#summary').toBe('1 triangle');
  expect(shareOf(await restingPicture(), isRed)).toBeGreaterThan(0.05);

  await page.goto(link);
  await textOf('#status').toContain('characters');
  await textOf('.cm-content').toBe(BOX);
  expect(errors).toEqual([]);
});
