import { describe, expect, test } from 'vitest';
import { GifPalette } from '../../src/backends/gif-palette.js';
import { box, encodeAscii, encodeGif, render, renderAscii, Scene } from '../../src/node/index.js';
import { card, collect, decodeGif, Emulator, flatScene, glowing, spinningTorus } from './support.js';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const gifOf = async (scene, options) =>
  decodeGif(await collect(encodeGif(scene, { width: 8, height: 8, samples: 1, ...options })));

/** A red square that moves 4 pixels of a 16×4 picture each frame. */
const slidingSquare = (fields) =>
  flatScene(4, { animation: { frames: 4, loop: false }, ...fields }).add(card(4, 4), {
    material: glowing('#ff0000'),
    transform: [{ translate: { start: [-6, 0, 0], end: [6, 0, 0] } }],
  });

describe('GIF', () => {
  test('90 frames at 30 a second last 3.00 s, and loop on one palette', async () => {
    const { delays, loops, infos } = await gifOf(spinningTorus({ frames: 90, fps: 30 }));
    expect([delays.length, sum(delays), loops]).toEqual([90, 300, 0]);
    expect(new Set(delays)).toEqual(new Set([3, 4]));
    expect(infos.some((info) => info.has_local_palette)).toBe(false);
  });

  test.each([
    [60, 60, 100],
    [45, 60, 75],
    [30, 1000, 3],
    [1, 60, 2],
    [2, 0.01, 20_000],
  ])('%i frames at %d a second have no delay under 20 ms, and keep their time', async (frames, fps, total) => {
    const { delays } = await gifOf(spinningTorus({ frames, fps }));
    expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);
    expect(sum(delays)).toBe(total);
  });

  test.each([
    ['transparent', [0, 0, 0, 0]],
    ['#123456', [0x12, 0x34, 0x56, 255]],
  ])('a moving object leaves no trail on %s', async (background, bare) => {
    const { frames, loops } = await gifOf(slidingSquare({ background }), { width: 16, height: 4 });
    expect([frames.length, loops]).toEqual([4, null]);
    for (const [step, frame] of frames.entries()) {
      const expected = Array.from({ length: 64 }, (_, pixel) => ((pixel % 16) >> 2 === step ? [255, 0, 0, 255] : bare));
      expect([...frame]).toEqual(expected.flat());
    }
  });

  test('a colour a quarter of the way between two entries is dithered three to one', () => {
    const greys = (levels) => Uint8Array.from(levels.flatMap((level) => [level, level, level, 255]));
    const palette = new GifPalette([{ width: 2, height: 1, data: greys([60, 100]) }]);
    const indices = palette.index({ width: 8, height: 8, data: greys(Array(64).fill(70)) }, true);
    const levels = Array.from(indices, (entry) => palette.colors[entry][0]).sort((a, b) => a - b);
    expect(levels).toEqual([...Array(48).fill(60), ...Array(16).fill(100)]);
  });

  test('each patch keeps its average colour', async () => {
    const options = { width: 160, height: 120, frame: 5 };
    const [shown] = (await gifOf(spinningTorus(), options)).frames;
    const { data } = await render(spinningTorus(), { ...options, samples: 1 });
    const errors = new Float64Array(4 * 20 * 15);
    for (let i = 0; i < data.length; i++) {
      const [x, y] = [(i >> 2) % 160, Math.floor(i / 640)];
      errors[4 * ((y >> 3) * 20 + (x >> 3)) + (i & 3)] += (shown[i] - data[i]) / 64;
    }
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(2);
  });

  test('a frame is the same alone as in a sequence', async () => {
    const size = { width: 40, height: 30 };
    expect((await gifOf(spinningTorus(), { ...size, frames: [5] })).frames).toEqual([
      (await gifOf(spinningTorus(), size)).frames[5],
    ]);
  });

  test('bytes come out before later frames are rendered', async () => {
    let progress = 0;
    const chunks = encodeGif(spinningTorus({ frames: 1000 }), {
      width: 8,
      height: 8,
      onProgress: (done) => (progress = done),
    });
    expect(Buffer.from((await chunks.next()).value).toString('latin1', 0, 6)).toBe('GIF89a');
    expect(progress).toBe(0.001);
  });
});

describe('text', () => {
  const size = { columns: 30, rows: 10 };

  test('txt has a form feed between frames, and never any colour', async () => {
    const text = String(await collect(encodeAscii(spinningTorus(), 'txt', { ...size, frames: [0, 4], color: 'true' })));
    const frames = await Promise.all([0, 4].map((frame) => renderAscii(spinningTorus(), { ...size, frame })));
    expect(text).toBe(`${frames[0]}\n\f${frames[1]}\n`);
  });

  test('ans is one frame in colour', async () => {
    const screen = await Emulator.showing(
      await collect(encodeAscii(spinningTorus(), 'ans', { ...size, tint: 'red' })),
      30,
      11,
    );
    expect(screen.text.trimEnd()).toBe((await renderAscii(spinningTorus(), size)).trimEnd());
    const first = screen.text.replaceAll('\n', '').search(/\S/);
    expect(screen.cell(first % 30, Math.floor(first / 30)).getFgColor()).toBe(0xff0000);
  });

  test('an asciicast replays each frame at its time', async () => {
    const lines = String(await collect(encodeAscii(spinningTorus({ fps: 10 }), 'cast', size)))
      .trimEnd()
      .split('\n');
    const [header, ...events] = lines.map((line) => JSON.parse(line));
    expect(header).toEqual({ version: 2, width: 30, height: 10 });
    expect(events.map(([time, kind]) => [time, kind])).toEqual(
      Array.from({ length: 13 }, (_, step) => [step / 10, 'o']),
    );
    const emulator = new Emulator(30, 10);
    for (const [step, [, , text]] of events.entries()) {
      await emulator.write(text);
      const fresh = await renderAscii(spinningTorus(), { ...size, color: 'true', frame: Math.min(step, 11) });
      expect(emulator.appearance).toBe((await Emulator.showing(fresh, 30, 10)).appearance);
    }
  });

  test.each(['ramp', 'blocks', 'braille'])(
    'a GIF of %s has ink in just the cells that have a glyph',
    async (glyphs) => {
      const options = { columns: 4, rows: 1, cellAspect: 9, glyphs, ramp: '@', background: 'black' };
      const scene = flatScene(2, { animation: { frames: 4, loop: false } }).add(card(1, 2), {
        material: glowing('#ff0000'),
        transform: [{ translate: { start: [-1.5, 0, 0], end: [1.5, 0, 0] } }],
      });
      const { width, height, frames } = decodeGif(await collect(encodeAscii(scene, 'gif', options)));
      expect([width, height, frames.length]).toEqual([40, 20, 4]);
      for (const [step, frame] of frames.entries()) {
        const inked = Array.from({ length: 800 }, (_, pixel) => pixel).filter(
          (pixel) => frame[4 * pixel] > 200 && frame[4 * pixel + 1] < 20,
        );
        expect(new Set(inked.map((pixel) => Math.floor((pixel % 40) / 10)))).toEqual(new Set([step]));
      }
    },
  );

  test('a GIF names a character that its font lacks', async () => {
    await expect(collect(encodeAscii(spinningTorus(), 'gif', { ...size, ramp: 'λ' }))).rejects.toThrow(
      /can't show "λ"/,
    );
  });
});

test("a transparent GIF has no black where the ground's shadow is", async () => {
  const table = new Scene({ render: { ground: true } })
    .add(box({ size: [4, 0.1, 4] }), { material: glowing([1, 0, 0]) })
    .add(box({ size: 0.4 }), { material: glowing([1, 0, 0]), transform: [{ translate: [0, -0.25, 0] }] });
  const options = { width: 64, height: 48, samples: 1, background: 'transparent' };
  const countBlack = (data) => data.filter((alpha, at) => at % 4 === 3 && alpha >= 128 && data[at - 3] < 64).length;
  expect(countBlack((await render(table, options)).data)).toBeGreaterThan(20);
  expect(countBlack((await gifOf(table, options)).frames[0])).toBe(0);
});
