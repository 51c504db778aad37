import { expect, test } from 'vitest';
import { decodeSvg } from '../../src/formats/svg.js';
import { isClosed } from '../../src/mesh/measure.js';
import { extrude } from '../../src/shapes/extrude.js';
import { expectClose, signedVolume } from '../mesh/helpers.js';
import { measurePaint } from '../shapes/resvg.js';
import { areaOfTriangle } from '../shapes/support.js';

const page = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 40 40">${body}</svg>`;
const solidOf = async (source) => extrude({ svg: await decodeSvg(source, 'a.svg'), depth: 1, center: false });
const square = '<rect width="10" height="10"/>';
const zigzag = (pen) => `<polyline points="6,30 14,12 24,30 32,29" fill="none" stroke="red" stroke-width="4" ${pen}/>`;

test.each(
  Object.entries({
    'basic shapes':
      '<rect x="2" y="3" width="50%" height="4mm" rx="4"/><circle cx="22" cy="18" r="9"/><ellipse cx="9" cy="30" rx="7" ry="3"/>',
    'each fill rule':
      '<g fill-rule="evenodd"><path d="M1 1h18v18H1zm4 4h9v9H5z"/><path style="fill-rule:nonzero" d="M21 1h18v18H21zm4 4h9v9h-9z"/></g>',
    'shapes that turn opposite ways': '<path d="M1 1h20v20H1z"/><path d="M9 9v20h20V9z"/>',
    transforms:
      '<g transform="translate(20 4) rotate(30)"><path transform="scale(-1,2) skewX(10)" d="M0 0h9a5 5 0 0 1-9 5z"/></g>',
    'use and symbol': `<defs><g id="a">${square}</g></defs><symbol id="b" viewBox="0 0 10 10">${square}</symbol><use xlink:href="#a" x="3"/><use href="#b" x="12" y="20" width="26" height="16"/>`,
    'style sheets':
      '<style>/* } */ .a,#b{fill:none} g .c{display:none} @media print{rect{fill:none}}</style><circle class="x a" r="30" fill="red"/><circle id="b" r="20"/><g><circle class="c" r="25"/></g><rect class="c" width="9" height="9"/>',
    'hidden shapes': `${square}<g display="none"><circle r="30"/></g><circle r="30" visibility="hidden"/><circle r="30" fill-opacity="0"/>`,
    'mitred strokes': zigzag(''),
    'round strokes': zigzag('stroke-linejoin="round" stroke-linecap="round"'),
    'square strokes': zigzag('stroke-miterlimit="1.5" stroke-linecap="square"'),
    'a stretched ring':
      '<circle transform="scale(2 1)" cx="10" cy="20" r="6" fill="none" stroke="red" stroke-width="3"/>',
    'a dot': '<path d="M20 20h0M5 5" stroke="red" stroke-width="24" stroke-linecap="round"/>',
    'a clip path':
      '<clipPath id="c"><circle cx="20" cy="20" r="15"/></clipPath><g clip-path="url(#c)"><rect width="25" height="40"/></g>',
    'what runs off the page': '<circle r="30"/><circle cx="90" r="5"/>',
  }),
)('%s cover what resvg paints', async (_, body) => {
  const [mesh, painted] = [await solidOf(page(body)), measurePaint(page(body), 12)];
  expect(isClosed(mesh)).toBe(true);
  expect(signedVolume(mesh) / painted.area).toBeCloseTo(1, 2);
  expectClose([...mesh.bounds.min.slice(0, 2), ...mesh.bounds.max.slice(0, 2)], [...painted.min, ...painted.max], 0.2);
});

test('a later colour cuts into an earlier one, and black alone is no colour', async () => {
  const mesh = await solidOf(page(`<g fill="red">${square}</g><rect x="6" width="8" height="5" fill="#00f"/>`));
  const areas = {};
  for (let triangle = 0; triangle < mesh.parts[0].count; triangle++) {
    const color = mesh.vertexColors
      .subarray(4 * mesh.triangleIndices[3 * triangle])
      .slice(0, 3)
      .join();
    areas[color] = (areas[color] ?? 0) + areaOfTriangle(mesh, triangle);
  }
  expect([isClosed(mesh), areas]).toEqual([true, { '1,0,0': 80, '0,0,1': 40 }]);
  expect((await solidOf(page(square))).vertexColors).toBeUndefined();
});

test.each([
  Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>\r\n${page(square)}`, 'utf16le'),
  Buffer.from(`\n<?xml version="1.0" encoding="ISO-8859-1"?>${page(`<title>café</title>${square}`)}`, 'latin1'),
  `<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY st0 "font-family:'A';fill:none">]><svg xmlns="&ns;"><circle r="30" style="&st0;"/>${square}</svg>`,
])('reads a file as programs save it (%#)', async (source) => {
  expect(signedVolume(await solidOf(source))).toBeCloseTo(100);
});

test('names what it leaves out', async () => {
  const { warnings } = await decodeSvg(
    page(`${square}<text>a</text><use href="b.svg#c"/><circle r="3" opacity=".2"/>`),
    'a.svg',
  );
  expect(warnings).toEqual([expect.stringMatching(/^a\.svg: left out text.*not in the file.*half opaque$/)]);
});

const doubling = Array.from({ length: 40 }, (_, i) => `<g id="g${i}">${`<use href="#g${i + 1}"/>`.repeat(2)}</g>`).join(
  '',
);

test.each([
  ['PK', 'a.svg: this is not an SVG file'],
  ['<html/>', 'its outermost element is not <svg>'],
  [Uint8Array.of(0x1f, 0x8b, 8), 'this is compressed'],
  ['<svg>\n<g></svg>', 'a.svg: bad XML at 2:'],
  [page('\n<path d="M0 0 L"/>'), 'a.svg: line 2: bad path data'],
  [page('<text>a</text>'), 'no shape to extrude. Left out: text'],
  [page('<g id="a"><use href="#a"/></g>'), 'contain itself'],
  [page(doubling), 'too many'],
  ['<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]><svg>&a;</svg>', 'undefined entity'],
])('refuses a bad file (%#)', (source, message) => expect(decodeSvg(source, 'a.svg')).rejects.toThrow(message), 30_000);
