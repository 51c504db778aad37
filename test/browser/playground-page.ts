// The playground as its tests use it.
import { readFileSync } from 'node:fs';
import type { Browser, BrowserContext } from 'playwright-core';
import { PNG } from 'pngjs';
import type { PreviewServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';
import { launchChromium, serveStatic, type Visit, visit } from './support.js';

export const BOX = '{ "objects": [{ "shape": "box", "material": "gold" }], "render": { "samples": 2 } }';
/** The screen of a small phone, on which nothing plays unasked. Both keep the tests quick. */
export const PHONE = { viewport: { width: 340, height: 700 }, reducedMotion: 'reduce' };

export let browser: Browser;
export let server: PreviewServer;
export let page: Visit;

/** Gives each test a fresh page with nothing stored. They share a profile, for its caches. */
export function usePlayground() {
  let profile: BrowserContext;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serveStatic(inject('playground'))]);
    profile = await browser.newContext(PHONE);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  beforeEach(async () => {
    page = await visit(profile, server);
    await textOf('#summary').toMatch(/triangles/);
  });
  afterEach(async () => {
    const session = await profile.newCDPSession(page);
    await session.send('Storage.clearDataForOrigin', { origin: new URL(page.url()).origin, storageTypes: 'indexeddb' });
    await page.close();
    expect(page.errors).toEqual([]);
  });
}

export const textOf = (selector) => expect.poll(() => page.textContent(selector));
export const optionsOf = (selector) => page.locator(`${selector} option`).allTextContents();
export const picture = () => page.$eval('canvas', (canvas) => canvas.toDataURL());
export const restingPicture = () => page.waitForSelector('#viewport[aria-busy=false]').then(picture);
export const decode = (dataUrl) => PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'));

/** The editor has elements only for the lines in view, so this is for short texts. */
export const editorText = async (from = page) => (await from.locator('.cm-line').allTextContents()).join('\n');

export async function write(text) {
  await page.press('.cm-content', 'ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function showBox() {
  await write(BOX);
  await textOf('#summary').toBe('12 triangles');
}

/** `files` has each one's content under its name. */
export async function drop(files) {
  await page.evaluate(
    (entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.querySelector('.cm-content').dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
}

export async function downloadBy(action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The share of a picture's pixels for which `test(red, green, blue)` holds. */
export function shareOf(dataUrl, test) {
  const { data } = decode(dataUrl);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (test(data[at], data[at + 1], data[at + 2])) count++;
  return count / (data.length / 4);
}

export const isRed = (red, green, blue) => red > 2 * Math.max(green, blue, 30);
export const isBlue = (red, green, blue) => isRed(blue, green, red);

export async function isInView(selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return x >= 0 && y >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height + 1;
}
