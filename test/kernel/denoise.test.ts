import { describe, expect, it } from 'vitest';
import { box, loadScene, plane, render, renderProgressive, Scene, sphere } from '../../src/node/index.js';
import { glowing, matte } from '../render/pixels.js';
import { renderWithWorkers } from '../render/tallies.js';
import { errorOf, lightOf, meanOf } from './light.js';

describe('the denoiser', () => {
  it('cuts the error of the Cornell box, and keeps its brightness', async () => {
    const scene = await loadScene('scenes/cornell-box.json');
    const options = { width: 48, height: 48, toneMap: 'neutral', exposure: -1, samples: 8 };
    const converged = await lightOf(scene, { ...options, samples: 192, seed: 1 });
    const [raw, denoised] = [await lightOf(scene, options), await lightOf(scene, { ...options, denoise: true })];
    expect(errorOf(denoised, converged)).toBeLessThan(errorOf(raw, converged) * 0.6);
    expect(Math.abs(meanOf(denoised) / meanOf(converged) - 1)).toBeLessThan(0.03);
  });

  // A wall of squares two pixels wide, lit noisily but evenly by the glowing box round it, shows just its own colours.
  const texture = {
    image: {
      width: 2,
      height: 2,
      data: Uint8Array.from([1, 0, 0, 1].flatMap((on) => [on * 255, on * 255, on * 255, 255])),
    },
    nearest: true,
    scale: 8,
  };
  const camera = { position: [0, 4, 0], target: [0, 0, 0], up: [0, 0, -1], orthographic: 2 };
  const lit = () => new Scene({ camera, lights: [] }).add(box({ size: 40 }), { material: glowing([1, 1, 1]) });
  const squares = { ...matte(), texture };
  const views = {
    directly: () => lit().add(plane(), { material: squares }),
    'in a mirror': () =>
      lit()
        .add(plane({ size: 3 }), { material: { reflectivity: 1 }, transform: [{ rotate: -45, axis: 'z' }] })
        .add(plane(), { material: squares, transform: [{ rotate: 90, axis: 'z' }, { translate: [15, 0, 0] }] }),
    'through glass': () =>
      lit()
        .add(plane(), { material: squares, transform: [{ translate: [0, -15, 0] }] })
        .add(box({ size: [3, 0.1, 3] }), { material: { base: 'glass', specular: 0 } }),
  };
  it.each(Object.keys(views))('keeps a fine texture seen %s', async (view) => {
    const errorWith = async (denoise) => {
      const light = await lightOf(views[view](), { width: 32, height: 32, samples: 4, denoise });
      const exact = light.map((_, at) => ((at >> 3) + (at >> 8)) % 2);
      return Math.min(
        errorOf(light, exact),
        errorOf(
          light,
          exact.map((value) => 1 - value),
        ),
      );
    };
    const denoised = await errorWith(true);
    expect(denoised).toBeLessThan(0.025);
    expect(denoised).toBeLessThan(await errorWith(false));
  });

  it('keeps a hard shadow hard', async () => {
    const scene = new Scene({ camera, lights: [{ type: 'directional', from: [0, 1, 0] }] })
      .add(plane(), { material: matte() })
      .add(plane(), { material: matte([0, 0, 0]), transform: [{ translate: [1, 5, 0] }] });
    const light = await lightOf(scene, { samples: 16, denoise: true });
    expect(
      errorOf(
        light,
        light.map((_, at) => Number((at >> 2) % 16 < 8)),
      ),
    ).toBeLessThan(0.002);
  });

  it('refuses a picture too large for its memory, and says what to do', async () => {
    await expect(render(sphere(), { mode: 'path', width: 8192, height: 8192 })).rejects.toThrow(
      /pixels to denoise.*"denoise" off/,
    );
  });
});

describe('passes', () => {
  const scene = new Scene({
    camera: { position: [0, 2, 5], target: [0, 0, 0], aperture: 0.1 },
    background: 'transparent',
  })
    .add(sphere({ segments: 12 }), { material: 'glass' })
    .add(box({ size: 0.5 }), { material: glowing([1, 0.5, 0.2]), transform: [{ translate: [1.5, 0, 0] }] })
    .add(plane({ size: 4 }), { material: 'checker', transform: [{ translate: [0, -1, 0] }] });
  const options = { mode: 'path', width: 37, height: 23, samples: 20 };

  it('give the same bytes on any number of threads', async () => {
    const alone = await render(scene, { ...options, threads: 1, linear: true });
    for (const threads of [2, 5])
      expect(await renderWithWorkers(() => scene, { ...options, threads, linear: true })).toEqual(alone);
  });

  it('give each frame on the way as a render with its samples would', async () => {
    const frames = [];
    for await (const frame of renderProgressive(scene, options)) frames.push(frame);
    expect([frames[0].samples, frames.at(-1).samples]).toEqual([2, 20]);
    for (const frame of frames) expect(frame).toEqual(await render(scene, { ...options, samples: frame.samples }));
  });

  it.each([
    ['a time limit', () => ({ timeLimit: 0.05 })],
    ['a signal to finish', () => ({ finish: AbortSignal.timeout(50) })],
    ['a signal that came before the start', () => ({ finish: AbortSignal.abort() })],
  ])('stop at %s, with a count that gives the same bytes', async (_, stop) => {
    const frame = await render(scene, { ...options, samples: 60_000, ...stop() });
    expect(frame.samples).toBeLessThan(60_000);
    expect(frame).toEqual(await render(scene, { ...options, samples: frame.samples }));
  });

  it('leave the geometry as the other modes give it', async () => {
    const ball = new Scene().add(sphere(), { material: 'mirror' });
    const geometryIn = async (mode) => (await render(ball, { ...options, mode, geometry: true })).geometry;
    expect(await geometryIn('path')).toEqual(await geometryIn('normals'));
  });
});
