// What FBX, COLLADA and USD have in common.
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { workspace } from '../cli/run.js';
import { zip } from './3mf-files.js';
import { modelsWith } from './loader-files.js';
import { measure } from './measure.js';
import { png, read, tetrahedron } from './samples.js';

const models = Object.entries(modelsWith(tetrahedron, 't.png'));
const texture = { 't.png': png(1, [[1, 2, 3]]) };
const summary = (scene) => [measure(scene).triangles, scene.warnings];
afterEach(() => vi.restoreAllMocks());

test.each(models)('%s loads without logging, fetching or changing a global', async (name, content) => {
  const spies = [
    ...['debug', 'log', 'warn', 'error'].map((key) => vi.spyOn(console, key)),
    vi.spyOn(globalThis, 'fetch'),
  ];
  const globals = Object.getOwnPropertyNames(globalThis);
  expect(summary(await read(name, content, texture))).toEqual([4, []]);
  expect([spies.flatMap(({ mock }) => mock.calls), Object.getOwnPropertyNames(globalThis)]).toEqual([[], globals]);
});

test.each(models)('%s is known by its content, and in archives', async (name, content) => {
  expect(summary(await read('download', content, texture))).toEqual([4, []]);
  expect(summary(await read('download', gzipSync(content), texture))).toEqual([4, []]);
  expect(summary(await read('a.zip', zip({ [`in/${name}`]: content, 'in/t.png': texture['t.png'] })))).toEqual([4, []]);
  const { stdout } = await workspace({}).start(['info', '-', '--json'], { stdin: content }).done;
  expect(JSON.parse(stdout).triangles).toBe(4);
});

test.each(models.filter(([, content]) => typeof content === 'string'))(
  '%s loads however it is saved',
  async (_, text) => {
    const forms = [
      `\ufeff${text}`,
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\n${text.replaceAll('\t', '  ').replaceAll('\n', ' \n\n').trimEnd()}`,
      Buffer.from(`\ufeff${text}`, 'utf16le'),
      Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    ];
    for (const form of forms) expect(summary(await read('download', form, texture))).toEqual([4, []]);
  },
);

test.each(models)('%s says so if it is cut short', async (name, content) => {
  for (const share of [0.35, 0.5, 0.7]) {
    await expect(read(name, content.slice(0, share * content.length), texture)).rejects.toThrow(
      /^\w+\.\w+(:\d+)?: .*cut short/,
    );
  }
});

test("a texture outside the model's folder is not read", async () => {
  const outside = Object.entries(modelsWith(tetrahedron, '../t.png'));
  const here = workspace({
    ...texture,
    ...Object.fromEntries(outside.map(([name, content]) => [`in/${name}`, content])),
  });
  for (const [name] of outside) {
    const { stdout, stderr } = await here.run('info', `in/${name}`, '--json');
    expect([JSON.parse(stdout).textures, stdout + stderr]).toEqual([[], expect.stringContaining('it is outside')]);
  }
});
