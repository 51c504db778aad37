import { describe, expect, test } from 'vitest';
import { cylinder, readModel, render, Scene } from '../../src/node/index.js';
import { normalizeInstances } from '../../src/render/pack/normalize.js';
import { takeSnapshot } from '../../src/scene/take-snapshot.js';
import { dataUri, gltf, png } from '../formats/samples.js';
import { lightAtCentre, matte, strip } from './pixels.js';

/** About (0.48, 0.36, 0.8) in tangent space. */
const tilt = [189, 173, 229, 255];
const each = (...values) => Float32Array.from([0, 1, 2].flatMap(() => values));

/** A white triangle that faces +z, with u along x. Its stored tangents point along y instead. */
function triangle() {
  const vertices = [
    [-1, -1, 0],
    [2, -1, 0],
    [-1, 2, 0],
  ];
  const file = gltf({ vertices, faces: [[0, 1, 2]] });
  const material = {
    pbrMetallicRoughness: { metallicFactor: 0 },
    normalTexture: { index: 0 },
    doubleSided: true,
    extensions: { KHR_materials_specular: { specularFactor: 0 } },
  };
  Object.assign(file.json, {
    materials: [material],
    textures: [{ source: 0 }],
    images: [{ uri: dataUri(png(1, [tilt])) }],
  });
  file.primitive.material = 0;
  Object.assign(file.primitive.attributes, {
    NORMAL: file.add(each(0, 0, 1), 3),
    TANGENT: file.add(each(0, 1, 0, 1), 4),
    TEXCOORD_0: file.add(Float32Array.of(0, 1, 1, 1, 0, 0), 2),
    TEXCOORD_1: file.add(Float32Array.of(1, 1, 0, 1, 1, 0), 2),
  });
  return file;
}

/** The shading normal's x and y, from how a white matte surface takes light from either side. */
async function leanOf(scene) {
  scene.camera = { position: [0, 0, 5], target: [0, 0, 0] };
  const lightFrom = async (...from) => {
    scene.lights = [{ type: 'directional', from }];
    return (await lightAtCentre(scene))[0];
  };
  const x = (await lightFrom(3, 0, 4)) - (await lightFrom(-3, 0, 4));
  const y = (await lightFrom(0, 3, 4)) - (await lightFrom(0, -3, 4));
  return [x / 1.2, y / 1.2].map((lean) => Math.round(lean / 0.04) * 4);
}

function skin({ json, primitive, add }, joint) {
  Object.assign(primitive.attributes, { JOINTS_0: add(new Uint8Array(12), 4), WEIGHTS_0: add(each(1, 0, 0, 0), 4) });
  Object.assign(json, { skins: [{ joints: [1] }], nodes: [{ mesh: 0, skin: 0 }, joint] });
}

describe("a glTF normal map's lean, in hundredths,", () => {
  const quarterTurn = { rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
  const without = (name) => (file) => Object.assign(file.primitive.attributes, { [name]: undefined });
  const storing = (tangent) => (file) => Object.assign(file.primitive.attributes, { TANGENT: file.add(tangent, 4) });

  test.each([
    ['follows stored tangents', () => {}, [-36, 48]],
    ['follows their sign', storing(each(0, 1, 0, -1)), [36, 48]],
    ['follows u with none', without('TANGENT'), [48, 36]],
    ['follows u if they are NaN', storing(each(Number.NaN, Number.NaN, Number.NaN, 1)), [48, 36]],
    ['follows u if they have no normals', without('NORMAL'), [48, 36]],
    ['follows u with `smooth`', () => ({ smooth: 30 }), [48, 36]],
    [
      "follows the u of the map's own coordinates",
      (file) => {
        without('TANGENT')(file);
        file.json.materials[0].normalTexture.texCoord = 1;
      },
      [-48, 36],
    ],
    ['turns with a node', ({ json }) => Object.assign(json.nodes[0], quarterTurn), [-48, -36]],
    ['mirrors with a node', ({ json }) => Object.assign(json.nodes[0], { scale: [-1, 1, 1] }), [36, 48]],
    [
      'bends with a stretch that the vertices take',
      (file) => {
        storing(each(0.001, 1, 0, 1))(file);
        file.json.nodes[0].scale = [750, 1, 1];
      },
      // The tangent becomes (0.6, 0.8).
      [0, 60],
    ],
    ['turns with a joint', (file) => skin(file, quarterTurn), [-48, -36]],
    [
      'mirrors with a joint',
      (file) => {
        skin(file, { scale: [-1, 1, 1] });
        // A joint doesn't change the winding.
        file.primitive.indices = file.add(Uint8Array.of(0, 2, 1), 1);
      },
      [36, 48],
    ],
    [
      'turns with a morph target',
      ({ json, primitive, add }) => {
        primitive.targets = [{ TANGENT: add(each(-2, -2, 0), 3) }];
        json.meshes[0].weights = [0.5];
      },
      [-48, -36],
    ],
    [
      "follows u beside another primitive's stored tangents",
      (file) => {
        const { json, primitive, add } = file;
        const POSITION = add(Float32Array.of(9, 0, 0, 10, 0, 0, 9, 1, 0), 3);
        json.meshes[0].primitives.unshift({ ...primitive, attributes: { ...primitive.attributes, POSITION } });
        without('TANGENT')(file);
      },
      [48, 36],
    ],
  ])('%s', async (_, change, expected) => {
    const file = triangle();
    const { smooth } = change(file) ?? {};
    const lean = await leanOf(await readModel(Buffer.from(JSON.stringify(file.json)), { smooth }));
    expect(lean.map((value) => value + 0)).toEqual(expected);
  });
});

test('an even normal map leaves no seam between the faces of a coarse cylinder', async () => {
  const normalTexture = { image: strip(tilt) };
  const scene = new Scene({
    camera: { position: [0, 0, 5], target: [0, 0, 0], orthographic: 0.002 },
    lights: [{ type: 'directional', from: [0, 1, 1] }],
  }).add(cylinder({ segments: 6, topRadius: 0.2 }).rotate(60, 'y'), { material: { ...matte(), normalTexture } });
  const { linear } = await render(scene, { width: 200, height: 1, samples: 1, toneMap: 'none', linear: true });
  const row = linear.filter((_, index) => index % 4 === 0);
  expect(Math.min(...row)).toBeGreaterThan(0.3);
  expect(Math.max(...row.slice(1).map((value, x) => Math.abs(value - row[x])))).toBeLessThan(0.005);
});

test.each([
  [{ normalTexture: {} }, true],
  [{ clearcoat: 1, clearcoatNormalTexture: {} }, true],
  [{ anisotropy: 0.5 }, true],
  [{ clearcoatNormalTexture: {}, anisotropyTexture: {} }, false],
  [{ clearcoat: 1, texture: {} }, false],
])('the material %j gets tangents, made once: %s', (keys, isNeeded) => {
  const material = Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [key, typeof value === 'object' ? { image: strip(tilt) } : value]),
  );
  const scene = new Scene().add(cylinder(), { material });
  const [first, second] = [0, 1].map(() => normalizeInstances(takeSnapshot(scene).instances, true)[0].mesh);
  expect(first.tangents !== undefined).toBe(isNeeded);
  expect(second).toBe(first);
});
