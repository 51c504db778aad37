import { expect, test } from 'vitest';
import { loadEnvironment, loadScene, measureScene, render } from '../../src/node/index.js';
import { pixelAt, toByte } from '../render/pixels.js';
import { workspace } from './run.js';

const size = ['--size', '48x36', '--samples', '1'];
const BACKGROUND = [0xdd, 0xe1, 0xe8, 255];

/** A tetrahedron that stands on z = 0, with its tip at z = 3. */
const corners = ['0 0 0', '2 0 0', '0 1 0', '0 0 3'];
const facets = ['021', '013', '032', '123'].map(
  (face) =>
    `facet normal 0 0 0\nouter loop\n${[...face].map((at) => `vertex ${corners[at]}\n`).join('')}endloop\nendfacet\n`,
);
const stl = `solid a\n${facets.join('')}endsolid a\n`;

/** An even sky. A byte of 128 is a radiance of 128.5 / 256. */
const sky = (...rgb) => Buffer.concat([Buffer.from('#?RADIANCE\n\n-Y 1 +X 1\n'), Buffer.of(...rgb, 128)]);

async function pictureOf(space, ...args) {
  const { status, stderr } = await space.run('render', ...args, size, '-o', 'out.png', '-q');
  expect([status, stderr]).toEqual([0, '']);
  return space.picture('out.png');
}

const pixelsOf = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]);
const isShadow = ([red, green, blue]) => red > 0 && red < BACKGROUND[0] && red <= green && green <= blue;

test('a matte part under an even sky shows the sky, on its usual background and with its shadow', async () => {
  const space = workspace({ 'part.stl': stl, 'green.hdr': sky(0, 128, 0) });
  const look = ['part.stl', '--material', 'matte', '--environment', 'green.hdr', '--tone-map', 'none'];
  const grounded = await pictureOf(space, ...look);
  const greenest = Math.max(...pixelsOf(grounded).map(([red, green]) => (red < 20 ? green : 0)));
  expect(Math.abs(greenest - toByte((0.8 * 128.5) / 256))).toBeLessThanOrEqual(1);
  expect(pixelAt(grounded, 0, 0)).toEqual(BACKGROUND);
  expect(pixelsOf(grounded).some(isShadow)).toBe(true);
  expect(pixelsOf(await pictureOf(space, ...look, '--no-ground')).some(isShadow)).toBe(false);
  expect(pixelAt(await pictureOf(space, ...look, '--background', 'environment'), 0, 0)[1]).toBe(toByte(128.5 / 256));
});

test('a scene with the look of a model, and the keys of the flags, gives the same picture', async () => {
  const scene = {
    look: 'model',
    environment: 'sky.hdr',
    camera: { orthographic: true },
    objects: [{ model: 'part.stl', material: 'copper' }],
  };
  const space = workspace({ 'part.stl': stl, 'sky.hdr': sky(99, 128, 200), 'scene.json': JSON.stringify(scene) });
  const byFlags = await pictureOf(
    space,
    'part.stl',
    '--material',
    'copper',
    '--environment',
    'sky.hdr',
    '--orthographic',
  );
  expect((await pictureOf(space, 'scene.json')).data).toEqual(byFlags.data);
});

test('without that key a scene keeps its own defaults, and with it, whatever it gives', async () => {
  const objects = [{ model: 'part.stl' }];
  const own = { up: 'x', background: 'red', render: { ground: false } };
  const space = workspace({
    'part.stl': stl,
    'plain.json': JSON.stringify({ objects }),
    'own.json': JSON.stringify({ look: 'model', ...own, objects }),
  });
  const { up, background, render } = await loadScene(space.path('plain.json'));
  expect([up, background, render]).toEqual(['y', undefined, {}]);
  expect(await loadScene(space.path('own.json'))).toMatchObject(own);
});

test("upright turns a model's up and front to the scene's, before its transform", async () => {
  const objects = [{ model: 'part.stl', upright: true, transform: [{ translate: [0, 10, 0] }] }];
  const space = workspace({ 'part.stl': stl, 'scene.json': JSON.stringify({ objects }) });
  const { min, max } = measureScene(await loadScene(space.path('scene.json'))).bounds;
  expect([...min, ...max]).toEqual([0, 10, -1, 2, 13, 0].map((value) => expect.closeTo(value, 9)));
});

test("a map takes the place of a scene's environment light, and its other lights stay", async () => {
  const lights = [
    { type: 'environment', image: 'red.hdr' },
    { type: 'ambient', color: [0, 0, 0.25] },
  ];
  const objects = [{ shape: 'sphere', material: { specular: 0 } }];
  const files = {
    'red.hdr': sky(255, 0, 0),
    'green.hdr': sky(0, 128, 0),
    'scene.json': JSON.stringify({ lights, objects }),
  };
  const space = workspace(files);
  const scene = await loadScene(space.path('scene.json'));
  const environment = await loadEnvironment(space.path('green.hdr'));
  const { linear } = await render(scene, {
    environment,
    width: 1,
    height: 1,
    samples: 1,
    toneMap: 'none',
    linear: true,
  });
  expect([...linear]).toEqual([0, 0.5, 0.25, 1].map((value) => expect.closeTo(value, 2)));
  await expect(render(scene, { environment: 'green.hdr' })).rejects.toThrow('Pass what loadEnvironment gives.');
});

test('a folder takes the flags, and --resume notices a new map', async () => {
  const space = workspace({ 'in/a.stl': stl, 'in/b.stl': stl, 'sky.hdr': sky(0, 128, 0) });
  const args = ['render', 'in', '-o', 'out/', ...size, '--material', 'white', '--environment', 'sky.hdr', '--resume'];
  await space.run(args);
  expect((await space.run(args)).stderr.match(/Kept/g)).toHaveLength(2);
  space.write('sky.hdr', sky(128, 0, 0));
  expect((await space.run(args)).stderr.match(/Saved/g)).toHaveLength(2);
  expect(pixelsOf(space.picture('out/b.png')).some(([red, green]) => red > 150 && green < 40)).toBe(true);
});

test.each([
  [['--material', 'golld'], 'unknown material "golld". Did you mean "gold"?'],
  [['--tone-map', 'aces'], 'unknown value "aces"'],
  [['--environment', 'none.hdr'], 'cannot read none.hdr: there is no such file'],
  [['--environment', 'in/a.stl'], 'not a Radiance .hdr or an OpenEXR picture'],
  [['--fov', '20', '--orthographic'], 'cannot be used with'],
])('%j is one error for a whole folder', async (flags, message) => {
  const { status, stderr } = await workspace({ 'in/a.stl': stl, 'in/b.stl': stl }).run('render', 'in', flags);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(message)]]);
});
