import { describe, expect, it, vi } from 'vitest';
import { box, loadModel, parseScene, render, renderAscii, renderFrames, Scene } from '../../../src/node/index.js';
import { fillLoops } from '../../../src/render/drawing/fill-loops.js';
import { startEngine } from '../../../src/render/engine/engine.js';
import { JobKind } from '../../../src/render/generated/layout.js';
import { textGrid, unwrittenMarks } from '../../../src/render/marks.js';
import { stepCylinders } from '../../formats/cad-files.js';
import { card, pixelAt } from '../pixels.js';
import { project, sceneOf } from './support.js';

const brick = () => sceneOf(box({ size: [8, 2, 4] }).translate([10, 20, 30]));
const small = { width: 400, height: 300, samples: 1 };
const four = 'front,top,right,iso';

/** The box round the pixels of one view that show an object. */
function extentIn({ passes, width: stride }, { x, y, width, height }) {
  const [columns, rows] = [[], []];
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      if (!passes.id[row * stride + column]) continue;
      columns.push(column);
      rows.push(row);
    }
  }
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  return { left, top, width: Math.max(...columns) + 1 - left, height: Math.max(...rows) + 1 - top };
}

describe('a named view', () => {
  const sides = {
    y: { front: [0, 0, 1], back: [0, 0, -1], left: [-1, 0, 0], right: [1, 0, 0], top: [0, 1, 0], bottom: [0, -1, 0] },
    z: { front: [0, -1, 0], back: [0, 1, 0], left: [-1, 0, 0], right: [1, 0, 0], top: [0, 0, 1], bottom: [0, 0, -1] },
  };
  const cases = Object.entries(sides).flatMap(([up, views]) => Object.entries(views).map((each) => [up, ...each]));
  it.each(cases)("with %s up, %s shows that side alone, in place of the scene's camera", async (up, view, normal) => {
    const scene = Object.assign(brick(), { up, camera: { position: [0, 0, 0], target: [1, 1, 1] } });
    const { passes, camera } = await render(scene, { width: 9, height: 9, view, passes: ['normal'] });
    expect([...passes.normal.subarray(120, 123)]).toEqual(normal.map((part) => expect.closeTo(part, 5)));
    expect(camera.orthographic).toBeGreaterThan(0);
  });

  it.each([
    [{ view: 'frnot' }, 'view: unknown view "frnot". Did you mean "front"?'],
    [{ view: 'top,Top' }, 'view: "top" is given twice.'],
    [{ view: [] }, /^view: needs at least one of front, back/],
    [{ view: 'top', azimuth: 10 }, 'give "view" or "azimuth", but not both.'],
    [{ view: 'top', fov: 10 }, 'give "view" or "fov", but not both.'],
  ])('refuses %j', (options, message) => expect(render(brick(), options)).rejects.toThrow(message));
});

describe('a sheet', () => {
  it('has its views at one scale, lined up in third-angle projection', async () => {
    const frame = await render(brick(), { ...small, view: four, dimensions: true, passes: ['id'] });
    const [front, top, right, iso] = frame.views.map((view) => extentIn(frame, view));
    const scale = frame.height / frame.camera.orthographic;
    // Seen along its diagonal, a box is (x + z) / √2 wide and (x + 2y + z) / √6 high.
    const sizes = [8, 2, 8, 4, 4, 2, 12 / Math.SQRT2, 16 / Math.sqrt(6)];
    for (const [index, pixels] of [front, top, right, iso].flatMap(({ width, height }) => [width, height]).entries())
      expect(Math.abs(pixels - sizes[index] * scale)).toBeLessThan(index < 6 ? 1 : 2);
    expect(scale).toBeGreaterThan(15);
    expect([top.left, right.top]).toEqual([front.left, front.top]);
    expect([top.top < front.top, right.left > front.left]).toEqual([true, true]);
    const [x, y] = project(frame.views[1].camera, frame, [6, 21, 28]);
    expect([x, y].map(Math.round)).toEqual([top.left, top.top]);
  });

  it('builds each BVH once', async () => {
    const run = vi.spyOn(await startEngine(), 'run');
    await render(brick(), { ...small, view: four, edges: true, section: 'z' });
    expect(run.mock.calls.filter(([{ kind }]) => kind === JobKind.MakeBoxes)).toHaveLength(1);
    run.mockRestore();
  });

  it('is painted all over, with a flat part and an empty slot, at any size', async () => {
    for (const [width, height] of [
      [400, 300],
      [7, 300],
      [3, 2],
      [1, 1],
    ]) {
      const frame = await render(sceneOf(card()), {
        width,
        height,
        samples: 1,
        view: 'front,top,right',
        dimensions: true,
      });
      expect(frame.data.every((byte, at) => at % 4 < 3 || byte === 255)).toBe(true);
      if (width === 400) expect(pixelAt(frame, 390, 10)).toEqual([255, 255, 255, 255]);
    }
  });

  it('keeps its scale as a turntable turns, and a frame is the same alone', async () => {
    const options = {
      width: 120,
      height: 90,
      samples: 1,
      view: 'front,top',
      edges: true,
      dimensions: true,
      section: 'x',
      turntable: true,
    };
    const frames = [];
    for await (const frame of renderFrames(brick(), { ...options, frames: [0, 17] })) frames.push(frame);
    expect(frames[1].camera).toEqual(frames[0].camera);
    expect(Buffer.compare(frames[1].data, (await render(brick(), { ...options, frame: 17 })).data)).toBe(0);
    expect(Buffer.compare(frames[1].data, frames[0].data)).not.toBe(0);
  });

  it("is the same from a scene's keys as from options", async () => {
    const drawing = { view: ['top', 'iso'], edges: true, wireframe: true, dimensions: true, section: '-y=0.5' };
    const sceneWith = (keys) => parseScene(JSON.stringify({ objects: [{ shape: 'box' }], render: keys }));
    const [keyed, asked] = [
      await render(await sceneWith(drawing), small),
      await render(await sceneWith({}), { ...small, ...drawing }),
    ];
    expect(keyed.views.map(({ name }) => name)).toEqual(['top', 'iso']);
    expect(Buffer.compare(keyed.data, asked.data)).toBe(0);
  });
});

describe('dimensions', () => {
  async function marksOf(scene, options) {
    const frame = await render(scene, {
      ...small,
      dimensions: true,
      [textGrid]: { columns: 120, rows: 45 },
      ...options,
    });
    const marks = unwrittenMarks.get(frame);
    return { frame, marks, texts: marks.flatMap(({ text }) => text?.trim() ?? []) };
  }

  it("have their arrows level with the part's ends", async () => {
    const { frame, marks, texts } = await marksOf(brick(), { view: 'front' });
    const [[left, bottom], [right, top]] = [
      [6, 19, 0],
      [14, 21, 0],
    ].map((point) => project(frame.camera, frame, point));
    const tips = marks.flatMap(({ tip }) => tip ?? []);
    expect([tips[0].x, tips[1].x, tips[2].y, tips[3].y]).toEqual(
      [left, right, bottom, top].map((end) => expect.closeTo(end, 6)),
    );
    expect(texts).toEqual(['X 8', 'Y 2', 'FRONT', '', '8 × 2 × 4']);
  });

  it.each([
    [false, '2 × 2 × 4 mm'],
    [true, '2 × 2 × 4 in'],
  ])("are those of a STEP file's true curves, in its own unit", async (isInches, sizes) => {
    const pin = await loadModel(new TextEncoder().encode(stepCylinders({ isInches })), { name: 'parts/pin.step' });
    // Turned so that no corner of the tessellation lies on an axis.
    pin.objects[0].transform = [{ rotate: 4, axis: 'z' }];
    expect((await marksOf(pin, {})).texts.slice(-2)).toEqual(['pin.step', sizes]);
  });

  const named = (name) => new Scene({ background: 'white' }).add(box(), { name });

  it("keep a model's name as text in a terminal, on its one line", async () => {
    const text = await renderAscii(named('a\x1b[2J\n‮b😀漢é'), {
      columns: 60,
      rows: 20,
      view: 'top,front',
      dimensions: true,
    });
    expect(text.split('\n').map((line) => [...line].length)).toEqual(new Array(20).fill(60));
    expect(text).toContain('a?[2J??b??é');
    expect(text).toMatch(/TOP[\s\S]*<-+ X 2 -+>[\s\S]*FRONT/);
  });

  it('keep a long or unprintable name inside the title block of a picture', async () => {
    const draw = (name) => render(named(name), { ...small, view: 'front', dimensions: true });
    const [plain, odd] = [await draw(''), await draw('M0 0L9 9"/>\n\0漢'.repeat(1e4))];
    const changed = [...plain.data.keys()].filter((at) => plain.data[at] !== odd.data[at]).map((at) => at >> 2);
    expect(changed.length).toBeGreaterThan(500);
    expect(changed.every((pixel) => pixel % 400 < 200 && pixel / 400 > 280)).toBe(true);
  });
});

it('fills an outline with its area, and leaves its hole', () => {
  const loopOf = (...points) => points.map(([x, y]) => ({ x, y }));
  let area = 0;
  const loops = [loopOf([1.3, 1], [9.3, 1], [1.3, 9]), loopOf([2, 2], [2, 4.5], [4, 4.5], [4, 2])];
  fillLoops(loops, 10, 10, (_, coverage) => (area += coverage));
  expect(area).toBeCloseTo(32 - 5, 9);
});

it('draws only the lines in a terminal', async () => {
  const lines = (await renderAscii(box(), { columns: 40, rows: 20, view: 'front', edges: true })).split('\n');
  expect(lines[10]).toMatch(/^ {1,2}\| {34,36}\| {1,2}$/);
  const dots = (
    await renderAscii(box(), { columns: 40, rows: 20, view: 'front', wireframe: true, glyphs: 'braille' })
  ).split('\n');
  expect(dots[5].trim().split(/ +/)).toHaveLength(3);
});
