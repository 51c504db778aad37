import { describe, expect, test } from 'vitest';
import { box, renderAscii, renderCells, room, Scene, sphere } from '../../src/node/index.js';
import { card, flatScene, glowing } from './support.js';

const RAMP = 'abcdefghijkl';
const linesOf = async (scene, options) => (await renderAscii(scene, options)).split('\n');
const ball = (material, fields) => new Scene(fields).add(sphere(), { material });

describe('relief', () => {
  test.each([
    ['grey', { color: 'grey' }],
    ['black gloss', { color: [0.005, 0.005, 0.005], roughness: 0.3 }],
  ])('a ball of %s reaches the last glyph of the ramp, and is mostly in its upper half', async (_, material) => {
    const glyphs = (await renderAscii(ball(material), { glyphs: 'ramp', ramp: RAMP })).match(/\w/g).sort();
    expect(glyphs.at(-1)).toBe('l');
    expect(glyphs[glyphs.length >> 1]).toMatch(/[g-l]/);
    expect(new Set(glyphs).size).toBeGreaterThan(6);
  });

  test('a scene lit twice as brightly gives the same text', async () => {
    const lit = (intensity) =>
      ball({ color: [0.25, 0, 0], specular: 0 }, { lights: [{ type: 'directional', from: [1, 1, 1], intensity }] });
    expect(await renderAscii(lit(0.5), { glyphs: 'ramp' })).toBe(await renderAscii(lit(1), { glyphs: 'ramp' }));
  });

  test('the exposure option still darkens it', async () => {
    expect(await renderAscii(ball('grey'), { glyphs: 'ramp', ramp: RAMP, exposure: -2 })).not.toMatch(/[kl]/);
  });

  test.each([false, true])('the unlit side of a silhouette keeps its weight, with invert %s', async (invert) => {
    const scene = ball('white', { lights: [{ type: 'directional', from: [-1, 0, 0] }] });
    const line = (await linesOf(scene, { glyphs: 'ramp', ramp: RAMP, invert }))[12].trim();
    expect(line).toMatch(invert ? /^g[ab].*l$/ : /^l.*ag$/);
  });

  test('what lies just behind an object is darkened, and a slope is not', async () => {
    const material = glowing([0.5, 0.5, 0.5]);
    const scene = flatScene(16, { render: {} })
      .add(card(99, 99).rotate(30, 'y'), { material })
      .add(card(4, 99).translate([0, 0, 20]), { material });
    expect((await linesOf(scene, { glyphs: 'ramp', ramp: RAMP, columns: 12, rows: 8 }))[4]).toBe('lllcllllclll');
  });
});

describe('a room of mirrors', () => {
  /** Seen in perspective from (x, 0, 4), with a 90° view, 40 rows high. */
  const mirrored = (x) =>
    new Scene({ camera: { position: [x, 0, 4], target: [x, 0, 0], fov: 90 } })
      .add(room({ size: 10 }), { parts: { walls: 'mirror', floor: glowing('black'), ceiling: glowing('black') } })
      .add(sphere({ radius: 1 }), { material: glowing('white') });

  test('has no lines where its walls meet, and outlines each reflection where optics puts it', async () => {
    const lines = await linesOf(mirrored(2.5), { columns: 120, rows: 40 });
    expect([...lines.slice(0, 12), ...lines.slice(28)].join('').trim()).toBe('');
    // The images are at (0, −10) and (10, −10), 14 beyond the camera, where a unit of slope is 40 columns.
    for (const across of [-2.5, 7.5]) {
      const [angle, radius] = [Math.atan(across / 14), Math.asin(1 / Math.hypot(across, 14))];
      const column = Math.floor(60 + 40 * Math.tan(angle + radius));
      expect(lines[19].slice(column - 1, column + 3)).toMatch(/[|\\] /);
    }
  });

  test('hides what is outside it', async () => {
    const scene = mirrored(0).add(box({ size: 4 }).translate([0, 9, -12]));
    const lines = await linesOf(scene, { columns: 120, rows: 40 });
    for (const line of lines.slice(4, 8)) expect(line.slice(52, 68)).toMatch(/^[ .]+$/);
  });
});

describe('the silhouette of blocks', () => {
  /** From the names in Unicode's Block Elements: LOWER ONE EIGHTH BLOCK and so on. */
  const eighthsHigh = (glyph) => ' ▁▂▃▄▅▆▇█'.indexOf(glyph);

  test.each(['never', 'true'])('climbs a gentle slope an eighth of a cell at a time, in colour %s', async (color) => {
    // The edge rises by one row in 8 columns: twice as finely as the rays are spaced.
    const slope = card(99, 20)
      .translate([0, -10, 0])
      .rotate((Math.atan(2 / 8) * 180) / Math.PI, 'z');
    const scene = flatScene(8).add(slope.translate([0, 0.1, 0]), { material: glowing('white') });
    const { glyphs } = await renderCells(scene, { glyphs: 'blocks', color, columns: 16, rows: 4 });
    const heights = [...String.fromCodePoint(...glyphs.subarray(24, 30))].map(eighthsHigh);
    for (const [column, height] of heights.entries()) expect(Math.abs(height - (column + 0.9))).toBeLessThan(1);
    expect(heights.some((height) => height % 2 === 1)).toBe(true);
  });

  test('keeps a line that is one ray wide', async () => {
    const scene = flatScene(8).add(card(0.5, 99).translate([0.25, 0, 0]), { material: glowing('white') });
    for (const line of await linesOf(scene, { glyphs: 'blocks', columns: 4, rows: 4 }))
      expect(line).toMatch(/^ {2}[▎▍▌] $/);
  });
});
