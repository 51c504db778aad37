import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import * as browser from '../src/browser/load.js';
import * as meshray from '../src/node/index.js';
import { triangleObj, workspace } from './cli/run.js';

const { Scene, MeshrayError, banana, beveledCube, box, cylinder, plane, room, sphere, torus } = meshray;
const scene = () => new Scene().add(box());
const objBytes = new TextEncoder().encode(triangleObj);

/** Runs a call to its end, whether it gives a value, a promise or a generator. */
async function finish(call) {
  const result = await call();
  if (result?.[Symbol.asyncIterator]) for await (const _ of result);
}

async function expectRefusal(call, message) {
  const error = await finish(call).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MeshrayError);
  expect(error.message).toEqual(message);
}

const renderers = {
  render: (options) => meshray.render(scene(), options),
  renderFrames: (options) => meshray.renderFrames(scene(), options),
  renderProgressive: (options) => meshray.renderProgressive(scene(), options),
  renderAscii: (options) => meshray.renderAscii(scene(), options),
  renderAsciiFrames: (options) => meshray.renderAsciiFrames(scene(), options),
  encodeGif: (options) => meshray.encodeGif(scene(), options),
  encodeAscii: (options) => meshray.encodeAscii(scene(), 'cast', options),
  saveAnimation: (options) => meshray.saveAnimation(scene(), workspace().path('##.png'), options),
  saveAscii: (options) => meshray.saveAscii(scene(), workspace().path('a.txt'), options),
};
const others = {
  play: (options) => meshray.play(scene(), { output: new PassThrough().resume(), ...options }),
  timeline: (options) => meshray.timeline(scene(), options),
  measureScene: (options) => meshray.measureScene(scene(), options),
  describeScene: (options) => meshray.describeScene(scene(), options),
  RayCaster: (options) => meshray.RayCaster.create(scene(), options),
};
const shared = { width: 8, height: 8, threads: 1, draft: true, columns: 8, rows: 4, glyphs: 'ramp', frames: [0] };
const ofPlayer = { inline: true };

describe.each(Object.entries({ ...renderers, ...others }))('%s', (name, call) => {
  test('refuses an unknown option', async () => {
    await expectRefusal(() => call({ widht: 64 }), 'widht: unknown key. Did you mean "width"?');
    await expectRefusal(() => call({ fit: { colums: 9 } }), 'fit.colums: unknown key. Did you mean "columns"?');
    await expectRefusal(() => call({ frames: 3 }), 'frames: expected a list in [ ], found 3.');
    await expectRefusal(() => call({ constructor: 1 }), expect.stringMatching(/^constructor: unknown key/));
  });

  test("takes an object that also serves other functions, but doesn't pass over the player's options", async () => {
    await expect(finish(() => call(name in others ? { ...shared, ...ofPlayer } : shared))).resolves.toBeUndefined();
    if (name in renderers) await expectRefusal(() => call(ofPlayer), expect.stringMatching(/^inline: unknown key/));
  });
});

test.each([
  ['loadModel', 'fromat', 'format', (options) => meshray.loadModel(objBytes, options)],
  ['loadScene', 'rot', 'root', (options) => meshray.loadScene('none.json', options)],
  ['parseScene', 'onfile', 'onFile', (options) => meshray.parseScene('{}', options)],
  ["a browser's loadModel", 'file', 'files', (options) => browser.loadModel(objBytes, options)],
  ["a browser's loadScene", 'rot', 'root', (options) => browser.loadScene(new Blob([]), options)],
  ["a browser's parseScene", 'nmae', 'name', (options) => browser.parseScene('{}', options)],
  ['readModel', 'fromat', 'format', (options) => meshray.readModel(objBytes, options)],
  ['saveFile', 'input', 'inputs', (options) => meshray.saveFile(workspace().path('a'), objBytes, options)],
  ['checkWritable', 'input', 'inputs', (options) => meshray.checkWritable(workspace().path('a'), options)],
  ['Mesh', 'colours', 'colors', (options) => new meshray.Mesh({ vertices: [], triangles: [], ...options })],
  ['Scene', 'ligths', 'lights', (options) => new Scene(options)],
  ['add', 'materail', 'material', (options) => scene().add(box(), options)],
  ['parametricSurface', 'smoth', 'smooth', (options) => meshray.parametricSurface((u, v) => [u, v, 0], options)],
  ...Object.entries({ torus, banana, sphere, cylinder, beveledCube }).map(([name, make]) => [
    name,
    'smoth',
    'smooth',
    make,
  ]),
  ...Object.entries({ box, plane, room }).map(([name, make]) => [name, 'szie', 'size', make]),
])('%s refuses %s', (_, typed, meant, call) =>
  expectRefusal(() => call({ [typed]: 1 }), expect.stringContaining(`${typed}: unknown key. Did you mean "${meant}"?`)),
);

test('text in place of options is refused', () =>
  expectRefusal(() => meshray.loadModel(objBytes, 'obj'), 'expected options in { }, found "obj".'));

test("a name gives the format of a model's bytes", async () => {
  for (const { loadModel } of [meshray, browser]) {
    expect((await loadModel(objBytes, { name: 'sail.obj' })).meshes[0].triangleCount).toBe(1);
  }
});

test('a browser calls onFile for each file, and with no bytes for a missing one', async () => {
  const files = [
    new File([`mtllib a.mtl\nusemtl oak\n${triangleObj}`], 'a.obj'),
    new File(['newmtl oak\nmap_Kd oak.png'], 'a.mtl'),
  ];
  const lengths = new Map();
  await browser.loadModel(files[0], { files, onFile: (path, bytes) => lengths.set(path, bytes?.length) });
  expect([...lengths].slice(0, 3)).toEqual([
    ['a.obj', files[0].size],
    ['a.mtl', files[1].size],
    ['oak.png', undefined],
  ]);
});
