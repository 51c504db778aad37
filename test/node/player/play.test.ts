import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { TextRenderer } from '../../../src/backends/text/text-renderer.js';
import { loadScene, render, Scene, torus } from '../../../src/node/index.js';
import { card, flatScene, glowing, spinningTorus, temporaryFolder } from '../../backends/support.js';
import { startPlayer, until } from './support.js';

describe('the screen', () => {
  test('100 full frames never scroll or clear it', async () => {
    const wall = flatScene(1).add(card(9, 9), { name: 'wall' });
    let count = 0;
    const onFrame = () => {
      wall.get('wall').material = glowing(count++ % 2 ? [1, 1, 1] : [0, 0, 0]);
    };
    const player = startPlayer(wall, { onFrame, fps: 1000, glyphs: 'ramp', ramp: 'ab' });
    player.type('r');
    let scrolls = 0;
    await player.says(/^[ab\n]+$/);
    player.shell.xterm.onScroll(() => scrolls++);
    await until(() => expect(player.frames().length).toBeGreaterThan(100));
    expect(scrolls).toBe(0);
    expect(player.shell.text).toMatch(/^(?:[a\n]+|[b\n]+)$/);
    for (const frame of player.frames().slice(2)) {
      expect(frame).not.toMatch(/\[\d*[JK]|\n/);
      expect(frame.match(/[ab]/g)).toHaveLength(80 * 24);
    }
  });

  test('equals a fresh frame after shrinking from 120×40 to 30×10 and growing back', async () => {
    const player = startPlayer(spinningTorus(), { frame: 3 }, 120, 40);
    await player.shows({ frame: 3 });
    player.resize(30, 10);
    await player.shows({ frame: 3 });
    player.resize(120, 40);
    await player.shows({ frame: 3 });
    player.resize(30, 10);
    player.resize(120, 40);
    await player.shows({ frame: 3 });
  });

  test('holds a fixed size in its middle, and shrinks one that is too large', async () => {
    const wall = flatScene(1).add(card(99, 99), { material: glowing('white') });
    const afterKey = (player) => player.type('r') && player;
    await afterKey(startPlayer(wall, { columns: 2, rows: 1 }, 6, 3)).says(/^ {6}\n {2}@@ {2}\n {6}$/);
    await afterKey(startPlayer(wall, { columns: 20, rows: 30 }, 6, 3)).says(/^( {2}@@ {2}\n?){3}$/);
  });

  test('follows what the terminal says of its cells and background, however the answer is split', async () => {
    const player = startPlayer(torus());
    for (const piece of ['\x1b[6;2', '4;10t\x1b]11;rgb:ffff/fa', 'fa/f0f0\x1b', '\\']) player.type(piece);
    await player.shows({ cellAspect: 2.4, invert: true });
  });
});

describe('controls', () => {
  test('keys and the mouse orbit, zoom and reset', async () => {
    const player = startPlayer(spinningTorus(), { frame: 3 });
    player.type('\x1b[D\x1bODhj\x1b[B\x1b[A');
    await player.shows({ frame: 3, orbit: { azimuth: 30, elevation: 10 } });
    player.type('r+\x1b[<64;1;1M');
    await player.shows({ frame: 3, zoom: 1.15 * 1.15 });
    player.type('r\x1b[<0;10;10M\x1b[<32;30;12M\x1b[<0;30;12m');
    await player.shows({ frame: 3, orbit: { azimuth: -90, elevation: 15 } });
  });

  test('orbiting goes from pole to pole, and leaves each at once', async () => {
    // The automatic camera starts 25° up.
    const player = startPlayer(spinningTorus(), { frame: 3 });
    player.type('k'.repeat(20));
    await player.shows({ frame: 3, orbit: { elevation: -115 } });
    player.type(`${'j'.repeat(30)}k`);
    await player.shows({ frame: 3, orbit: { elevation: 55 } });
  });

  test('keys step round the loop and change the style', async () => {
    const player = startPlayer(spinningTorus(), { frame: 1 });
    player.type(',,,.g');
    await player.says(/ramp/);
    await player.shows({ frame: 11, glyphs: 'ramp' });
  });

  test('help comes and goes, and an unknown key points to it', async () => {
    const player = startPlayer(torus());
    player.type('?');
    await player.says(/q +quit/);
    player.type('?');
    await player.shows();
    player.type('z');
    await player.says(/\? for keys/);
  });

  test('space pauses, and then nothing is written', async () => {
    const player = startPlayer(spinningTorus());
    await until(() => expect(player.frames().length).toBeGreaterThan(2));
    player.type(' ?');
    await player.says(/quit/);
    player.type('r');
    await sleep(200);
    const count = player.writes.length;
    await sleep(200);
    expect(player.writes).toHaveLength(count);
    player.type(' ');
    await until(() => expect(player.writes.length).toBeGreaterThan(count + 2));
  });

  test('s saves the view under a new name each time', async () => {
    const [home, folder] = [process.cwd(), temporaryFolder()];
    process.chdir(folder);
    onTestFinished(() => process.chdir(home));
    const player = startPlayer(spinningTorus(), { name: 'ring', frame: 2, samples: 1 }, 80, 4);
    player.type('shs');
    await player.says(/saved output.ring-view-2\.png/);
    expect(readdirSync('output')).toEqual(['ring-view-1.png', 'ring-view-2.png']);
    const { data } = await render(spinningTorus(), {
      width: 1280,
      height: 128,
      frame: 2,
      samples: 1,
      orbit: { azimuth: 10 },
    });
    expect(Buffer.compare(PNG.sync.read(readFileSync('output/ring-view-2.png')).data, data)).toBe(0);
  });

  test.each([
    ['q', 'q'],
    ['q after Alt-]', '\x1b]q'],
    ['Escape', '\x1b'],
    ['Ctrl-C', '\x03'],
  ])('%s quits, with no answer left for the shell', async (_, key) => {
    const player = startPlayer(spinningTorus());
    await player.says(/@/);
    player.type(' ?');
    await player.says(/quit/);
    expect(player.input.isRaw).toBe(true);
    player.type(key);
    await player.done;
    await player.shell.expectRestored();
    expect([player.input.isRaw, player.input.read()]).toEqual([false, null]);
  });
});

describe('time', () => {
  test("a loop's frames are rendered once, until the view changes", async () => {
    const draw = vi.spyOn(TextRenderer.prototype, 'draw');
    onTestFinished(() => draw.mockRestore());
    const player = startPlayer(spinningTorus({ frames: 3 }));
    await until(() => expect(player.frames().length).toBeGreaterThan(30));
    expect(draw).toHaveBeenCalledTimes(3);
    player.type('h');
    await until(() => expect(draw).toHaveBeenCalledTimes(6));
  });

  test('slow frames are dropped, and the time keeps up with the clock', async () => {
    const frames = [];
    const onFrame = ({ frame, time }) => {
      frames.push({ frame, time });
      return sleep(50);
    };
    startPlayer(torus(), { onFrame, fps: 100 });
    await until(() => expect(frames.length).toBeGreaterThan(3));
    expect(frames[3].frame - frames[0].frame).toBeGreaterThanOrEqual(14);
    expect(frames[3].time).toBe(frames[3].frame / 100);
  });

  test("frames don't pile up in a link that has stalled", async () => {
    const player = startPlayer(spinningTorus({ fps: 100 }), { glyphs: 'ramp' });
    await until(() => expect(player.frames().length).toBeGreaterThan(5));
    player.link.isStalled = true;
    await sleep(400);
    expect(player.link.queue.length).toBeLessThanOrEqual(4);
    const count = player.frames().length;
    player.link.isStalled = false;
    player.shell.write(player.link.queue.join(''));
    await until(() => expect(player.frames().length).toBeGreaterThan(count + 5));
  });

  test("an animation that doesn't loop rests on its last frame", async () => {
    await startPlayer(spinningTorus({ loop: false })).shows({ frame: 11 });
  });

  test.each([0, 0.1])('a duration of %d ends it, with no answer left for the shell', async (duration) => {
    const player = startPlayer(spinningTorus(), { duration });
    await player.done;
    await player.shell.expectRestored();
    expect(player.input.read()).toBe(null);
  });

  test('a still view in path mode is refined to the full number of samples', async () => {
    const options = { mode: 'path', samples: 32, denoise: false, glyphs: 'blocks' };
    const player = startPlayer(torus(), options, 30, 10);
    await player.shows(options);
    expect(player.frames().length).toBeGreaterThan(1);
    player.type('h');
    await player.shows({ ...options, orbit: { azimuth: 10 } });
  });
});

test('watching shows an edit, survives a broken one, and follows a save by renaming', async () => {
  const path = join(temporaryFolder(), 'scene.json');
  writeFileSync(path, '{ "objects": [{ "shape": "torus" }] }');
  const player = startPlayer(await loadScene(path), { reload: () => loadScene(path) });
  await player.shows();
  const before = player.shell.text.split('\n').slice(0, 18);

  writeFileSync(path, '{ "objects": [{ "shape": "torus", "raduis": 2 }] }');
  await player.says(/raduis/);
  expect(player.shell.text.split('\n').slice(0, 18)).toEqual(before);

  writeFileSync(`${path}.new`, '{ "objects": [{ "shape": "box" }] }');
  renameSync(`${path}.new`, path);
  await player.shows({}, await loadScene(path));
});

test('a message with control codes in it is shown as text', async () => {
  const path = join(temporaryFolder(), 'scene.json');
  writeFileSync(path, '');
  const scene = Object.assign(new Scene().add(torus()), { files: [path] });
  const player = startPlayer(scene, { reload: () => Promise.reject(new Error('bad \x1b[?1049l name')) });
  await player.shows();
  writeFileSync(path, 'changed');
  await player.says(/bad \\x1b\[\?1049l name/);
});

describe('what the environment says', () => {
  async function outputWith(variables, options) {
    for (const name of Object.keys(process.env)) vi.stubEnv(name, variables[name]);
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const player = startPlayer(spinningTorus(), { color: 'auto', frame: 3, ...options });
    await until(() => expect(player.frames()).not.toEqual([]));
    return player.frames()[0];
  }

  test('TERM=xterm-256color without COLORTERM gets no 24-bit codes', async () => {
    const output = await outputWith({ TERM: 'xterm-256color' });
    expect(output).toContain('38;5;');
    expect(output).not.toContain('38;2;');
  });

  test('NO_COLOR gets no colour', async () => {
    expect(await outputWith({ TERM: 'xterm-256color', COLORTERM: 'truecolor', NO_COLOR: '1' })).not.toMatch(
      /\[[\d;]*m/,
    );
  });

  test.each([
    ['kitty', { TERM: 'xterm-kitty' }, /_Ga=T,f=100,q=2,c=80,r=24,i=\d+,p=1,z=-1,C=1,/],
    ['iTerm2', { TERM: 'xterm-256color', TERM_PROGRAM: 'iTerm.app' }, /1337;File=.*;width=80;height=23;/],
    ['iTerm2 over ssh', { TERM: 'xterm-256color', LC_TERMINAL: 'iTerm2' }, /1337;File=/],
    ['tmux inside kitty', { TERM: 'xterm-kitty', TMUX: '/tmp/tmux-0/default,1,0' }, /▄/],
    ['ssh from tmux inside iTerm2', { TERM: 'tmux-256color', LC_TERMINAL: 'iTerm2' }, /▄/],
  ])('pixels in %s', async (_, variables, expected) => {
    expect(await outputWith(variables, { glyphs: 'pixels' })).toMatch(expected);
  });
});
