import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { loadModel, Scene, sphere, torus } from '../../../src/node/index.js';
import { glowing, spinningTorus } from '../../backends/support.js';
import { startPlayer, until } from './support.js';

/** The middle of the glyphs on the screen, as a column and a row. */
function centroid(text) {
  const cells = text.split('\n').flatMap((line, row) => [...line.matchAll(/@/g)].map(({ index }) => [index, row]));
  return [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
}

test.each([
  ['in perspective', { fov: 20 }],
  ['with no perspective', { orthographic: 7 }],
])('a drag with the right button carries the scene with the pointer at any zoom, %s', async (_, lens) => {
  const scene = new Scene({
    camera: { position: [12, 6, 15], target: [0, 0, 0], ...lens },
    render: { toneMap: 'none' },
  });
  const player = startPlayer(scene.add(sphere({ radius: 0.5 }), { material: glowing('white') }), {
    glyphs: 'ramp',
    zoom: 1.5,
  });
  const isAt = (place) =>
    until(() => expect(centroid(player.shell.text)).toEqual(place.map((at) => expect.closeTo(at, 0))));
  player.type('++\x1b[<2;40;12M\x1b[<34;56;8M');
  await isAt([39.5 + 16, 11.5 - 4]);
  // Each key moves it a tenth of the picture's height, which is 48 columns.
  player.type('\x1b[1;2DHJ');
  await isAt([39.5 + 16 - 9.6, 11.5 - 4 + 2.4]);
  player.type('r');
  await isAt([39.5, 11.5]);
});

test('X10 mouse reports orbit and are never keys, however they are split', async () => {
  const player = startPlayer(torus(), {}, 180, 20);
  // Column 81 is the letter q, and column 126 is no character of UTF-8.
  for (const piece of ['\x1b[M', ' ', 'q', '%\x1b[M@\x9e%\x1b[M#\x9e%']) player.type(Buffer.from(piece, 'latin1'));
  await player.shows({ orbit: { azimuth: -90 } });
});

test('a hint at the start goes by itself, and a sign shows for as long as it is paused', async () => {
  const player = startPlayer(spinningTorus());
  await player.says(/\? for keys $/);
  await until(() => expect(player.shell.text).not.toContain('keys'));
  player.type(' ');
  await player.says(/paused $/);
  player.type(' ');
  await until(() => expect(player.shell.text).not.toContain('paused'));
});

test('t turns the turntable on and off', async () => {
  const player = startPlayer(torus().rotate(60, 'x'), { fps: 0.01 });
  player.type('t');
  await player.says(/turntable on/);
  player.type('.'.repeat(20));
  await player.shows({ turntable: true, frame: 20 });
  player.type('t');
  await player.shows();
});

/** A triangle with a clip that moves it along each axis in turn, for a second. */
async function modelWithClips(names) {
  const document = new Document();
  const buffer = document.createBuffer();
  const floats = (type, values) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const triangle = document.createPrimitive().setAttribute('POSITION', floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(triangle));
  document.createScene().addChild(node);
  for (const [axis, name] of names.entries()) {
    const sampler = document.createAnimationSampler().setInput(floats('SCALAR', [0, 1]));
    sampler.setOutput(floats('VEC3', [0, 0, 0, 0, 0, 0].with(3 + axis, 2)));
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath('translation')
      .setSampler(sampler);
    document.createAnimation(name).addSampler(sampler).addChannel(channel);
  }
  return new NodeIO().writeBinary(document);
}

test('c goes round the clips, each from its start and fitted afresh, and shows its name as text', async () => {
  const bytes = await modelWithClips(['Slide', 'Rise\x1b[2J']);
  const player = startPlayer(await loadModel(bytes), { frame: 9 });
  player.type('c');
  await player.says(/clip Rise\\x1b\[2J/);
  await player.shows({ frame: 0 }, await loadModel(bytes, { clip: 1 }));
  player.type('c');
  await player.says(/clip Slide/);
});

test('c says so if there are no clips', async () => {
  const player = startPlayer(torus());
  player.type('c');
  await player.says(/no clips/);
});

test('the help takes no more rows at 40 columns than at 80', async () => {
  const helps = [];
  for (const columns of [40, 80]) {
    const player = startPlayer(torus(), {}, columns, 24);
    player.type('?');
    await player.says(/quit/);
    helps.push(player.shell.text.slice(player.shell.text.indexOf('arrows')).replace(/ +$/gm, ''));
  }
  expect(helps[0]).toBe(helps[1]);
});
