import { linkSync, symlinkSync } from 'node:fs';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { spinning, tiny, triangleObj, workspace } from './run.js';

describe('pictures', () => {
  test('go to output/<name>.png, with the size and background of the flags', async () => {
    const here = workspace({ 'Part.OBJ': triangleObj });
    const { status, stdout, stderr } = await here.run(
      'render',
      'Part.OBJ',
      '--size',
      '40X30',
      '--background',
      '#123456',
    );
    expect([status, stdout]).toEqual([0, '']);
    expect(stderr).toMatch(/Saved output.Part\.png/);
    const { width, height, data } = here.picture('output/Part.png');
    expect([width, height, ...data.subarray(0, 4)]).toEqual([40, 30, 0x12, 0x34, 0x56, 255]);
  });

  test('go from standard input to standard output, and --exposure doubles the light', async () => {
    const stdin = JSON.stringify({
      objects: [{ shape: 'box', material: { color: [0.25, 0.25, 0.25], unlit: true } }],
      render: { toneMap: 'none' },
    });
    const { bytes, stderr } = await workspace().start(['render', '-', '-o', '-', '--exposure', '1', '-q', ...tiny], {
      stdin,
    }).done;
    expect(stderr).toBe('');
    expect(PNG.sync.read(bytes).data[4 * (8 * 24 + 12)]).toBe(188);
  });

  test('are upside down with --up -y', async () => {
    const here = workspace({ 'a.obj': triangleObj });
    const view = ['--azimuth', '0', '--elevation', '0', '--background', 'transparent', '--mode', 'normals'];
    for (const up of ['+y', '-y']) await here.run('render', 'a.obj', tiny, view, '--up', up, '-o', `a${up}.png`);
    const alphas = (name) => [...here.picture(name).data.filter((_, at) => at % 4 === 3)];
    expect(alphas('a-y.png')).not.toEqual(alphas('a+y.png'));
    expect(alphas('a-y.png')).toEqual(alphas('a+y.png').reverse());
  });

  test('are numbered by frame, each the same as when rendered alone', async () => {
    const here = workspace({ 'spin.json': spinning() });
    await here.run('render', 'spin.json', tiny, '--frames', '2-4', '-o', 'f/####.png');
    await here.run('render', 'spin.json', tiny, '--frame', '3', '-o', 'alone.png');
    expect(here.list('f')).toEqual(['0002.png', '0003.png', '0004.png']);
    expect(here.read('f/0003.png')).toEqual(here.read('alone.png'));
    expect(here.read('f/0004.png')).not.toEqual(here.read('alone.png'));
  });

  test('make a GIF of every frame, or of --duration', async () => {
    const here = workspace({ 'spin.json': spinning() });
    await here.run('render', 'spin.json', tiny, '-o', 'all.gif');
    await here.run('render', 'spin.json', tiny, '-o', 'long.gif', '--fps', '10', '--duration', '0.9');
    expect(['all.gif', 'long.gif'].map((name) => new GifReader(here.read(name)).numFrames())).toEqual([6, 9]);
  });
});

describe('batches', () => {
  test('carry on past a bad file, and say so', async () => {
    const here = workspace({
      'in/a.obj': triangleObj,
      'in/b.obj': 'v 0 0 0\nf 1 2 9\n',
      'in/c.obj': triangleObj,
      'in/notes.txt': '',
    });
    const { status, stderr } = await here.run('render', 'in', tiny, '-o', 'out');
    expect(status).toBe(1);
    expect(stderr).toMatch(/b\.obj.*\n.*c\.png.*\n1 of 3 inputs failed/);
    expect(here.list('out')).toEqual(['a.png', 'c.png']);
  });

  test('name what they skip in one note, but not side files, hidden files or other inputs', async () => {
    const quiet = ['a.mtl', 'a.bin', 'oak.JPG', 'textures/4k/oak.png', '.DS_Store', '.git/HEAD', 'Thumbs.db'];
    const named = ['b.max', 'c.obj/readme', 'more/d.obj', 'notes.txt'];
    const here = workspace({
      ...Object.fromEntries([...quiet, ...named].map((name) => [`in/${name}`, ''])),
      'in/a.obj': triangleObj,
      'in/spin.json': spinning(),
    });
    const { status, stderr } = await here.run('render', 'in', './in/spin.json', tiny, '-o', 'out');
    expect([status, here.list('out')]).toEqual([0, ['a.png', 'spin.png']]);
    expect(stderr.replaceAll('\\', '/').match(/^Skipped [^:]*/gm)).toEqual([
      'Skipped in/b.max, in/c.obj/, in/more/, in/notes.txt',
    ]);
  });

  test('keep inputs with one stem apart', async () => {
    const files = {
      'a/part.obj': triangleObj,
      'b/PART.obj': triangleObj,
      'part.json': spinning(),
      'part.obj-2.obj': triangleObj,
    };
    const here = workspace(files);
    await here.run('render', Object.keys(files), tiny, '-o', 'out');
    expect(here.list('out')).toEqual(['PART.obj-3.png', 'part.json.png', 'part.obj-2.png', 'part.obj.png']);
  });
});

describe('an output never replaces', () => {
  const texture = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  const textured = JSON.stringify({ objects: [{ shape: 'box', material: { texture: { image: 'wood.png' } } }] });

  test.skipIf(process.platform === 'win32')('a texture of its scene, by any name', async () => {
    const here = workspace({ 'table.json': textured, 'wood.png': texture });
    symlinkSync('wood.png', here.path('soft.png'));
    linkSync(here.path('wood.png'), here.path('hard.png'));
    for (const name of ['wood.png', 'soft.png', 'hard.png']) {
      const { status, stderr } = await here.run('render', 'table.json', tiny, '-o', name);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/would replace .*wood\.png/)]);
    }
    expect(here.read('wood.png')).toEqual(texture);
  });

  test('a texture of a later input', async () => {
    const here = workspace({ 'wood.obj': triangleObj, 'table.json': textured, 'wood.png': texture });
    expect((await here.run('render', 'wood.obj', 'table.json', tiny, '-o', '.')).status).toBe(1);
    expect(here.read('wood.png')).toEqual(texture);
    expect(here.list()).toContain('table.png');
  });
});

test.each([
  ['broken.json', /broken\.json:1:\d+/],
  ['typo.json', /typo\.json:1:\d+ objects\[0\]\.raduis: unknown key\. Did you mean "radius"\?$/m],
  ['index.json', /index\.json.*index 5/],
  ['dnout', /no such file.*example.*donut/],
  ['model.fbx', /this is an FBX model/],
  ['spin.json -o spin.json/a.png', /a file stands where a folder is needed/],
  // This would take hours if the output were checked after the render.
  ['spin.json -o spin.json/a.png --mode path --samples 65536 --size 4000x4000', /cannot save/],
  ['spin.json -o a.jpg', /cannot write \.jpg/],
  ['spin.json typo.json -o a.png', /need a folder/],
  ['spin.json -o a.png --frames 0-2', /a-####\.png/],
  ['spin.json --frames 4-6', /no frame 6: the frames are 0-5/],
  ['spin.json --frames 3-1', /such as 0-29/],
  ['spin.json --size 800', /such as 800x600/],
  ['spin.json --size 99999x99999', /limit/],
  ['spin.json --samples 0', /^--samples: must be at least 1/],
  ['spin.json --mode pth', /^--mode: .*Did you mean "path"/],
  ['spin.json --zoom 1,5', /decimal point/],
  ['spin.json --shard 0/4', /count from 1/],
  ['spin.json --shard 1/4 -o a.gif', /numbered frames/],
])('render %s gets one clear message and leaves no file', async (args, message) => {
  const files = {
    'broken.json': '{ "objects": [',
    'index.json': '{ "objects": [{ "shape": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 5]] }] }',
    'model.fbx': 'Kaydara FBX Binary',
    'spin.json': spinning(),
    'typo.json': '{ "objects": [{ "shape": "torus", "raduis": 2 }] }',
  };
  const here = workspace(files);
  const { status, stdout, stderr } = await here.run('render', args.split(' '));
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
  expect(here.list()).toEqual(Object.keys(files));
});

test.each([
  [['a.obj'], 'Put render, ascii, play or info before the input'],
  [['donut'], 'Put render, ascii, play or info before the input'],
  [['render', '*.obj'], 'give their folder'],
  [['render', 'a.obj', '-o', 'a.mov'], 'frames/####.png for ffmpeg'],
])('a natural first try is pointed the right way: %j', async (args, hint) => {
  const { status, stderr } = await workspace({ 'a.obj': triangleObj }).run(args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(hint)]);
});

describe.each(['info', 'render'])('%s refuses', (command) => {
  test('a second environment light, at its line', async () => {
    const sky = '{ "type": "environment", "image": "sky.hdr" }';
    const here = workspace({ 'a.json': `{ "objects": [], "lights": [\n${sky},\n{ "type": "ambient" },\n${sky}] }` });
    const { status, stderr } = await here.run(command, 'a.json');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\.json:4:1 lights\[2\]: .*only one environment/)]);
  });

  test('a picture that is too large to denoise', async () => {
    const scene = { objects: [], image: { width: 8000, height: 8000 }, render: { mode: 'path' } };
    const { status, stderr } = await workspace({ 'a.json': JSON.stringify(scene) }).run(command, 'a.json');
    expect([status, stderr]).toEqual([1, expect.stringContaining('pixels to denoise')]);
  });
});

test('--smooth and the smooth key change normals, on models and scenes, and --resume knows', async () => {
  const roof = 'v -1 0 1\nv 0 .2 1\nv 0 .2 -1\nv 1 0 1\nf 1 2 3\nf 2 4 3\n';
  const scene = (keys) => JSON.stringify({ objects: [{ model: 'roof.obj', ...keys }] });
  const here = workspace({ 'roof.obj': roof, 'plain.json': scene({}), 'keyed.json': scene({ smooth: 60 }) });
  const shades = async (...args) => {
    await here.run(
      'render',
      ...args,
      '-o',
      'a.png',
      '--resume',
      '--mode',
      'normals',
      '--samples',
      '1',
      '--size',
      '40x30',
    );
    return new Set(here.picture('a.png').data.filter((_, at) => at % 4 === 0)).size;
  };
  // Two faces and the background.
  expect(await shades('roof.obj')).toBe(3);
  expect(await shades('roof.obj', '--smooth', '60')).toBeGreaterThan(10);
  expect(await shades('plain.json', '--smooth', '60')).toBeGreaterThan(10);
  expect(await shades('keyed.json')).toBeGreaterThan(10);
  expect(await shades('keyed.json', '--smooth', '0')).toBe(3);
});

test.each(['render', 'ascii'])('%s refuses a still with nothing in view', async (command) => {
  const here = workspace({
    'away.json': '{ "camera": { "position": [0, 0, 5], "target": [0, 0, 9] }, "objects": [{ "shape": "box" }] }',
  });
  const { status, stdout, stderr } = await here.run(command, 'away.json', '-o', '-');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/would be blank/);
});
