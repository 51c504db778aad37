import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { box, saveAnimation } from '../../src/node/index.js';
import { readExr } from '../backends/read-exr.js';
import { pixelAt } from '../render/pixels.js';
import { spinning, tiny, triangleObj, workspace } from './run.js';

const cube = {
  camera: { position: [0, 0, 5], target: [0, 0, 0] },
  objects: [{ shape: 'box', name: 'crate', material: [0.5, 0, 1] }],
};
const MIDDLE = 8 * 24 + 12;

test('--passes saves each beside the picture, with the camera and the names', async () => {
  const space = workspace({ 'cube.json': JSON.stringify(cube) });
  await space.run('render', 'cube.json', tiny, '--passes', 'id,Depth', '--passes', 'normal,albedo,id');
  expect(space.list('output')).toEqual(
    ['albedo.exr', 'depth.exr', 'id.png', 'json', 'normal.exr', 'png'].map((ending) => `cube.${ending}`),
  );
  const { values: depths } = readExr(space.read('output/cube.depth.exr'), 1);
  expect([depths[0], depths[MIDDLE]]).toEqual([Infinity, expect.closeTo(4, 5)]);
  const tripleOf = (pass) => [
    ...readExr(space.read(`output/cube.${pass}.exr`), 3).values.subarray(3 * MIDDLE, 3 * MIDDLE + 3),
  ];
  expect([tripleOf('normal').map(Math.abs), tripleOf('albedo')]).toEqual([
    [0, 0, 1],
    [0.5, 0, 1],
  ]);
  expect(pixelAt(space.picture('output/cube.id.png'), 12, 8)).toEqual([1, 0, 0, 255]);
  expect(JSON.parse(space.read('output/cube.json'))).toMatchObject({
    width: 24,
    height: 16,
    camera: cube.camera,
    ids: { 1: 'crate' },
  });
});

test("a model's fitted camera, pasted into a scene, gives the same picture", async () => {
  const space = workspace({ 'sail.obj': triangleObj });
  await space.run('render', 'sail.obj', tiny, '--passes', 'depth', '--azimuth', '-20');
  const { camera } = JSON.parse(space.read('output/sail.json'));
  space.write('again.json', JSON.stringify({ look: 'model', camera, objects: [{ model: 'sail.obj' }] }));
  await space.run('render', 'again.json', tiny);
  expect(space.read('output/again.png')).toEqual(space.read('output/sail.png'));
});

test('numbered frames each have passes, and --resume redoes one that has lost any', async () => {
  const space = workspace({ 'spin.json': spinning() });
  const args = ['render', 'spin.json', ...tiny, '--frames', '0-1', '-o', 'f/##.jpg', '--passes', 'depth', '--resume'];
  await space.run(args);
  expect(space.list('f')).toEqual(['00.depth.exr', '00.jpg', '00.json', '01.depth.exr', '01.jpg', '01.json']);
  const depth = space.read('f/01.depth.exr');
  expect(depth).not.toEqual(space.read('f/00.depth.exr'));
  expect((await space.run(args)).stderr).toContain('Kept f/##.jpg (2 frames)');
  rmSync(space.path('f/01.depth.exr'));
  expect((await space.run(args)).stderr).toMatch(/\(1 frame, .*\) and kept 1/);
  expect(space.read('f/01.depth.exr')).toEqual(depth);
});

test('a folder takes --format and --passes, and --resume notices a new pass or quality', async () => {
  const space = workspace({ 'in/a.obj': triangleObj, 'in/b.obj': triangleObj });
  const run = async (...more) =>
    (await space.run('render', 'in', '-o', 'out', tiny, '--format', 'webp', '--resume', more)).stderr;
  await run();
  expect((await run('--passes', 'id')).match(/Saved/g)).toHaveLength(2);
  expect(space.list('out')).toEqual(['a.id.png', 'a.json', 'a.webp', 'b.id.png', 'b.json', 'b.webp']);
  expect((await run('--passes', 'id')).match(/Kept/g)).toHaveLength(2);
  expect((await run('--passes', 'id', '--quality', '50')).match(/Saved/g)).toHaveLength(2);
  expect(space.read('out/a.webp').toString('latin1', 8, 12)).toBe('WEBP');
});

test('--format serves standard output, and an EXR can light a picture', async () => {
  const space = workspace({ 'cube.json': JSON.stringify(cube) });
  const { bytes } = await space.run(
    'render',
    'cube.json',
    tiny,
    '-o',
    '-',
    '--format',
    'exr',
    '--background',
    'lime',
    '--zoom',
    '0.001',
  );
  expect([...readExr(bytes, 4).values.subarray(0, 4)]).toEqual([0, 1, 0, 1]);
  space.write('sky.exr', bytes);
  await space.run('render', 'cube.json', tiny, '--environment', 'sky.exr', '--tone-map', 'none');
  expect(pixelAt(space.picture('output/cube.png'), 0, 0)).toEqual([0, 255, 0, 255]);
});

test('a transparent JPEG gets a warning', async () => {
  const space = workspace({ 'a.obj': triangleObj });
  const { status, stderr } = await space.run('render', 'a.obj', tiny, '-o', 'a.jpeg', '--background', 'transparent');
  expect([status, stderr]).toEqual([0, expect.stringContaining('a JPEG has no transparency')]);
  expect([...space.read('a.jpeg').subarray(0, 2)]).toEqual([0xff, 0xd8]);
});

test.each([
  ['cube.json -o cube.png --passes id', 'it would replace'],
  ['a.obj -o cube.png --passes id', 'cannot save cube.json: it would replace a file that passes did not make'],
  ['a.obj a.id.obj -o ./ --passes id', 'a.id.png would be both a pass and a picture'],
  ['a.obj -o - --passes id', 'cannot save them beside -'],
  ['a.obj -o a.gif --passes id', 'cannot save them beside a.gif'],
  ['a.obj --passes z', 'Choose from depth, normal, albedo, id.'],
  ['a.obj -o a.png --format jpg', 'the name a.png asks for another format'],
])('render %s is refused, and writes nothing', async (args, message) => {
  const space = workspace({ 'cube.json': JSON.stringify(cube), 'a.obj': triangleObj, 'a.id.obj': triangleObj });
  const { status, stderr } = await space.run('render', args.split(' '));
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect([space.list(), JSON.parse(space.read('cube.json'))]).toEqual([['a.id.obj', 'a.obj', 'cube.json'], cube]);
});

test('saveAnimation saves passes beside numbered frames, and refuses them for a GIF', async () => {
  const space = workspace();
  const options = { width: 8, height: 8, frames: [0], passes: ['normal'] } as const;
  await saveAnimation(box(), space.path('#.exr'), options);
  expect(space.list()).toEqual(['0.exr', '0.json', '0.normal.exr']);
  await expect(saveAnimation(box(), space.path('a.gif'), options)).rejects.toThrow('cannot save passes');
});
