// One tour of all that depends on the browser: nested workers and threads, canvases, storage and streams.
import { expect, test } from 'vitest';
import { parseScene, render } from '../../src/node/index.js';
import {
  BOX,
  decode,
  editorText,
  page,
  restingPicture,
  shareOf,
  showBox,
  textOf,
  usePlayground,
} from './playground-page.js';
import { sampleFiles } from './side-files.js';
import { ISOLATION, launchFirefox } from './support.js';

usePlayground(launchFirefox, ISOLATION);

test('in Firefox it edits, draws, links, opens files and remembers', async () => {
  await showBox();
  const { width, height, data } = decode(await restingPicture());
  const expected = await render(await parseScene(BOX), { width, height, turntable: true });
  expect(data.equals(expected.data)).toBe(true);

  await page.getByLabel('ASCII').check();
  expect(shareOf(await restingPicture(), (red) => red > 40)).toBeGreaterThan(0.01);
  await page.click('#link');
  const link = await page.inputValue('#toast input');

  const files = await sampleFiles();
  const picked = ['card.obj', 'card.mtl', 'a.jpg'].map((name) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(files[name]),
  }));
  await page.setInputFiles('#picker', picked);
  await textOf('#summary').toBe('1 triangle');
  const textured = await restingPicture();
  await page.reload();
  await textOf('#summary').toBe('1 triangle');
  expect([await restingPicture(), await page.textContent('#warnings')]).toEqual([textured, '']);

  await page.goto(link);
  await textOf('#status').toContain('characters');
  expect(await editorText()).toBe(BOX);
});
