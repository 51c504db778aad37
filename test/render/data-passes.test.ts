import { mat4, vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { box, plane, render, renderFrames, room, Scene, sphere, torus } from '../../src/node/index.js';
import { expectNear } from '../scene/support.js';
import { pixelAt } from './pixels.js';

const passes = ['depth', 'normal', 'albedo', 'id'] as const;
const tripleAt = (values, pixel) => values.subarray(3 * pixel, 3 * pixel + 3);

/** Seen from +x, the top left pixel of 2×2 shows one box, and the bottom right one another. */
function twoBoxes(lens = {}, [scale, shift] = [1, 0]) {
  const cube = box({ size: scale });
  const at = (x, y, z) => [{ translate: [x * scale + shift, y * scale, z * scale] }];
  return new Scene({ camera: { position: [10 * scale + shift, 0, 0], target: [shift, 0, 0], ...lens } })
    .add(cube, { name: 'near', material: [0.25, 0.5, 0.75], transform: at(2, 1, 1) })
    .add(cube, { transform: at(50, 0, 0) })
    .add(new Scene().add(cube, { material: 'gold' }), { name: 'far', transform: at(-3, -1, -1) });
}

describe.each([
  ['classic', { orthographic: 4 }],
  ['path', { orthographic: 4, aperture: 3 }],
  ['depth', { fov: (360 / Math.PI) * Math.atan(0.2) }],
  ['normals', { fov: (360 / Math.PI) * Math.atan(0.2) }],
] as const)('in %s mode', (mode, lens) => {
  test('the passes hold the first surface at each centre', async () => {
    const frame = await render(twoBoxes(lens), { width: 2, height: 2, mode, passes, ground: true });
    const { depth, normal, albedo, id } = frame.passes;
    expect([...depth]).toEqual([expect.closeTo(7.5, 5), Infinity, Infinity, expect.closeTo(12.5, 5)]);
    expectNear(normal, [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0], 6);
    expectNear(albedo, [0.25, 0.5, 0.75, 0, 0, 0, 0, 0, 0, 1, 0.71, 0.29], 6);
    expect(id).toEqual(Uint32Array.of(1, 0, 0, 3));
    expect(frame.idNames).toEqual([undefined, 'near', undefined, 'far']);
  });
});

test('depth keeps its precision for a tiny part far from the origin', async () => {
  const { passes } = await render(twoBoxes({ orthographic: 4e-6 }, [1e-6, 1000]), {
    width: 2,
    height: 2,
    passes: ['depth'],
  });
  expect(Object.keys(passes)).toEqual(['depth']);
  expect(passes.depth[0] / 1e-6).toBeCloseTo(7.5, 5);
});

test('albedo takes the texture, and no light', async () => {
  const image = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255) };
  const material = { color: [0.5, 0.5, 0.5], texture: { image, nearest: true, minFilter: 'nearest' } };
  const scene = new Scene({ lights: [], camera: { elevation: 90, azimuth: 0, orthographic: 1 } }).add(plane(), {
    material,
  });
  const frame = await render(scene, { width: 2, height: 1, exposure: 3, passes: ['albedo'] });
  expectNear(frame.passes.albedo, [0.5, 0, 0, 0, 0, 0.5], 6);
});

test("normals are in the world's axes in the pass and the mode, and in the camera's in frame.geometry", async () => {
  const options = { width: 2, height: 2, samples: 1, mode: 'normals', geometry: true } as const;
  const frame = await render(twoBoxes({ orthographic: 4 }), options);
  expect(pixelAt(frame, 0, 0)).toEqual([255, 128, 128, 255]);
  expectNear(frame.geometry.subarray(0, 4), [0, 0, 1, 7.5], 5);
});

test.each(['classic', 'path'] as const)('passes leave a %s picture as it was, and ignore the threads', async (mode) => {
  const options = { width: 40, height: 30, mode, samples: 4 };
  const plain = await render(torus(), options);
  const [one, two] = await Promise.all([1, 2].map((threads) => render(torus(), { ...options, passes, threads })));
  expect(plain.passes).toBeUndefined();
  expect(one.data).toEqual(plain.data);
  expect(one.passes).toEqual(two.passes);
});

test('an unknown pass is refused', () =>
  expect(render(torus(), { passes: ['normals'] })).rejects.toThrow('unknown value "normals". Did you mean "normal"?'));

describe.each([
  ['perspective', {}],
  ['orthographic', { orthographic: true }],
  ['zoomed, slid and z-up', { zoom: 1.2, pan: { right: 0.05 }, up: 'z', pixelAspect: 1.5, fov: 70 }],
] as const)('a fitted %s camera', (_, view) => {
  const [width, height] = [90, 60];
  const centers = [
    [5, 2, 1],
    [8, 1, -1],
    [6, 4, 2],
  ] as const;
  const radius = 0.4;
  const balls = () =>
    centers.reduce((scene, translate) => scene.add(sphere({ radius }), { transform: [{ translate }] }), new Scene());

  test('projects each point onto the pixel that shows it, between its near and far planes', async () => {
    const { camera, passes } = await render(balls(), {
      ...view,
      width,
      height,
      samples: 1,
      passes: ['id', 'depth', 'normal'],
    });
    const toClip = mat4.multiply([], camera.projection, camera.view);
    let shown = 0;
    for (const [pixel, id] of passes.id.entries()) {
      if (id === 0) continue;
      // On a sphere, the normal says where the point is.
      const point = vec3.scaleAndAdd([], centers[id - 1], tripleAt(passes.normal, pixel), radius);
      const [x, y, z] = vec3.transformMat4([], point, toClip);
      expectNear(
        [((x + 1) / 2) * width, ((1 - y) / 2) * height],
        [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5],
        1,
      );
      expect(-vec3.transformMat4([], point, camera.view)[2]).toBeCloseTo(passes.depth[pixel], 2);
      expect(Math.abs(z)).toBeLessThan(1);
      shown |= 1 << id;
    }
    expect(shown).toBe(0b1110);
  });

  test('gives the same picture when it is pasted into the scene', async () => {
    const { zoom, pan, fov, orthographic, ...rest } = view as Record<string, unknown>;
    const scene = balls();
    const fitted = await render(scene, { ...view, width, height, ground: true });
    scene.camera = JSON.parse(JSON.stringify(fitted.camera));
    expect((await render(scene, { ...rest, width, height, ground: true })).data).toEqual(fitted.data);
  });
});

test("a given camera's matrices are gl-matrix's, and a camera in a room has its near plane in front", async () => {
  const camera = { position: [1, 2, 3], target: [0, 1, 0], fov: 90 } as const;
  const { view, projection } = (await render(new Scene({ camera }).add(room()), { width: 4, height: 2 })).camera;
  expectNear(view, mat4.lookAt([], camera.position, camera.target, [0, 1, 0]) as number[]);
  expectNear([projection[0], projection[5], projection[11]], [0.5, 1, -1]);
  expect(projection[14] / (projection[10] - 1)).toBeGreaterThan(0);
});

test('each frame of an animation has its own camera, and matrices alone set none', async () => {
  const camera = { position: { start: [0, 0, 5], end: [0, 0, 9] }, target: [0, 0, 0] } as const;
  const scene = new Scene({ camera, animation: { frames: 2, loop: false } }).add(box());
  const seen = [];
  for await (const frame of renderFrames(scene, { width: 1, height: 1, passes: ['depth'] })) {
    seen.push(frame.camera.view[14], frame.passes.depth[0]);
  }
  expectNear(seen, [-5, 4, -9, 8], 5);
  expect(() => new Scene({ camera: { view: mat4.create() as number[] } })).toThrow('is not set by "view"');
});
