import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import {
  glyphStyleNames,
  MeshrayError,
  render,
  renderAscii,
  renderAsciiFrames,
  Scene,
  sphere,
  torus,
} from '../../src/node/index.js';
import { card, Emulator, flatScene, glowing, spinningTorus } from './support.js';

const grey = (value) => glowing([value, value, value]);
/** Cards side by side, each filling one cell of a row. */
function swatches(materials) {
  const scene = flatScene(2);
  for (const [i, material] of materials.entries()) {
    if (material)
      scene.add(card(1, 2), { material, transform: [{ translate: [i + 0.5 - materials.length / 2, 0, 0] }] });
  }
  return (options) => renderAscii(scene, { columns: materials.length, rows: 1, glyphs: 'ramp', ...options });
}

describe('ramp', () => {
  test('a miss is a space, black is the first glyph, and the rest go by linear luminance', async () => {
    const draw = swatches([
      null,
      grey(0),
      grey(0.24),
      grey(0.26),
      grey(0.74),
      grey(1),
      glowing([0, 1, 0]),
      glowing([1, 0, 0]),
    ]);
    expect(await draw({ ramp: 'abcd' })).toBe(' aabcdca');
    expect(await draw({ ramp: 'abcd', invert: true })).toBe(' ddcbabd');
    expect(await draw({ ramp: '·░é𝟘'.normalize('NFD') })).toBe(' ··░é𝟘é·');
    expect(await draw({})).toBe(' .-~*@*-');
  });

  test('in colour the ink has the hue at full brightness, at each depth', async () => {
    const draw = swatches([glowing([0.1, 0, 0]), glowing([0, 0.2, 0.4])]);
    expect(await draw({ color: 'true' })).toBe('\x1b[38;2;255;0;0m.\x1b[38;2;0;188;255m-\x1b[0m');
    expect(await draw({ color: '256' })).toBe('\x1b[38;5;196m.\x1b[38;5;39m-\x1b[0m');
    expect(await draw({ color: '16' })).toBe('\x1b[91m.\x1b[96m-\x1b[0m');
    expect(await draw({ color: 'true', tint: '#123456' })).toBe('\x1b[38;2;18;52;86m.-\x1b[0m');
  });

  test("grey is left in the terminal's own colour, which shows on any theme", async () => {
    expect(await swatches([grey(1)])({ color: 'true' })).toBe('@');
  });
});

describe('shape', () => {
  test("a rectangle's sides are strokes and its inside is even", async () => {
    const lines = (
      await renderAscii(flatScene(16).add(card(13, 8), { material: grey(0.5) }), { columns: 20, rows: 8 })
    ).split('\n');
    expect(lines[1]).toMatch(/^ {3}.{2}_{10}.{2} {3}$/);
    expect(lines.slice(3, 5)).toEqual(Array(2).fill('   |@@@@@@@@@@@@|   '));
    expect(lines[5]).toMatch(/^ {3}.{2}_{10}.{2} {3}$/);
  });

  test.each([
    [40, 20],
    [160, 48],
    [200, 50],
    [300, 100],
  ])("a diamond's sides are one slash thick at %i×%i", async (columns, rows) => {
    const diamond = card(1, 1).rotate(45, 'z').scale([1, 2, 1]);
    const lines = (await renderAscii(flatScene(3).add(diamond, { material: grey(1) }), { columns, rows })).split('\n');
    for (const line of lines.slice(Math.ceil(rows / 8), rows / 2 - 2)) expect(line).toMatch(/^ +\/@+\\ +$/);
    for (const line of lines.slice(rows / 2 + 2, -Math.ceil(rows / 8))) expect(line).toMatch(/^ +\\@+\/ +$/);
  });

  test('an object is outlined against another of the same colour', async () => {
    const scene = flatScene(16)
      .add(card(99, 99), { material: grey(1) })
      .add(card(5, 99).translate([0, 0, 5]), { material: grey(1) });
    expect((await renderAscii(scene, { columns: 12, rows: 8 })).split('\n')).toEqual(Array(8).fill('@@@|@@@@|@@@'));
  });

  test("in front of a mirror, where light is traced more sparsely, an outline keeps its object's colour", async () => {
    const scene = flatScene(100, { background: 'black' })
      .add(card(999, 999), { material: { ...glowing('blue'), reflectivity: 0.1 } })
      .add(card(20.6, 999).translate([0, 0, 5]), { material: glowing('red') });
    const screen = await Emulator.showing(await renderAscii(scene, { columns: 200, rows: 50, color: '256' }), 200, 50);
    // The card covers only 0.3 of the cell that each outline is in.
    const inks = [89, 90, 109, 110].map((x) => screen.cell(x, 20).getChars() + screen.cell(x, 20).getFgColor());
    expect(inks).toEqual(['|196', '@196', '@196', '|196']);
  });

  test('in true colour a dimmer wash of the same hue lies behind a surface, and nothing behind a miss', async () => {
    const scene = flatScene(16).add(card(8, 8), { material: glowing('red') });
    const screen = await Emulator.showing(await renderAscii(scene, { columns: 16, rows: 8, color: 'true' }), 16, 8);
    const [ink, wash] = [screen.cell(8, 4).getFgColor(), screen.cell(8, 4).getBgColor()];
    expect([ink & 0xffff, wash & 0xffff]).toEqual([0, 0]);
    expect(wash).toBeGreaterThan(0);
    expect(wash).toBeLessThan(0.6 * ink);
    expect(screen.cell(1, 4).isBgDefault()).toBe(true);
  });

  test('a smooth ball has no strokes inside it', async () => {
    const lines = (await renderAscii(sphere())).split('\n').slice(4, -4);
    for (const line of lines) expect(line.trim().slice(3, -3)).toMatch(/^[.:;+xX#@]+$/);
  });

  test.each([
    ['dark', 0.002, 0.002],
    ['pale', 0.5, 0.5],
  ])('a %s scene uses the whole ramp', async (_, ambient, intensity) => {
    const lights = [
      { type: 'ambient', intensity: ambient },
      { type: 'directional', from: [1, 1, 1], intensity },
    ];
    const scene = flatScene(2.2, { lights }).add(sphere({ radius: 1 }), { material: { color: 'white', specular: 0 } });
    expect(
      (await renderAscii(scene, { ramp: 'abcde' }))
        .replace(/[^a-e]/g, '')
        .split('')
        .sort()
        .join(''),
    ).toMatch(/^a+b+c+d+e+$/);
  });
});

test('blocks split a cell between two colours, and leave a miss to the terminal', async () => {
  const scene = flatScene(4)
    .add(card(9, 1).translate([0, 1.5, 0]), { material: glowing('#ff0000') })
    .add(card(9, 2), { material: glowing('#0080ff') });
  const screen = await Emulator.showing(
    await renderAscii(scene, { columns: 1, rows: 2, glyphs: 'blocks', color: 'true' }),
    2,
    2,
  );
  expect(screen.appearance).toBe(`▄${0x0080ff},${0xff0000} ,-1 \n▄${0x0080ff},-1! ,-1 `);
});

test('braille dots are numbered as Unicode has them', async () => {
  const dot = (x, y) =>
    renderAscii(flatScene(4).add(card(1, 1).translate([x, y, 0]), { material: grey(1) }), {
      columns: 1,
      rows: 1,
      glyphs: 'braille',
    });
  expect(await Promise.all([dot(-0.5, 1.5), dot(0.5, 1.5), dot(-0.5, -0.5), dot(-0.5, -1.5), dot(0.5, -1.5)])).toEqual([
    ...'⠁⠈⠄⡀⢀',
  ]);
});

describe('pixels', () => {
  const options = { glyphs: 'pixels', color: 'true', columns: 20, rows: 8 };
  const expectPicture = async (base64) => {
    const expected = await render(torus(), {
      width: 200,
      height: 160,
      samples: 4,
      draft: true,
      background: 'transparent',
    });
    expect(Buffer.compare(PNG.sync.read(Buffer.from(base64, 'base64')).data, expected.data)).toBe(0);
  };

  test("kitty's chunks are at most 4096 bytes, and all but the last say that more follow", async () => {
    const codes = (await renderAscii(torus(), { ...options, graphics: 'kitty' })).split('\x1b\\').slice(0, -1);
    const chunks = codes.map((code) => code.split(';'));
    expect(chunks.map(([keys]) => keys)).toEqual([
      '\x1b_Ga=T,f=100,q=2,c=20,r=8,m=1',
      ...Array(chunks.length - 2).fill('\x1b_Gm=1'),
      '\x1b_Gm=0',
    ]);
    for (const [, payload] of chunks) expect(payload.length).toBeLessThanOrEqual(4096);
    await expectPicture(chunks.map(([, payload]) => payload).join(''));
  });

  test('iTerm2 gets the size in bytes and in cells', async () => {
    const [keys, base64] = (await renderAscii(torus(), { ...options, graphics: 'iterm2' })).slice(0, -1).split(':');
    expect(keys).toBe(
      `\x1b]1337;File=inline=1;size=${Buffer.from(base64, 'base64').length};width=20;height=8;preserveAspectRatio=0`,
    );
    await expectPicture(base64);
  });

  test('other terminals get blocks', async () => {
    expect(await renderAscii(torus(), options)).toBe(await renderAscii(torus(), { ...options, glyphs: 'blocks' }));
  });
});

describe.each(glyphStyleNames)('%s', (glyphs) => {
  test('is 80×24 with no escape codes unless asked', async () => {
    const text = await renderAscii(torus(), { glyphs, graphics: 'kitty' });
    expect(text.split('\n').map((line) => line.length)).toEqual(Array(24).fill(80));
    expect(text).toMatch(/^[\n\P{C}]+$/u);
  });

  test.each([1.7, 2, 2.4])('shows a sphere round at a cell aspect of %d', async (cellAspect) => {
    const scene = flatScene(2.5).add(sphere({ radius: 1 }), { material: grey(1) });
    const lines = (await renderAscii(scene, { glyphs, cellAspect, columns: 120, rows: 40 }))
      .split('\n')
      .filter((line) => line.trim());
    expect(Math.abs(lines.length - 32)).toBeLessThanOrEqual(1);
    expect(Math.abs(lines[16].trim().length - 32 * cellAspect)).toBeLessThanOrEqual(2);
  });

  test('gives a frame the same alone as in a sequence', async () => {
    const options = { glyphs, color: 'true', columns: 40, rows: 12 };
    const frames = [];
    for await (const text of renderAsciiFrames(spinningTorus(), options)) frames.push(text);
    expect(new Set(frames).size).toBe(12);
    expect(await renderAscii(spinningTorus(), { ...options, frame: 7 })).toBe(frames[7]);
  });

  test('draws nothing for an empty view, at any size', async () => {
    const scene = flatScene(1).add(card(1, 1).translate([99, 0, 0]));
    expect(await renderAscii(scene, { glyphs, color: 'true', columns: 1, rows: 1 })).toBe(' ');
  });
});

test("options outrank the scene's settings, which outrank the size to fit", async () => {
  const scene = new Scene({ ascii: { columns: 10, glyphs: 'ramp', ramp: 'o' } }).add(sphere());
  const fit = { columns: 30, rows: 3 };
  expect(await renderAscii(scene, { fit })).toMatch(/^[ o]{10}\n[ o]{10}\n[ o]{10}$/);
  expect(await renderAscii(scene, { fit, columns: 2, rows: 1, ramp: 'x' })).toBe('xx');
});

test('a background is painted only when the options give one', async () => {
  const scene = flatScene(1, { background: 'red' }).add(card(1, 1).translate([99, 0, 0]));
  const options = { color: 'true', columns: 2, rows: 1 };
  expect(await renderAscii(scene, options)).toBe('  ');
  expect(await renderAscii(scene, { ...options, background: '#010203' })).toBe('\x1b[48;2;1;2;3m  \x1b[0m');
});

test.each([
  [{ ramp: '.\x1b[2J' }, /ramp: U\+001B is not one column wide/],
  [{ ramp: '.🍩' }, /ramp: U\+1F369/],
  [{ ramp: '' }, /ramp: needs at least 1 character/],
  [{ glyphs: 'brail' }, /glyphs: unknown value "brail".*"braille"/],
  [{ columns: 0 }, /columns: must be at least 1/],
  [{ columns: 16_000, rows: 16_000 }, /too many characters/],
  [{ cellAspect: Number.NaN }, /cellAspect/],
  [{ color: 'lots' }, /color: unknown value/],
])('refuses %j', async (options, message) => {
  const error = await renderAscii(torus(), options).catch((error) => error);
  expect(error).toBeInstanceOf(MeshrayError);
  expect(error.message).toMatch(message);
});

describe('under an environment light', () => {
  const image = { width: 2, height: 1, data: new Float32Array(6).fill(0.8) };
  const size = { columns: 40, rows: 20 };
  /** The ball's radius is 5 rows or 10 columns. */
  const ball = (fields, material = 'white') =>
    new Scene({
      camera: { position: [0, 0, 9], target: [0, 0, 0], orthographic: 4 },
      lights: [{ type: 'environment', image }],
      ...fields,
    }).add(sphere({ radius: 1 }), { material });
  const glyphsBetween = (text, near, far) =>
    text.split('\n').flatMap((line, row) =>
      [...line].filter((_, column) => {
        const distance = Math.hypot((column - 19.5) / 10, (row - 9.5) / 5);
        return distance >= near && distance < far;
      }),
    );

  test.each([
    ...glyphStyleNames.map((glyphs) => [glyphs, ball(), { glyphs }]),
    ['path mode', ball(), { mode: 'path', samples: 2 }],
    ['a scene that names it as the background', ball({ background: 'environment' }), {}],
    ['a scene of glass', ball({}, 'glass'), { glyphs: 'ramp' }],
  ])('a miss is a space in %s', async (_, scene, options) => {
    const text = await renderAscii(scene, { ...size, ...options });
    expect(new Set(glyphsBetween(text, 1.25, 9))).toEqual(new Set(' '));
    expect(glyphsBetween(text, 0, 0.7)).not.toContain(' ');
  });

  test('the sky is drawn if the options ask for it', async () => {
    expect(await renderAscii(ball(), { ...size, glyphs: 'ramp', background: 'environment' })).not.toContain(' ');
  });
});
