import { PNG } from 'pngjs';
import { decode } from 'sixel';
import { describe, expect, test } from 'vitest';
import { encodeSixel } from '../../src/backends/text/encode-sixel.js';
import { inlineImage } from '../../src/backends/text/inline-image.js';
import { render, renderAscii, renderAsciiFrames, torus } from '../../src/node/index.js';
import { card, flatScene, glowing, spinningTorus } from './support.js';

/** Bytes that don't compress, from a linear congruential generator. */
function noise(length) {
  let state = 1;
  return Uint8Array.from({ length }, () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return state >>> 24;
  });
}

function decodeSixel(codes) {
  expect([codes.slice(0, 6), codes.slice(-2)]).toEqual(['\x1bP0;1q', '\x1b\\']);
  const { width, height, data32 } = decode(codes.slice(6, -2), { paletteLimit: 256, fillColor: 0 });
  return { width, height, data: new Uint8Array(data32.buffer, data32.byteOffset, 4 * width * height) };
}

test("noise stays under iTerm2's limit of 1 MiB, and shrinks no more than it must", () => {
  const codes = inlineImage({ width: 700, height: 430, data: noise(4 * 700 * 430) }, 'iterm2', {
    columns: 80,
    rows: 24,
  });
  expect(codes.length).toBeLessThanOrEqual(1 << 20);
  expect(codes).toContain('width=80;height=24;');
  const { width, height } = PNG.sync.read(Buffer.from(codes.slice(codes.indexOf(':') + 1, -1), 'base64'));
  expect(width * height * 4).toBeGreaterThan(0.9 * (3 / 4) * (1 << 20));
  expect(width / height).toBeCloseTo(700 / 430, 1);
});

describe('Sixel', () => {
  const options = { glyphs: 'pixels', color: 'true', graphics: 'sixel', columns: 20, rows: 8 };

  test.each([1, 2, 5])('another decoder reads back every pixel of noise, magnified %i times', (scale) => {
    const [width, height] = [37, 13];
    // Fifths of 255 are whole percentages.
    const colors = Array.from({ length: 256 }, (_, i) => [1, 6, 36].map((place) => 51 * (Math.floor(i / place) % 6)));
    const indices = noise(width * height).fill(7, 50, 130);
    const expected = Array.from({ length: width * height * scale ** 2 }, (_, pixel) => {
      const [x, y] = [pixel % (width * scale), pixel / (width * scale)].map((place) => Math.floor(place / scale));
      return [...colors[indices[y * width + x]], 255];
    });
    expect([...decodeSixel(encodeSixel({ width, height, indices, colors }, scale)).data]).toEqual(expected.flat());
  });

  test("fills the cells with the picture, over the terminal's background", async () => {
    const sixel = { cellWidth: 9, cellHeight: 17, background: '#336699' };
    const shown = decodeSixel(await renderAscii(torus(), { ...options, sixel }));
    const { data } = await render(torus(), { width: 180, height: 136, samples: 4, draft: true, background: '#336699' });
    expect([shown.width, shown.height, ...shown.data.subarray(0, 4)]).toEqual([180, 136, 0x33, 0x66, 0x99, 255]);
    expect(data.reduce((sum, byte, at) => sum + Math.abs(byte - shown.data[at]), 0) / data.length).toBeLessThan(1.5);
  });

  test("keeps within the terminal's registers and its largest picture", async () => {
    const codes = await renderAscii(torus(), { ...options, sixel: { colors: 16, maxWidth: 100, maxHeight: 100 } });
    expect(Math.max(...codes.match(/(?<=#)\d+/g))).toBe(15);
    expect(decodeSixel(codes)).toMatchObject({ width: 100, height: 80 });
  });

  test('shows a colour that a script brings in', async () => {
    const scene = flatScene(1).add(card(9, 9), { name: 'wall', material: glowing('white') });
    const onFrame = () => {
      scene.get('wall').material = glowing('#cc3366');
    };
    const { value } = await renderAsciiFrames(scene, { ...options, onFrame }).next();
    expect(new Set(new Uint32Array(decodeSixel(value).data.slice().buffer))).toEqual(new Set([0xff6633cc]));
  });

  test('has one palette for an animation, so a frame is the same alone', async () => {
    const frames = [];
    for await (const codes of renderAsciiFrames(spinningTorus(), { ...options, frames: [2, 7] })) frames.push(codes);
    expect(frames[0].match(/#\d+;[\d;]+/g)).toEqual(frames[1].match(/#\d+;[\d;]+/g));
    expect(await renderAscii(spinningTorus(), { ...options, frame: 7 })).toBe(frames[1]);
  });
});
