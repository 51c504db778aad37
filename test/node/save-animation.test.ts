import { linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { loadModel, numberedPath, render, renderAscii, Scene, saveAnimation, saveAscii } from '../../src/node/index.js';
import { decodeGif, spinningTorus, temporaryFolder } from '../backends/support.js';
import { triangleObj, workspace } from '../cli/run.js';

const size = { width: 20, height: 10 };

test("only a file's own name takes the frame number", () => {
  expect(numberedPath('c#/take#2-###.png', 7)).toBe('c#/take#2-007.png');
  expect(numberedPath('###-take#2.png', 7)).toBe('007-take#2.png');
  expect(numberedPath('##-a#-###.png', 7)).toBe('##-a#-007.png');
  expect(numberedPath('a#b-#.png', 7)).toBe('a#b-7.png');
  expect(numberedPath('a-##.png', 123)).toBe('a-123.png');
  expect(numberedPath('c####\\a.png', 7)).toBe('c####\\a.png');
});

test('numbered PNGs each hold their frame', async () => {
  const folder = join(temporaryFolder(), 'new');
  await saveAnimation(spinningTorus({ frames: 3 }), join(folder, 'spin-####.png'), size);
  expect(readdirSync(folder)).toEqual(['spin-0000.png', 'spin-0001.png', 'spin-0002.png']);
  const { data } = await render(spinningTorus({ frames: 3 }), { ...size, frame: 2 });
  expect(new Uint8Array(PNG.sync.read(readFileSync(join(folder, 'spin-0002.png'))).data)).toEqual(data);
});

test("the name's ending picks the format, in either case", async () => {
  const folder = temporaryFolder();
  await saveAnimation(spinningTorus(), join(folder, 'spin.GIF'), size);
  await saveAscii(spinningTorus(), join(folder, 'spin.TXT'));
  expect(decodeGif(readFileSync(join(folder, 'spin.GIF'))).frames).toHaveLength(12);
  expect(readFileSync(join(folder, 'spin.TXT'), 'utf8')).toBe(`${await renderAscii(spinningTorus())}\n`);
  await expect(saveAnimation(spinningTorus(), join(folder, 'spin.png'))).rejects.toThrow(/spin-####\.png/);
  await expect(saveAscii(spinningTorus(), join(folder, 'spin.html'))).rejects.toThrow(/\.txt, \.ans, \.cast, /);
});

test('a GIF that is stopped half way leaves the old file alone', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'spin.gif'), 'old');
  const stop = new AbortController();
  const onProgress = (done) => done > 0.5 && stop.abort();
  await expect(
    saveAnimation(spinningTorus(), join(folder, 'spin.gif'), { ...size, onProgress, signal: stop.signal }),
  ).rejects.toThrow(/abort/);
  expect(readdirSync(folder)).toEqual(['spin.gif']);
  expect(readFileSync(join(folder, 'spin.gif'), 'utf8')).toBe('old');
});

test('a model that is added to a scene, however deep or late, keeps its warnings and guards its files', async () => {
  const here = workspace({
    'a.obj': `mtllib a.mtl\nusemtl oak\n${triangleObj}`,
    'a.mtl': 'newmtl oak\nmap_Kd oak.png',
  });
  linkSync(here.path('a.obj'), here.path('a.txt'));
  const model = await loadModel(here.path('a.obj'));
  const group = new Scene();
  const scene = new Scene().add(group).add(group);
  group.add(model).add(model);
  expect(scene.files).toEqual([here.path('a.obj'), here.path('a.mtl')]);
  expect(scene.warnings).toEqual([expect.stringContaining('oak.png')]);
  await expect(saveAscii(scene, here.path('a.txt'))).rejects.toThrow('which this job reads');
});
