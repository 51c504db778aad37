import { describe, expect, it } from 'vitest';
import { beveledCube, box, Mesh, plane, room, Scene, sphere, torus } from '../../src/node/index.js';
import { glowing, matte } from '../render/pixels.js';
import { takeScrubbedSamples } from '../render/tallies.js';
import { atOrigin, errorOf, lightOf, meanOf, panorama } from './light.js';

const ball = sphere({ segments: 24 });
const floor = plane({ size: 100 });
const lifted = (height) => [{ translate: [0, height, 0] }];
const within = (value, expected, share) =>
  expect(Math.abs(value / expected - 1), `${value} for ${expected}`).toBeLessThan(share);

describe('in a white furnace', () => {
  // The view lies wholly within each shape's outline, so that the background can't hide a loss.
  const camera = { position: [0.5, 2, 4], target: [0, 0, 0], fov: 17 };
  const surroundings = {
    'ambient light': (fields) => new Scene({ ...fields, background: 'white', lights: [{ type: 'ambient' }] }),
    'an environment map': (fields) =>
      new Scene({ ...fields, lights: [{ type: 'environment', image: panorama(() => 1) }] }),
    'glowing walls': (fields) =>
      new Scene({ ...fields, lights: [] }).add(box({ size: 12 }), { material: glowing([1, 1, 1]) }),
  };
  const lossless = {
    matte: matte(),
    glass: 'glass',
    'frosted glass': { base: 'glass', roughness: 0.4 },
    'thin frosted glass': { base: 'glass', roughness: 0.4, thin: true },
    'a half-silvered matte': { ...matte(), reflectivity: 0.5 },
    'a veil': { ...matte(), opacity: 0.5 },
  };
  describe.each(Object.keys(surroundings))('of %s', (name) => {
    it.each(Object.keys(lossless))('%s vanishes, within a hundredth', async (material) => {
      const scene = surroundings[name]({ camera }).add(ball, { material: lossless[material] });
      const light = await lightOf(scene, { samples: 128, bounces: 128 });
      // What isn't covered shows the white background.
      within(meanOf(light) + 1 - meanOf(light, 3), 1, 0.01);
    });
  });

  it('so do a hollow and a beveled glass cube, where light bounces many times', async () => {
    const hollow = surroundings['ambient light']({ camera }).add(
      torus({ radius: 1, tube: 0.9, segments: 16, sides: 12 }),
      { material: matte() },
    );
    const cube = surroundings['ambient light']({ camera }).add(beveledCube(), { material: 'glass' });
    for (const scene of [hollow, cube]) within(meanOf(await lightOf(scene, { bounces: 128 })), 1, 0.01);
  });

  /** The share of light that white GGX facets send on at their first reflection, by the midpoint rule. */
  function singleScattering(roughness, eyeCosine) {
    const [alpha2, steps] = [roughness ** 4, 300];
    const lambda = (cosine) => Math.sqrt(cosine ** 2 * (1 - alpha2) + alpha2);
    let total = 0;
    for (let i = 0; i < steps; i++) {
      for (let j = 0; j < steps; j++) {
        const [cosine, turn] = [(i + 0.5) / steps, (Math.PI * (j + 0.5)) / steps];
        const sine = Math.sqrt(1 - cosine ** 2);
        const half = [sine * Math.cos(turn) + Math.sqrt(1 - eyeCosine ** 2), sine * Math.sin(turn), cosine + eyeCosine];
        const density = alpha2 / (Math.PI * ((half[2] / Math.hypot(...half)) ** 2 * (alpha2 - 1) + 1) ** 2);
        total += (density * cosine * 0.5) / (cosine * lambda(eyeCosine) + eyeCosine * lambda(cosine));
      }
    }
    return (total * 2 * Math.PI) / steps ** 2;
  }

  it.each([0.4, 0.7, 1])(
    'white metal of roughness %d keeps at least what its facets reflect once',
    async (roughness) => {
      for (const height of [3, 0.5]) {
        const scene = surroundings['ambient light']({ camera: { ...atOrigin, position: [0, height, 1] } });
        scene.add(floor, { material: { color: 'white', metallic: 1, roughness } });
        const light = meanOf(await lightOf(scene, { width: 4, height: 4, samples: 512 }));
        expect(light).toBeGreaterThan(singleScattering(roughness, height / Math.hypot(height, 1)) - 0.01);
      }
    },
  );

  it('no material gains energy, from any angle', async () => {
    for (const kind of [
      {},
      { metallic: 1 },
      { metallic: 0.5, reflectivity: 0.3 },
      { transmission: 0.5 },
      { ior: 2.4 },
    ]) {
      for (const roughness of [0, 0.05, 0.2, 0.5, 1]) {
        for (const height of [10, 1, 0.3, 0.1, 0.02]) {
          const scene = surroundings['ambient light']({ camera: { ...atOrigin, position: [0, height, 1] } });
          scene.add(floor, { material: { color: 'white', thin: true, roughness, ...kind } });
          const light = meanOf(await lightOf(scene, { width: 2, height: 2, samples: 512 }));
          expect(light, JSON.stringify({ kind, roughness, height })).toBeLessThan(1.01);
        }
      }
    }
  });

  it.each([0, 1, 4, 64])(
    'a room that glows and reflects half adds up the geometric series to %i bounces',
    async (bounces) => {
      const material = { ...matte([0.5, 0.5, 0.5]), emission: [1, 1, 1] };
      const scene = new Scene({ camera: { position: [1, 1, 1], target: [0, 0, 0] }, lights: [] }).add(room(), {
        material,
      });
      within(meanOf(await lightOf(scene, { bounces })), 2 - 0.5 ** (bounces + 1), 0.01);
    },
  );
});

describe('aiming at lights', () => {
  /** The form factor from a point to a square centred above it, whose half side is `ratio` times its height. */
  function formFactor(ratio) {
    const slope = ratio / Math.sqrt(1 + ratio ** 2);
    return (4 / Math.PI) * slope * Math.atan(slope);
  }

  it.each([1, 40])('gives the exact light under a square panel of %i² quads', async (segments) => {
    const scene = new Scene({ camera: atOrigin, lights: [] })
      .add(floor, { material: matte() })
      .add(plane({ size: 1, segments }), { material: glowing([1, 1, 1]), transform: lifted(2) });
    within(meanOf(await lightOf(scene)), formFactor(0.25), 0.005);
  });

  it('gives the exact light under a sky that brightens with height', async () => {
    const image = panorama((height) => Math.max(0, height), 64, 64);
    const scene = new Scene({ camera: atOrigin, lights: [{ type: 'environment', image }] }).add(floor, {
      material: matte(),
    });
    within(meanOf(await lightOf(scene)), 2 / 3, 0.005);
    within(meanOf(await lightOf(scene, { mode: 'classic' })), 2 / 3, 0.02);
  });

  // An unlit surface shines as a glowing one does, but paths find it only by the material's own choices.
  it.each([
    ['matte', matte()],
    ['plastic', { color: 'white', roughness: 0.3 }],
    ['rough metal', { color: 'white', metallic: 1, roughness: 0.4 }],
    ['frosted glass', { base: 'glass', roughness: 0.5 }],
    ['thin frosted glass', { base: 'glass', roughness: 0.5, thin: true }],
  ])('converges to the same picture of %s as its own sampling', async (_, material) => {
    const pictureWith = (panel) => {
      const scene = new Scene({ camera: { position: [0, 0, 5], target: [0, 0, 0], fov: 18 }, lights: [] })
        .add(ball, { material })
        .add(plane({ size: 5, segments: 3 }), { material: panel, transform: lifted(1.5) })
        .add(box({ size: [0.5, 2, 3] }), { material: panel, transform: [{ translate: [-2, 0, -1] }] });
      return lightOf(scene, { width: 4, height: 4, samples: 8192 });
    };
    const [aimed, found] = [await pictureWith(glowing([1, 1, 1])), await pictureWith({ color: 'white', unlit: true })];
    within(meanOf(aimed), meanOf(found), 0.01);
    expect(errorOf(aimed, found)).toBeLessThan(meanOf(found) * 0.03);
  });

  it('favours the near ones among a field of small lamps', async () => {
    const scene = new Scene({ camera: atOrigin, lights: [] }).add(floor, { material: matte() });
    const lamp = plane({ size: 0.01 });
    let exact = 0;
    for (let x = -20; x < 20; x++) {
      for (let z = -20; z < 20; z++) {
        scene.add(lamp, {
          material: { ...glowing([1, 1, 1]), emissionIntensity: 1e4 },
          transform: [{ translate: [x + 0.3, 1, z + 0.4] }],
        });
        exact += 1 / (Math.PI * ((x + 0.3) ** 2 + 1 + (z + 0.4) ** 2) ** 2);
      }
    }
    const light = await lightOf(scene);
    within(meanOf(light), exact, 0.01);
    // Picked by power alone, 64 of these 1,600 lamps would leave an error larger than the light itself.
    expect(
      errorOf(
        light,
        light.map(() => exact),
      ),
    ).toBeLessThan(exact * 0.15);
  });
});

describe('direct light', () => {
  const camera = { position: [0, 3, 5], target: [0, 0.5, 0] };
  const still = (lights) =>
    new Scene({ camera, lights })
      .add(floor, { material: 'checker' })
      .add(ball, { material: { color: 'tomato', roughness: 0.4 }, transform: lifted(1) });

  it('is the same in path and classic, pixel for pixel', async () => {
    const scene = still([
      { type: 'directional', from: [1, 2, 1], intensity: 0.5 },
      { type: 'point', position: [-2, 3, 1], intensity: 4, color: 'skyblue' },
      { type: 'spot', position: [2, 4, 2], intensity: 9 },
    ]);
    scene.objects[0].material = matte([0.5, 0.5, 0.5]);
    const options = { width: 32, height: 32, samples: 1, bounces: 0 };
    const classic = await lightOf(scene, { ...options, mode: 'classic' });
    expect(meanOf(classic)).toBeGreaterThan(0.1);
    expect(errorOf(await lightOf(scene, options), classic)).toBeLessThan(1e-4);
  });

  it('adds up when only some of many lamps are picked', async () => {
    const lights = Array.from({ length: 40 }, (_, i) => ({
      type: 'point',
      position: [Math.sin(i) * i * 0.2, 1 + (i % 3), Math.cos(i) * 3],
      intensity: 1 + (i % 5),
    }));
    const exact = lights.reduce(
      (sum, { position, intensity }) => sum + (intensity * position[1]) / Math.hypot(...position) ** 3,
      0,
    );
    const scene = new Scene({ camera: atOrigin, lights }).add(floor, { material: matte() });
    within(meanOf(await lightOf(scene)), exact, 0.002);
  });

  it('bounces the same from two lamps together as from each alone', async () => {
    const lamps = [
      { type: 'point', position: [-2, 2, 1], intensity: 9 },
      { type: 'spot', position: [2, 1, 2], intensity: 5 },
    ];
    const meanWith = async (lights) =>
      meanOf(
        await lightOf(
          new Scene({ camera: { position: [0, 0, 3], target: [0, 0, 0] }, lights }).add(room(), {
            material: matte([0.6, 0.6, 0.6]),
          }),
        ),
      );
    within(await meanWith(lamps), (await meanWith([lamps[0]])) + (await meanWith([lamps[1]])), 0.02);
  });
});

it.each([{ denoise: false }, { denoise: true }, { mode: 'classic' }])('makes no NaN, with %o', async (options) => {
  const slivers = new Mesh({
    vertices: [0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1e-12, 0, 0, 1, 0],
    triangles: [0, 1, 2, 0, 1, 3, 0, 0, 0, 0, 1, 4],
    normals: new Array(15).fill(0),
  });
  const materials = [
    { transmission: 1, ior: 1, roughness: 0.5 },
    { transmission: 1, ior: 1000, roughness: 0.03 },
    { color: 'black', metallic: 1, roughness: 0 },
    { color: 'black', specular: 0 },
    { emission: 'white', emissionIntensity: 1e15 },
    { emission: 'white', emissionIntensity: 1e-30, opacity: 0.5 },
  ];
  for (const material of materials) {
    const lights = [
      { type: 'point', position: [0, 0, 0] },
      { type: 'environment', image: panorama(() => 0) },
      { type: 'directional', from: [1, 0, 0] },
    ];
    const scene = new Scene({ camera: { position: [0, 0, 4], target: [0, 0, 0] }, lights })
      .add(slivers, { material })
      .add(floor, { material })
      .add(sphere({ segments: 4 }), { material, transform: [{ translate: [-1, 0, 0] }] });
    const light = await lightOf(scene, { samples: 8, ...options });
    expect(takeScrubbedSamples(), JSON.stringify(material)).toBe(0);
    expect(
      light.every((value) => value >= 0 && value < Number.POSITIVE_INFINITY),
      JSON.stringify(material),
    ).toBe(true);
    // Developing turns a NaN into no coverage, and the sky covers every pixel.
    expect(meanOf(light, 3), JSON.stringify(material)).toBeCloseTo(1, 5);
  }
});

it('counts the samples that it scrubs', async () => {
  const scene = new Scene({
    lights: [
      { type: 'ambient', intensity: 1e18 },
      { type: 'ambient', intensity: 1e18 },
    ],
    camera: atOrigin,
  });
  await lightOf(scene.add(floor, { material: matte() }), { width: 2, height: 2, samples: 1 });
  expect(takeScrubbedSamples()).toBe(4);
});

describe('the camera', () => {
  it('blurs an edge out of focus as widely as the lens says, and keeps one in focus sharp', async () => {
    const wall = plane({ size: 10 }).rotate(90, 'x').translate([5, 0, 0]);
    const greysAt = async (focusDistance) => {
      const camera = {
        position: [0, 0, 4],
        target: [0, 0, 0],
        fov: 2 * Math.atan(0.25) * (180 / Math.PI),
        aperture: 1,
        focusDistance,
      };
      const scene = new Scene({ camera, lights: [] }).add(wall, { material: glowing([1, 1, 1]) });
      return (await lightOf(scene, { width: 16, height: 16, samples: 256 })).filter(
        (value, at) => at < 64 && at % 4 === 1 && value > 0.001 && value < 0.999,
      ).length;
    };
    expect(await greysAt(4)).toBe(0);
    // Twice as far as the focus, rays have spread to the lens's own width: 1 unit, or 8 pixels.
    expect(await greysAt(2)).toBe(8);
  });

  it('doubles the light with each stop of exposure', async () => {
    const scene = new Scene({ camera: atOrigin, lights: [{ type: 'ambient', intensity: 0.2 }] }).add(floor, {
      material: matte(),
    });
    within(meanOf(await lightOf(scene, { samples: 2, exposure: 2 })), 0.8, 1e-4);
  });
});
