import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { box, cylinder, Mesh, plane, render, Scene } from '../../src/node/index.js';
import { seeded } from '../kernel/brute-force.js';
import { card, glowing, matte, meanLight, modes, near, shareDiffering } from './pixels.js';

const unlit = (color, opacity = 1) => ({ color, unlit: true, opacity });

/** Cameras at all slants that see only the middle of a wall, which is turned and moved at random. */
function* poses() {
  const random = seeded(3);
  for (let pose = 0; pose < 12; pose++) {
    const [axis, rotate, translate] = [random.vector(), pose ? random() * 180 : 0, random.vector(pose)];
    const place = (point) => [
      ...box({ size: 1e-9 }).translate(point).rotate(rotate, axis).translate(translate).bounds.min,
    ];
    const eye = vec3.scale([0, 0, 0], vec3.normalize([0, 0, 0], [random(), random(), 10 ** (-pose / 8)]), 5);
    const camera = {
      position: place(eye),
      target: place([0, 0, 0]),
      ...(pose % 3 ? { fov: 0.2 } : { orthographic: 0.02 }),
    };
    yield { camera, transform: [{ rotate, axis }, { translate }] };
  }
}

/** The colours of all the pixels, as one if they agree. */
async function coloursOf(objects, { camera, transform }, options = {}) {
  const scene = new Scene({ camera, lights: [], objects: [{ objects, transform }] });
  const { linear } = await render(scene, {
    width: 24,
    height: 24,
    samples: 1,
    toneMap: 'none',
    linear: true,
    ...options,
  });
  return [
    ...new Set(
      Array.from({ length: 24 * 24 }, (_, pixel) =>
        [...linear.subarray(pixel * 4, pixel * 4 + 3)].map((value) => +value.toFixed(3)).join(),
      ),
    ),
  ];
}

/** One mesh with a part for each object. */
function merged(objects) {
  const vertices = objects.flatMap(({ mesh }) =>
    [...mesh.triangleIndices].map((vertex) => mesh.vertices.slice(3 * vertex, 3 * vertex + 3)),
  );
  let start = 0;
  const parts = objects.map(({ mesh }, index) => {
    start += mesh.triangleCount;
    return { name: `${index}`, start: start - mesh.triangleCount, count: mesh.triangleCount };
  });
  return [
    {
      mesh: new Mesh({ vertices, triangles: [...vertices.keys()], parts }),
      parts: { ...objects.map(({ material }) => material) },
    },
  ];
}

describe.each([
  ['as objects', (objects) => objects],
  ['in one mesh', merged],
])('faces in one plane, %s', (_name, arrange) => {
  const wall = { mesh: plane({ size: 9, segments: 3 }).rotate(90, 'x').rotate(20, 'z'), material: unlit([0, 0, 1]) };
  const label = (material, size = 2) => ({ mesh: card(size), material });

  it.each(modes)('show the later of two opaque ones from every angle in %s', async (mode) => {
    for (const pose of poses()) {
      expect(await coloursOf(arrange([wall, label(unlit([1, 0, 0]))]), pose, { mode, denoise: false })).toEqual([
        '1,0,0',
      ]);
      expect(await coloursOf(arrange([label(unlit([1, 0, 0])), wall]), pose, { mode, denoise: false })).toEqual([
        '0,0,1',
      ]);
    }
  });

  it('lay each decal over the wall once, in any order', async () => {
    const [first, second] = [label(unlit([1, 0, 0], 0.5)), label(unlit([0, 1, 0], 0.25), 3)];
    for (const pose of poses()) {
      for (const objects of [
        [wall, first, second],
        [first, wall, second],
        [first, second, wall],
      ])
        expect(await coloursOf(arrange(objects), pose)).toEqual([`${0.75 * 0.5},0.25,${0.75 * 0.5}`]);
      expect(await coloursOf(arrange([label({ ...unlit([1, 0, 0]), alphaMode: 'mask' }), wall]), pose)).toEqual([
        '1,0,0',
      ]);
    }
  });

  it('show the copy that faces the ray', async () => {
    const back = { mesh: card().rotate(180, 'y'), material: unlit([0, 1, 0]) };
    for (const pose of poses()) {
      expect(await coloursOf(arrange([label(unlit([1, 0, 0])), back]), pose)).toEqual(['1,0,0']);
      expect(await coloursOf(arrange([back, label(unlit([1, 0, 0]))]), pose)).toEqual(['1,0,0']);
    }
  });
});

it('counts a blended face and its copy turned over as one', async () => {
  const veil = unlit([1, 1, 1], 0.5);
  const twins = merged([
    { mesh: card(), material: veil },
    { mesh: card().rotate(180, 'y'), material: veil },
  ]);
  for (const pose of poses()) expect(await coloursOf(twins, pose)).toEqual(['0.5,0.5,0.5']);
});

it('shows the top of a pile too big to trace whole', async () => {
  const mesh = card();
  const pile = Array.from({ length: 100 }, (_, index) => ({ mesh, material: unlit([(index + 1) / 100, 0, 0]) }));
  const [pose] = poses();
  for (const objects of [pile, merged(pile)]) expect(await coloursOf(objects, pose)).toEqual(['1,0,0']);
});

describe.each(modes)('in %s', (mode) => {
  const above = { position: [0, 5, 0], target: [0, 0, 0], up: [0, 0, -1] };

  it('a decal does not shade its own wall', async () => {
    const scene = new Scene({ camera: above, lights: [{ type: 'directional', from: [4, 3, 0] }] })
      .add(plane({ size: 1 }), { material: { ...matte([1, 0, 0]), opacity: 0.25 } })
      .add(plane({ size: 4 }), { material: matte([0, 0, 1]) });
    expect(await meanLight(scene, mode)).toEqual(near([0.25 * 0.6, 0, 0.75 * 0.6], 2));
  });

  it('a floor shows through both faces of the glass that stands on it, and hides it from below', async () => {
    const scene = new Scene({ camera: above, lights: [] })
      .add(plane({ size: 4 }), { material: glowing([1, 1, 1]) })
      .add(box({ size: [3, 0.2, 3] }).translate([0, 0.1, 0]), { material: { base: 'glass', color: [1, 0.5, 0] } });
    expect(await meanLight(scene, mode)).toEqual(near([0.96 / 1.04, (0.25 * 0.96) / 1.04, 0], 2));
    scene.camera = { ...above, position: [0, -5, 0] };
    expect(await meanLight(scene, mode)).toEqual(near(1));
  });

  it.each([
    ['a plane', () => plane({ size: 6 })],
    ['a box', () => box({ size: [6, 0.2, 6] }).translate([0, -0.1, 0])],
  ])('glass on %s looks as it does a hair above it', async (_name, table) => {
    const picture = (gap) =>
      render(
        new Scene({
          camera: { position: [2, 3, 4], target: [0, 0, 0] },
          lights: [
            { type: 'directional', from: [1, 3, 1], intensity: 0.6 },
            { type: 'ambient', intensity: 0.3 },
          ],
          render: { occlusion: true },
        })
          .add(table(), { material: matte([0.8, 0.5, 0.3]) })
          .add(cylinder({ radius: 1.5, height: 0.4 }).translate([0, 0.2 + gap, 0]), {
            material: { base: 'glass', color: [0.7, 0.9, 1] },
          }),
        { mode, width: 48, height: 36, samples: 32, denoise: false },
      );
    expect(shareDiffering(await picture(0), await picture(2e-4), 6)).toBeLessThan(0.01);
  });
});
