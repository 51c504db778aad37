import { describe, expect, it } from 'vitest';
import { Scene } from '../../src/node/index.js';
import * as kernel from '../../src/render/generated/layout.js';
import { card, near, strip } from '../render/pixels.js';
import { misfitOfSampler, seededRandom, UNLIKELY } from './chi-square.js';
import { arena, engine, loadEntry, pack, thread } from './harness.js';

const bsdf = await loadEntry('test/kernel/bsdf-entry.ts');
const result = arena.allocate(16);
const resultLanes = () => [...engine.heap.floats(result, 4)];

/** A direction `tilt` degrees from the card's normal, +z, and `turn` degrees from its tangent, +x. */
function towards(tilt, turn = 53) {
  const [theta, phi] = [(tilt * Math.PI) / 180, (turn * Math.PI) / 180];
  return [Math.sin(theta) * Math.cos(phi), Math.sin(theta) * Math.sin(phi), Math.cos(theta)];
}

async function surfaceOf(material) {
  const camera = { position: [0, 0, 3], target: [0, 0, 0] };
  const { render } = await pack(new Scene({ camera }).add(card(), { material }));
  const lookFrom = (toEye) => bsdf.lookFrom(render, thread.address, ...toEye);
  return {
    lookFrom,
    /** The BSDF itself, per steradian. */
    value(toEye, toLight) {
      lookFrom(toEye);
      bsdf.evaluate(thread.address, ...toLight, result);
      return resultLanes()
        .slice(0, 3)
        .map((value) => value / (Math.PI * Math.abs(toLight[2])));
    },
    albedo(toEye) {
      lookFrom(toEye);
      bsdf.albedo(thread.address, 16_384, result);
      return resultLanes().slice(0, 3);
    },
  };
}

const white = { color: [1, 1, 1] };
const matte = { ...white, specular: 0 };
const metal = { ...white, metallic: 1 };
const frosted = { ...white, roughness: 0.6, transmission: 1 };

/** Each is white, with the least of even light that it must give back. */
const materials = {
  matte: [matte, 0.999],
  plastic: [{ ...white, roughness: 0.4 }, 0.85],
  'satin metal': [{ ...metal, roughness: 0.35 }, 0.985],
  'rough metal': [{ ...metal, roughness: 1 }, 0.985],
  'brushed metal': [{ ...metal, roughness: 0.3, anisotropy: 0.6, anisotropyRotation: 20 }, 0.9],
  'metal brushed to the full': [{ ...metal, roughness: 0.4, anisotropy: 1 }, 0.85],
  'frosted glass': [frosted, 0.99],
  'brushed glass': [{ ...frosted, roughness: 0.5, anisotropy: 0.6 }, 0.99],
  'a thin frosted sheet': [{ ...frosted, roughness: 0.5, thin: true }, 0.99],
  'a smooth coat': [{ ...matte, clearcoat: 1 }, 0.985],
  'a rough coat': [{ ...matte, clearcoat: 0.8, clearcoatRoughness: 0.4 }, 0.985],
  'coated metal': [{ ...metal, roughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.3 }, 0.95],
  velvet: [{ ...matte, sheenColor: [1, 1, 1], sheenRoughness: 0.3 }, 0.85],
  felt: [{ ...matte, sheenColor: [1, 1, 1], sheenRoughness: 1 }, 0.8],
  'a film on plastic': [{ ...white, roughness: 0.4, iridescence: 1, iridescenceIor: 1.8 }, 0.6],
  'a film on metal': [{ ...metal, roughness: 0.4, iridescence: 1 }, 0.9],
  'a film on frosted glass': [{ ...frosted, iridescence: 1, iridescenceIor: 1.8 }, 0.8],
  paper: [{ ...matte, diffuseTransmission: 0.4 }, 0.999],
  'a blend of all': [
    {
      ...frosted,
      metallic: 0.3,
      transmission: 0.4,
      thin: true,
      clearcoat: 1,
      clearcoatRoughness: 0.35,
      sheenColor: [0.5, 0.5, 0.5],
      sheenRoughness: 0.5,
      iridescence: 0.5,
      anisotropy: 0.4,
      diffuseTransmission: 0.5,
    },
    0.8,
  ],
};

function pairs() {
  const random = seededRandom(3);
  return Array.from({ length: 40 }, () => [0, 1].map(() => towards(random() * 85, random() * 360)));
}

const ratioOf = (a, b) => a.map((value, channel) => (value + 1e-6) / (b[channel] + 1e-6));

// Frosted glass also passes on the light that other microfacets would block: 1 − G₁ of it.
it('scatters light once off frosted glass reciprocally, but for the square of the index', async () => {
  const glass = await surfaceOf(frosted);
  const masking = ([, , cosine]) => 2 / (1 + Math.sqrt(1 + 0.36 ** 2 * (1 / cosine ** 2 - 1)));
  const once = (toEye, toLight) => glass.value(toEye, toLight).map((value) => value * masking(toLight));
  for (const [a, b] of pairs()) {
    expect(ratioOf(once(a, b), once(b, a))).toEqual(near(1, 2));
    const inside = [-a[0] * 0.6 + b[0] * 0.1, -a[1] * 0.6 + b[1] * 0.1];
    inside.push(-Math.sqrt(1 - inside[0] ** 2 - inside[1] ** 2));
    expect(ratioOf(once(a, inside), once(inside, a))).toEqual(near(1.5 ** 2, 2));
  }
});

describe.each(Object.keys(materials))('%s', (name) => {
  const [material, least] = materials[name];

  it('neither makes light nor loses much in a white furnace', async () => {
    const surface = await surfaceOf(material);
    for (const toEye of [towards(0), towards(40), towards(65, 0), towards(65, 90), towards(80, 20), towards(80, 110)]) {
      const albedo = surface.albedo(toEye);
      expect(Math.max(...albedo), `from ${toEye}`).toBeLessThan(1.015);
      expect(Math.min(...albedo), `from ${toEye}`).toBeGreaterThan(least);
    }
  });

  it('is reciprocal, glass aside', async () => {
    const surface = await surfaceOf({ ...material, color: [0.8, 0.5, 0.2], transmission: 0 });
    for (const [pair, [a, b]] of pairs().entries()) {
      if (material.diffuseTransmission && pair % 2) b[2] = -b[2];
      expect(ratioOf(surface.value(a, b), surface.value(b, a))).toEqual(near(1, 2));
    }
  });

  it('picks directions as its pdf says', async () => {
    const surface = await surfaceOf({ ...material, color: [0.8, 0.5, 0.2] });
    for (const tilt of material.transmission ? [10, 50, 80, 130, 170] : [10, 50, 80]) {
      surface.lookFrom(towards(tilt));
      expect(misfitOfBsdf(), `at ${tilt}°`).toBeLessThan(UNLIKELY);
    }
  });
});

function misfitOfBsdf(beforePdf = () => {}) {
  let isReady = false;
  return misfitOfSampler(
    (x, y, z) => bsdf.pick(thread.address, x, y, z),
    thread.indirectSample + kernel.BsdfSample.offsets.direction,
    (x, y, z) => {
      if (!isReady) beforePdf();
      isReady = true;
      bsdf.evaluate(thread.address, x, y, z, result);
      return engine.heap.f32[result / 4 + 3];
    },
  );
}

it('tells the directions of one metal from the pdf of a slightly rougher one', async () => {
  const [smoother, rougher] = await Promise.all([0.5, 0.54].map((roughness) => surfaceOf({ ...metal, roughness })));
  smoother.lookFrom(towards(50));
  expect(misfitOfBsdf(() => rougher.lookFrom(towards(50)))).toBeGreaterThan(UNLIKELY);
});

describe('values worked out from the specs', () => {
  const black = { color: [0, 0, 0], specular: 0 };
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const [toEye, toLight] = [towards(50, 10), towards(35, 170)];
  const sum = toEye.map((value, axis) => value + toLight[axis]);
  const half = sum.map((value) => value / Math.hypot(...sum));
  const schlick = (f0, cosine) => f0 + (1 - f0) * (1 - cosine) ** 5;
  const ratio = (values, expected) => values.map((value, channel) => value / (expected[channel] ?? expected));

  /** D × V of KHR_materials_anisotropy, with the tangent `turn` degrees anticlockwise from +x. */
  function microfacets(alphaT, alphaB, turn = 0) {
    const [t, b] = [towards(90, turn), towards(90, turn + 90)];
    const d =
      1 /
      (Math.PI * alphaT * alphaB * ((dot(half, t) / alphaT) ** 2 + (dot(half, b) / alphaB) ** 2 + half[2] ** 2) ** 2);
    const root = (v) => Math.hypot(alphaT * dot(v, t), alphaB * dot(v, b), v[2]);
    return (d * 0.5) / (toLight[2] * root(toEye) + toEye[2] * root(toLight));
  }

  it('clear coat', async () => {
    const coat = await surfaceOf({ ...black, clearcoat: 0.7, clearcoatRoughness: 0.4 });
    const expected = 0.7 * schlick(0.04, dot(half, toEye)) * microfacets(0.16, 0.16);
    expect(ratio(coat.value(toEye, toLight), expected)).toEqual(near(1, 3));
    const smooth = await surfaceOf({ ...black, clearcoat: 1 });
    expect(smooth.albedo(towards(70))).toEqual(near(schlick(0.04, towards(70)[2]), 3));
  });

  it.each([
    ['a factor', { anisotropy: 0.6, anisotropyRotation: 30 }],
    // The texel points 90° round, at 0.8 of the strength.
    [
      'a texture',
      { anisotropy: 0.75, anisotropyRotation: -59.78, anisotropyTexture: { image: strip([128, 255, 204, 255]) } },
    ],
  ])('anisotropy, from %s', async (_, keys) => {
    const brushed = await surfaceOf({ color: [0, 0, 0], roughness: 0.3, ...keys });
    const expected = schlick(0.04, dot(half, toEye)) * microfacets(0.09 + 0.91 * 0.36, 0.09, 30);
    expect(ratio(brushed.value(toEye, toLight), expected)).toEqual(near(1, 2));
  });

  it.each([0.3, 0.8])('sheen of roughness %d', async (sheenRoughness) => {
    const alpha = sheenRoughness ** 2;
    const blend = (rough, smooth) => rough + (smooth - rough) * (1 - alpha) ** 2;
    const l = (x) =>
      blend(21.5473, 25.3245) / (1 + blend(3.82987, 3.32435) * x ** blend(0.19823, 0.16801)) +
      blend(-1.9776, -1.27393) * x +
      blend(-4.32054, -4.85967);
    const lambda = (cosine) => Math.exp(cosine < 0.5 ? l(cosine) : 2 * l(0.5) - l(1 - cosine));
    const [eye, light] = [towards(70, 0), towards(50, 0)];
    const d = ((2 + 1 / alpha) * Math.sin(Math.PI / 3) ** (1 / alpha)) / (2 * Math.PI);
    const expected = d / ((1 + lambda(eye[2]) + lambda(light[2])) * 4 * eye[2] * light[2]);
    const cloth = await surfaceOf({ ...black, sheenColor: [1, 0.5, 0.25], sheenRoughness });
    expect(ratio(cloth.value(eye, light), [expected, expected / 2, expected / 4])).toEqual(near(1, 3));
  });

  it('diffuse transmission', async () => {
    const leaf = await surfaceOf({
      ...matte,
      color: [0.2, 0.4, 0.6],
      diffuseTransmission: 0.25,
      diffuseTransmissionColor: [1, 0.8, 0],
    });
    expect(leaf.value(toEye, toLight)).toEqual(near([0.15, 0.3, 0.45].map((share) => share / Math.PI)));
    expect(leaf.value(toEye, towards(140))).toEqual(near([0.25, 0.2, 0].map((share) => share / Math.PI)));
  });

  // Airy's formula for the film, summed over the spectrum with Wyman, Sloan and Shirley's fit of the CIE's observer. It
  // shares nothing with the spec's series, which is cut short and takes white for a flat spectrum.
  function filmColor(ior, thickness) {
    const bell = (nm, peak, below, above) => Math.exp(-0.5 * ((nm - peak) / (nm < peak ? below : above)) ** 2);
    const [top, bottom] = [(1 - ior) / (1 + ior), (ior - 1.5) / (ior + 1.5)];
    const [xyz, white] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let nm = 380; nm < 780; nm++) {
      const beat = 2 * top * bottom * Math.cos((4 * Math.PI * ior * thickness) / nm);
      const reflectance = (top ** 2 + bottom ** 2 + beat) / (1 + (top * bottom) ** 2 + beat);
      const observer = [
        1.056 * bell(nm, 599.8, 37.9, 31) + 0.362 * bell(nm, 442, 16, 26.7) - 0.065 * bell(nm, 501.1, 20.4, 26.2),
        0.821 * bell(nm, 568.8, 46.9, 40.5) + 0.286 * bell(nm, 530.9, 16.3, 31.1),
        1.217 * bell(nm, 437, 11.8, 36) + 0.681 * bell(nm, 459, 26, 13.8),
      ];
      for (const axis of [0, 1, 2]) {
        xyz[axis] += observer[axis] * reflectance;
        white[axis] += observer[axis];
      }
    }
    const rows = [
      [3.2406, -1.5372, -0.4986],
      [-0.9689, 1.8758, 0.0415],
      [0.0557, -0.204, 1.057],
    ];
    return rows.map((row) => Math.max(0, dot(row, xyz) / dot(row, white)));
  }

  it.each([
    [1.3, 400],
    [1.8, 250],
    [1.8, 340],
  ])('a film of index %d, %d nm thick', async (iridescenceIor, iridescenceThickness) => {
    const film = await surfaceOf({
      color: [0, 0, 0],
      roughness: 0,
      iridescence: 1,
      iridescenceIor,
      iridescenceThickness,
    });
    const expected = filmColor(iridescenceIor, iridescenceThickness);
    const errors = film.albedo(towards(0)).map((value, channel) => Math.abs(value - expected[channel]));
    expect(Math.max(...errors)).toBeLessThan(Math.max(...expected) * 0.2);
  });
});
