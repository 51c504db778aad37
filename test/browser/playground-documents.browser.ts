// The playground's documents: their text, files and links.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { describeScene, loadModel } from '../../src/node/index.js';
import { zip } from '../formats/3mf-files.js';
import { letterU, png, tetrahedron, textStl } from '../formats/samples.js';
import {
  BOX,
  browser,
  downloadBy,
  drop,
  editorText,
  isBlue,
  isInView,
  isRed,
  optionsOf,
  PHONE,
  page,
  restingPicture,
  server,
  shareOf,
  showBox,
  textOf,
  usePlayground,
  write,
} from './playground-page.js';
import { sampleFiles } from './side-files.js';
import { visit } from './support.js';

usePlayground();

const files = await sampleFiles();
const some = (...names) => Object.fromEntries(names.map((name) => [name, files[name]]));
const stl = textStl(tetrahedron);
const linkTo = (content) =>
  `${server.resolvedUrls.local[0]}#scene=${deflateSync(JSON.stringify(content)).toString('base64url')}`;

test('an edit outlives another example, a file, Back, a reload and a revert, and shows in another tab', async () => {
  const other = await visit(page.context(), server);
  await showBox();
  await expect.poll(() => editorText(other)).toBe(BOX);
  await other.close();
  await page.selectOption('#documents', 'donut');
  await drop({ 'part.stl': stl });
  await textOf('#summary').toBe('4 triangles');
  await page.reload();
  await textOf('#summary').toBe('4 triangles');
  await page.goBack();
  await textOf('#name').toBe('donut.json');
  await page.goBack();
  await expect.poll(() => editorText()).toBe(BOX);
  expect(await optionsOf('#documents')).toEqual(expect.arrayContaining(['part.stl', 'logo (edited)']));

  await page.click('#revert');
  expect(await editorText()).toContain('"meshray"');
  await page.press('.cm-content', 'ControlOrMeta+z');
  const { name, bytes } = await downloadBy(() => page.click('#download'));
  expect([name, String(bytes)]).toEqual(['logo.json', BOX]);

  await page.selectOption('#documents', { label: 'part.stl' });
  await page.click('#remove');
  expect(await optionsOf('#documents')).not.toContain('part.stl');
  await page.click('text=Undo');
  await textOf('#summary').toBe('4 triangles');
});

test('files complete a scene, in whichever order they come', async () => {
  const text = '{ "objects": [{ "model": "parts/car.stl", "material": "gold" }] }';
  await write(text);
  await textOf('#files').toBe('Add car.stl…');
  await drop({ 'car.stl': stl });
  await textOf('#summary').toBe('4 triangles');
  expect(await editorText()).toBe(text);

  await drop(some('split.gltf'));
  await textOf('#problem').toContain('.bin');
  await drop(some('pièce 0.bin', 'pièce 1.bin'));
  await textOf('#summary').toBe('4 triangles');
  expect(await page.textContent('#name')).toBe('split.json');

  await drop(some('card.mtl'));
  await textOf('#toast').toContain('card.mtl is not a model');
  await drop(some('card.obj'));
  await textOf('#warnings').toContain('a.jpg');
  const bare = await restingPicture();
  await drop(some('a.jpg'));
  await textOf('#warnings').toBe('');
  expect(await restingPicture()).not.toBe(bare);
});

test('a dropped folder opens as its model, with namesakes told apart and other JSON passed over', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'meshray-folder-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const contents = {
    'metadata.json': '{ "objects": [{ "id": 1 }] }',
    '._pair.obj': 'what macOS leaves',
    'pair.obj':
      'mtllib pair.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 4/1\n',
    'pair.mtl': 'newmtl a\nmap_Kd tex.png\nnewmtl b\nmap_Kd b/tex.png\n',
    'tex.png': png(1, [[255, 0, 0]]),
    'b/tex.png': png(1, [[0, 0, 255]]),
  };
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const session = await page.context().newCDPSession(page);
  const drag = { x: 100, y: 200, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { ...drag, type });
  await textOf('#summary').toBe('2 triangles');
  const shown = await restingPicture();
  expect(Math.min(shareOf(shown, isRed), shareOf(shown, isBlue))).toBeGreaterThan(0.05);
  expect(await page.textContent('#toast')).toBe('');
  // Read from its text, and from the store.
  await page.reload();
  await textOf('#summary').toBe('2 triangles');
  expect(await restingPicture()).toBe(shown);
});

test('every kind of file opens', async () => {
  const models = { ...some('draco.glb', 'parts.3mf', 'part.stl.gz', 'rack.step', 'stored.zip'), nameless: stl };
  for (const [name, content] of Object.entries(models)) {
    await drop({ [name]: content });
    await expect.poll(() => page.title()).toContain(name);
    const { triangles } = describeScene(await loadModel(Buffer.from(content), { name }));
    await textOf('#summary').toBe(`${triangles.toLocaleString('en')} triangles`);
  }
  await drop({ 'mark.svg': '<svg xmlns="http://www.w3.org/2000/svg"><rect width="2" height="1"/></svg>' });
  await textOf('#summary').toBe('12 triangles');
  await drop({ 'cloud.xyz': '0 0 0\n1 0 0\n0 1 0\n0 0 1\n' });
  await textOf('#summary').toBe('4 points');
});

test('a photo, a bad file and two models each get a message in view, in which names stay text', async () => {
  await showBox();
  await page.press('canvas', 'ArrowLeft');
  const turned = await restingPicture();
  await drop(some('a.jpg'));
  await textOf('#toast').toContain('"image": "a.jpg"');
  await drop({ 'photo.gif': 'GIF89a' });
  await textOf('#toast').toContain('this is a GIF image');
  expect(await isInView('#toast')).toBe(true);
  expect([await restingPicture(), await editorText()]).toEqual([turned, BOX]);
  await page.setInputFiles('#picker', { name: 'bad.stl', mimeType: 'model/stl', buffer: Buffer.from('nonsense') });
  await textOf('#problem').toContain('not an STL file');
  expect(await isInView('#problem')).toBe(true);

  const name = `<b id="bold">${'long'.repeat(30)}.stl`;
  await drop({ [name]: stl, 'two.zip': zip({ 'a.stl': stl, 'u.stl': textStl(letterU) }) });
  await textOf('#toast').toContain('Found 3 models');
  await textOf('#summary').toBe('4 triangles');
  expect(await page.locator('#bold').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  await page.selectOption('#source', 'two.zip/u.stl');
  await textOf('#name').toBe('u.json');
  expect(await editorText()).toContain('"entry": "u.stl"');
});

test('a model that is still being read gives way to a later choice', async () => {
  await page.evaluate(`new MutationObserver(() => {
    if (!waiting.textContent.startsWith('Reading the scene and its files')) return;
    documents.value = 'donut';
    documents.dispatchEvent(new Event('change'));
  }).observe(waiting, { childList: true })`);
  await drop({ 'late.stl': stl });
  await textOf('#status').toContain('characters');
  expect(await page.textContent('#summary')).toBe('9,216 triangles');
  expect(await optionsOf('#documents')).toContain('late.stl');
});

test('an error stays in view, over the last good picture, wherever the editor scrolls', async () => {
  await showBox();
  const good = await restingPicture();
  await write(`{\n  "objects": [\n    { "shape": "torus", "raduis": 2 }\n  ]${'\n'.repeat(200)}}`);
  await textOf('#problem').toContain('Did you mean "radius"?');
  expect(await isInView('#problem')).toBe(true);
  await page.click('text=Line 3');
  await textOf('.cm-lintRange-error').toBe('"raduis"');
  await expect.poll(() => isInView('.cm-lintRange-error')).toBe(true);
  expect(await restingPicture()).toBe(good);
  await page.keyboard.insertText('"radius"');
  await textOf('#problem').toBe('');
  expect(await page.locator('.cm-lintRange').count()).toBe(0);
});

test("completions follow the schema, the object's kind and the scene's own names", async () => {
  /** `|` stands for the cursor. */
  async function offeredIn(text) {
    const [before, after] = text.split('|');
    await write(before + after);
    await page.keyboard.press('Escape');
    for (const _ of after) await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Control+Space');
    await page.waitForSelector('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)');
    return page.locator('.cm-completionLabel').allTextContents();
  }
  expect(await offeredIn('{ "objects": [{ |}]}')).toEqual(['model', 'objects', 'shape']);
  expect(await offeredIn('// Note\n{ "render": { "mode": |}}')).toEqual(['classic', 'depth', 'normals', 'path']);
  expect(await offeredIn('{ "lights": [{ "type": "spot", "ang|"}]}')).toContain('angle');
  expect(await offeredIn('{ "materials": { "golf": {} }, "objects": [{ "material": "gol|"}]}')).toEqual([
    'gold',
    'golf',
  ]);
  const ofTorus = await offeredIn('{ "objects": [{ "shape": "torus", "radius": 1, |}]}');
  expect(ofTorus.filter((key) => ['tube', 'bevel', 'radius', 'model'].includes(key))).toEqual(['tube']);

  await offeredIn('{ "objects": [{ "shape": "box", mater|}]}');
  await page.click('.cm-completionLabel');
  await page.click('.cm-completionLabel >> text=brick');
  expect(await editorText()).toBe('{ "objects": [{ "shape": "box", "material": "brick"}]}');
});

test("a link carries the text and the settings to someone else's browser", async () => {
  await showBox();
  await page.getByLabel('ASCII').check();
  await page.selectOption('#glyphs', 'braille');
  await page.click('#link');
  const other = await browser.newPage(PHONE);
  await other.goto(await page.inputValue('#toast input'));
  await other.waitForSelector('#status:has-text("characters")');
  expect([await editorText(other), await other.inputValue('#glyphs')]).toEqual([BOX, 'braille']);
  await other.close();
});

test('a link reads no file or address, and a damaged or huge one gets a message', async () => {
  await drop({ 'private.stl': stl });
  await textOf('#summary').toBe('4 triangles');
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  for (const model of ['private.stl', `${server.resolvedUrls.local[0]}public.stl`]) {
    await page.goto(linkTo({ name: '<img src=x.stl>', text: JSON.stringify({ objects: [{ model }] }), settings: {} }));
    await textOf('#problem').toContain(`"${model}": it is not among the files`);
  }
  expect(requests.filter((url) => url.includes('.stl'))).toEqual([]);

  const good = { name: 'a', text: BOX, settings: {} };
  const bad = [{ ...good, text: ' '.repeat(2e6) }, { ...good, settings: { mode: 'other' } }, null].map(linkTo);
  for (const link of [...bad, linkTo(good).slice(0, -9)]) {
    await page.goto(link);
    await textOf('#toast').toContain('This link holds no scene');
    await page.getByLabel('Close').click();
  }
});
