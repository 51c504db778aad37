import { PNG } from 'pngjs';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { encodeAscii, renderAscii } from '../../src/node/index.js';
import { fontFile, rasterize } from '../shapes/resvg.js';
import { collect, spinningTorus } from './support.js';

const size = { columns: 24, rows: 10 };
const encode = (format, options) => collect(encodeAscii(spinningTorus(), format, { ...size, ...options }));

test.each([
  ['blocks', {}, 0.1],
  ['blocks', { background: 'transparent' }, 0.1],
  ['blocks', { color: 'never', invert: true }, 1],
  ['braille', {}, 6],
  ['shape', {}, 6],
])('resvg draws the SVG of %s %j as the PNG is', async (glyphs, options, tolerance) => {
  const png = PNG.sync.read(await encode('png', { glyphs, ...options }));
  const svg = rasterize(String(await encode('svg', { glyphs, ...options })), 1, [fontFile('DejaVuSansMono-Bold')]);
  expect([png.width, png.height, svg.width, svg.height]).toEqual([240, 200, 240, 200]);
  const meanDifference = (pixels) =>
    png.data.reduce((sum, value, i) => sum + Math.abs(value - pixels[i]), 0) / pixels.length;
  const error = meanDifference(svg.pixels);
  expect(error).toBeLessThan(tolerance);
  expect(error).toBeLessThan(meanDifference(png.data.map((_, i) => png.data[i % 4])) / 2);
});

test('an SVG holds the characters as text, markup included', async () => {
  const options = { glyphs: 'ramp', ramp: '<a>&"]' };
  const parser = new SaxesParser();
  let text = '';
  parser.on('text', (content) => (text += content.trim()));
  parser.write(String(await encode('svg', options))).close();
  expect(text).toBe((await renderAscii(spinningTorus(), { ...size, ...options, color: 'never' })).replace(/\s/g, ''));
  expect(text).toMatch(/[<&]/);
});

test.each(['png', 'svg'])('.%s refuses several frames', (format) =>
  expect(encode(format, { frames: [0, 1] })).rejects.toThrow(`.${format} holds one frame`),
);
