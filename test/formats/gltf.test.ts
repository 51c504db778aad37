import { VertexLayout } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { describe, expect, test } from 'vitest';
import { readModel } from '../../src/formats/model.js';
import { measure } from './measure.js';
import {
  cornersOf,
  encode,
  expectedCorners,
  gltf,
  materialOf,
  memoryFiles,
  perCorner,
  picture,
  png,
  read,
  tetrahedron,
} from './samples.js';
import { writeGlb } from './write-glb.js';

const near = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const quarterTurnAboutZ = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

describe('geometry', () => {
  test.each([
    ['separate', undefined, VertexLayout.SEPARATE],
    ['interleaved', undefined, VertexLayout.INTERLEAVED],
    ['Draco', KHRDracoMeshCompression, undefined],
    ['meshopt', EXTMeshoptCompression, undefined],
  ])('a GLB with %s data loads from any address, and not when cut short', async (_, extension, layout) => {
    const glb = await writeGlb(extension, layout);
    const scene = await readModel(Buffer.concat([Buffer.of(0), glb]).subarray(1));
    const area = (3.75 + 5.25 + 8.75 + Math.hypot(3.75, 5.25, 8.75)) / 2;
    expect(measure(scene)).toEqual({
      triangles: 4,
      area: expect.closeTo(area),
      min: near([0, 0, -3.5], 3),
      max: near([1.5, 2.5, 0], 3),
    });
    expect([...scene.meshes[0].vertexColors]).toEqual(near(Array(16).fill(0.2)));
    await expect(readModel(glb.subarray(0, -4))).rejects.toThrow(`cut short at byte ${glb.length - 4}`);
  });

  test.each([
    [5, [0, 1, 2, 1, 3, 2]],
    [6, [1, 2, 0, 2, 3, 0]],
  ])('mode %i, with no indices', async (mode, triangles) => {
    const file = gltf();
    Object.assign(file.primitive, { mode, indices: undefined });
    expect([...(await file.read()).meshes[0].triangleIndices]).toEqual(triangles);
  });

  test('quantised positions are normalised, with the lowest value as −1', async () => {
    const file = gltf();
    const positions = new Int16Array([-32768, 0, 0, 32767, 0, 0, 0, 16384, 0, 0, 0, 0]);
    file.primitive.attributes.POSITION = file.add(positions, 3, { normalized: true });
    expect(measure(await file.read())).toMatchObject({ min: [-1, 0, 0], max: near([1, 0.5, 0], 4) });
  });

  test('sparse morph targets apply at their default weights, which a node overrides', async () => {
    const file = gltf();
    const indices = { bufferView: file.addView(Uint8Array.of(1)), componentType: 5121 };
    const sparse = { count: 1, indices, values: { bufferView: file.addView(Float32Array.of(4, 0, 0)) } };
    file.primitive.targets = [
      { POSITION: file.json.accessors.push({ componentType: 5126, type: 'VEC3', count: 4, sparse }) - 1 },
    ];
    file.json.meshes[0].weights = [0.5];
    file.json.nodes.push({ mesh: 0, weights: [1] });
    file.json.scenes[0].nodes.push(1);
    expect((await file.read()).meshes.map((mesh) => mesh.bounds.max[0])).toEqual([3.5, 5.5]);
  });

  test("a skin's joints place its mesh, and the mesh's own node does not", async () => {
    const file = gltf();
    file.primitive.attributes.JOINTS_0 = file.add(
      new Uint8Array(16).map((_, i) => i % 2),
      4,
    );
    file.primitive.attributes.WEIGHTS_0 = file.add(
      new Float32Array(16).map((_, i) => [0.25, 0.75, 0, 0][i % 4]),
      4,
    );
    const shifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
    file.json.skins = [
      { joints: [1, 2], inverseBindMatrices: file.add(new Float32Array([...shifted(0), ...shifted(-4)]), 16) },
    ];
    file.json.nodes = [
      { mesh: 0, skin: 0, scale: [9, 9, 9] },
      { translation: [10, 0, 0], children: [2] },
      { translation: [0, 8, 0] },
    ];
    expect(measure(await file.read())).toMatchObject({ min: [10, 3, -3.5], max: [11.5, 5.5, 0] });
  });

  test('a joint that stretches the mesh keeps its normals at right angles to it', async () => {
    const file = gltf();
    const each = (values) => Array(4).fill(values).flat();
    Object.assign(file.primitive.attributes, {
      NORMAL: file.add(new Float32Array(each([Math.SQRT1_2, Math.SQRT1_2, 0])), 3),
      JOINTS_0: file.add(new Uint8Array(16), 4),
      WEIGHTS_0: file.add(new Float32Array(each([1, 0, 0, 0])), 4),
    });
    Object.assign(file.json, {
      skins: [{ joints: [1] }],
      nodes: [
        { mesh: 0, skin: 0 },
        { scale: [4, 3, 1], translation: [5, 6, 7] },
      ],
    });
    // The plane x + y = 0 becomes x / 4 + y / 3 = 0.
    expect([...(await file.read()).meshes[0].vertexNormals.subarray(0, 3)]).toEqual(near([0.6, 0.8, 0]));
  });

  test('primitives scattered over one long list of vertices take only their own', async () => {
    const vertices = Array.from({ length: 3000 }, (_, i) => [i, i % 7, i % 5]);
    const faces = Array.from({ length: 10 }, (_, i) => [2999 - i, i, 1500 + i]);
    const file = gltf({ vertices, faces });
    file.json.meshes[0].primitives = faces.map((face) => ({
      ...file.primitive,
      indices: file.add(Uint16Array.from(face), 1),
    }));
    const [mesh] = (await file.read()).meshes;
    expect(cornersOf(mesh)).toEqual(expectedCorners({ vertices, faces }));
    expect(mesh.vertexCount).toBe(30);
  });

  test('primitives become parts of one mesh, whichever attributes each has', async () => {
    const file = gltf();
    const attributes = { POSITION: 0, COLOR_0: file.add(new Float32Array(12).fill(0.5), 3) };
    const indices = file.add(Uint8Array.of(1, 3, 2), 1);
    file.json.materials = [{ name: 'paint' }, { name: 'paint' }, {}];
    file.json.meshes[0].primitives.push(...[0, 1, 2].map((material) => ({ attributes, indices, material })), {
      attributes,
      mode: 0,
    });
    const [mesh] = (await file.read()).meshes;
    expect(mesh.parts.map(({ name }) => name)).toEqual(['default', 'paint', 'paint 1', 'material 2']);
    expect(cornersOf(mesh).slice(-3)).toEqual(expectedCorners(tetrahedron).slice(-3));
    expect(perCorner(mesh.vertexColors, mesh.triangleIndices, 4).slice(11, 13)).toEqual([
      [1, 1, 1, 1],
      [0.5, 0.5, 0.5, 1],
    ]);
  });
});

describe('KHR_meshopt_compression', () => {
  /** Every view is compressed by meshoptimizer's own encoder, in the newer bitstream, over an empty fallback buffer. */
  async function compressed(positionFilter = 'EXPONENTIAL') {
    await MeshoptEncoder.ready;
    const file = gltf();
    const { json, primitive } = file;
    json.extensionsRequired = ['KHR_meshopt_compression'];
    const fallback =
      json.buffers.push({ byteLength: 48, extensions: { KHR_meshopt_compression: { fallback: true } } }) - 1;
    const pack = (accessor, bytes, byteStride, mode, filter) => {
      const { count, bufferView } = json.accessors[accessor];
      const range =
        json.bufferViews[file.addView(MeshoptEncoder.encodeGltfBuffer(bytes, count, byteStride, mode, 1).slice())];
      const extensions = { KHR_meshopt_compression: { ...range, count, byteStride, mode, filter } };
      json.bufferViews[bufferView] = { buffer: fallback, byteLength: count * byteStride, extensions };
    };
    const positions = MeshoptEncoder.encodeFilterExp(new Float32Array(tetrahedron.vertices.flat()), 4, 12, 16);
    const colors = MeshoptEncoder.encodeFilterColor(
      new Float32Array(16).map((_, i) => [0.8, 0.4, 0.2, 1][i % 4]),
      4,
      8,
      12,
    );
    primitive.attributes.COLOR_0 = file.add(new Uint16Array(16), 4, { normalized: true });
    pack(primitive.attributes.POSITION, positions, 12, 'ATTRIBUTES', positionFilter);
    pack(primitive.attributes.COLOR_0, colors, 8, 'ATTRIBUTES', 'COLOR');
    pack(primitive.indices, new Uint8Array(new Uint16Array(tetrahedron.faces.flat()).buffer), 2, 'INDICES', undefined);
    return file;
  }

  test('filtered positions and colours come back', async () => {
    const [mesh] = (await (await compressed()).read()).meshes;
    expect(cornersOf(mesh)).toEqual(expectedCorners(tetrahedron));
    expect([...mesh.vertexColors.subarray(0, 4)]).toEqual(near([0.8, 0.4, 0.2, 1], 2));
  });

  test.each([
    ['CUBIC', 'filter: expected one of NONE'],
    ['QUATERNION', '12 bytes do not suit'],
  ])('the filter %s on positions is refused', async (filter, message) => {
    await expect((await compressed(filter)).read()).rejects.toThrow(message);
  });
});

describe('nodes', () => {
  test('keep their names and nesting, and share a mesh', async () => {
    const file = gltf();
    file.json.nodes = [
      { name: 'car', translation: [10, 0, 0], rotation: quarterTurnAboutZ, scale: [2, 1, 1], children: [1, 2, 3] },
      { name: 'front', mesh: 0 },
      { name: 'back', mesh: 0, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1] },
      { mesh: 0, extensions: { KHR_node_visibility: { visible: false } } },
      { name: 'in no scene', mesh: 0 },
    ];
    const scene = await file.read();
    expect(scene.get('car').objects.map(({ name }) => name)).toEqual(['front', 'back']);
    expect(scene.meshes).toHaveLength(1);
    expect(measure(scene)).toMatchObject({ triangles: 8, min: near([7.5, 0, -3.5]), max: near([10, 13, 0]) });
  });

  test('a copy turned by a quaternion in bytes keeps its size', async () => {
    const file = gltf();
    const attributes = { ROTATION: file.add(Int8Array.of(0, 0, 90, 90), 4, { normalized: true }) };
    file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    expect(measure(await file.read())).toMatchObject({ min: near([-2.5, 0, -3.5]), max: near([0, 1.5, 0]) });
  });

  test('place copies before their own transform', async () => {
    const file = gltf();
    const attributes = { TRANSLATION: file.add(Float32Array.of(0, 0, 0, 5, 0, 0), 3) };
    Object.assign(file.json.nodes[0], { scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    expect(measure(await file.read())).toMatchObject({ triangles: 8, max: [13, 5, 0] });
  });
});

describe('materials', () => {
  function withMaterial(material, more = {}) {
    const file = gltf();
    file.primitive.material = 0;
    Object.assign(file.json, {
      materials: [material],
      textures: [{ source: 0 }],
      images: [{ uri: 'a%20b.png' }],
      ...more,
    });
    return file;
  }
  const glass = { KHR_materials_transmission: { transmissionFactor: 1 } };
  const glossy = (values) => ({ extensions: { KHR_materials_pbrSpecularGlossiness: values } });

  test.each([
    [{}, { color: [1, 1, 1], metallic: 1, roughness: 1, alphaMode: 'opaque' }],
    [
      { pbrMetallicRoughness: { baseColorFactor: [0.1, 0.2, 0.3, 0.4] }, alphaMode: 'BLEND' },
      { color: [0.1, 0.2, 0.3], opacity: 0.4 },
    ],
    [{ extensions: { KHR_materials_unlit: {} } }, { unlit: true }],
    [{ extensions: { ...glass, KHR_materials_ior: { ior: 1.3 } } }, { transmission: 1, thin: true, ior: 1.3 }],
    [{ extensions: { ...glass, KHR_materials_volume: { thicknessFactor: 1 } } }, { thin: false, color: [1, 1, 1] }],
    [{ extensions: { KHR_materials_specular: { specularFactor: 0.25 } } }, { specular: 0.25 }],
    [
      { emissiveFactor: [1, 0.5, 0], extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } } },
      { emission: [1, 0.5, 0], emissionIntensity: 4 },
    ],
    [
      glossy({ diffuseFactor: [0.5, 0, 0, 1], specularFactor: [0.04, 0.04, 0.04], glossinessFactor: 0.75 }),
      { color: [0.5, 0, 0], metallic: 0, roughness: 0.25 },
    ],
    // By default the specular colour is white, which leaves no light for the diffuse one.
    [glossy({ diffuseFactor: [1, 0, 0, 1] }), { color: near([1, 1, 1]), metallic: expect.closeTo(1) }],
    [
      glossy({ diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.7, 0.3] }),
      { color: near([1, 0.7, 0.3]), metallic: expect.closeTo(1) },
    ],
  ])('%j', async (material, expected) => {
    expect(materialOf(await withMaterial(material).read())).toMatchObject(expected);
  });

  test('a specular-glossiness texture is converted pixel by pixel', async () => {
    const file = withMaterial(glossy({ diffuseFactor: [0, 0, 0, 1], specularGlossinessTexture: { index: 0 } }));
    const material = materialOf(
      await file.read({
        'a b.png': png(2, [
          [255, 200, 100, 55],
          [0, 0, 0, 255],
        ]),
      }),
    );
    expect([...material.texture.image.data]).toEqual([255, 200, 100, 255, 0, 0, 0, 255]);
    const finish = material.metallicRoughnessTexture.image.data;
    expect([finish[1], finish[2], finish[5], finish[6]]).toEqual([200, 255, 0, 0]);
  });

  test('an image is decoded once, only if it is shown, and WebP is preferred', async () => {
    const file = withMaterial(
      { normalTexture: { index: 0 }, occlusionTexture: { index: 1 } },
      {
        textures: [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }, { source: 2 }],
        images: [{ uri: 'fallback.png' }, { uri: 'a.webp' }, { uri: 'a.webp' }],
      },
    );
    const files = memoryFiles({ 'a.webp': await encode('webp', picture(1, [[9, 8, 7]]), { lossless: 1 }) });
    const material = materialOf(await readModel(Buffer.from(JSON.stringify(file.json)), { name: 'a.gltf', files }));
    expect(files.opened).toEqual(['a.webp']);
    expect(material.normalTexture.image).toBe(material.occlusionTexture.image);
  });

  test.each([{}, { 'a.webp': 'RIFF....WEBP' }])(
    'a missing or damaged WebP image gives way to its fallback',
    async (webp) => {
      const textures = [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }];
      const file = withMaterial(
        { normalTexture: { index: 0 } },
        { textures, images: [{ uri: 'a.png' }, { uri: 'a.webp' }] },
      );
      const scene = await file.read({ 'a.png': png(1, [[1, 2, 3]]), ...webp });
      expect([[...materialOf(scene).normalTexture.image.data], scene.warnings]).toEqual([[1, 2, 3, 255], []]);
    },
  );

  test.each([0, undefined])('a file that requires AVIF loads with one warning, and fallback %s', async (source) => {
    const texture = { source, extensions: { EXT_texture_avif: { source: 1 } } };
    const scene = await withMaterial(
      { normalTexture: { index: 0 }, occlusionTexture: { index: 1 } },
      { textures: [texture, texture], extensionsRequired: ['EXT_texture_avif'] },
    ).read({ 'a b.png': png(1, [[1, 2, 3]]) });
    expect(scene.warnings).toEqual(['a.gltf: left out: AVIF textures (EXT_texture_avif)']);
    expect(materialOf(scene).normalTexture?.image.width).toBe(source === 0 ? 1 : undefined);
  });

  test.each([
    ['KHR_materials_clearcoat', { clearcoatFactor: 1 }, false],
    ['ACME_materials_fur', {}, true],
    ['KHR_materials_specular', { specularColorFactor: [1, 0, 0] }, false],
    ['KHR_xmp_json_ld', { packet: 0 }, false],
  ])('a required %s of %j loads, and is named: %s', async (name, values, isNamed) => {
    const file = withMaterial({ extensions: { [name]: values } }, { extensionsRequired: [name] });
    file.json.materials.push(file.json.materials[0], {
      extensions: { KHR_materials_sheen: { sheenColorFactor: [1] } },
    });
    file.json.meshes[0].primitives.push({ ...file.primitive, material: 1 });
    expect((await file.read()).warnings).toEqual(isNamed ? [expect.stringContaining(name)] : []);
  });

  test('lines and further texture coordinates are each named once', async () => {
    const map = { index: 0, texCoord: 2 };
    const file = withMaterial({ normalTexture: map, occlusionTexture: map }, { cameras: [{}] });
    file.json.meshes[0].primitives.push(...[0, 0, 1, 3].map((mode) => ({ ...file.primitive, mode })));
    file.json.extensionsUsed = ['KHR_materials_variants', 'EXT_structural_metadata', 'ACME_outline'];
    const { warnings } = await file.read({ 'a b.png': png(1, [[1, 2, 3]]) });
    const kinds = ['TEXCOORD_2', 'lines', 'ACME_outline'];
    expect(warnings).toEqual(kinds.map((what) => expect.stringContaining(what)));
  });

  test('a missing texture is a warning', async () => {
    const scene = await withMaterial({ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } }).read();
    expect(scene.warnings).toEqual([expect.stringContaining('a b.png')]);
    expect(materialOf(scene).emission).toEqual([0, 0, 0]);
  });
});

test.each([
  [
    'requires the extension ACME_mesh_packing',
    ({ json }) => {
      json.extensionsRequired = ['ACME_mesh_packing'];
    },
  ],
  [
    'only glTF 2',
    ({ json }) => {
      json.asset.version = '1.0';
    },
  ],
  [
    'it needs glTF 2.1',
    ({ json }) => {
      json.asset = { version: '2.1', minVersion: '2.1' };
    },
  ],
  [
    'buffers[1]: it has no uri, which only the first',
    ({ json }) => {
      json.buffers[1].uri = undefined;
    },
  ],
  [
    'it has no triangles',
    ({ primitive }) => {
      primitive.mode = 1;
    },
  ],
  [
    'nodes[0]: it is its own ancestor',
    ({ json }) => {
      json.nodes = [{ mesh: 0, children: [1] }, { children: [0] }];
    },
  ],
  [
    'nodes[1]: it is listed as a child twice',
    ({ json }) => {
      json.nodes = [{ children: [1, 1] }, { mesh: 0 }];
    },
  ],
  [
    'too many levels of nodes',
    ({ json }) => {
      json.nodes = [...Array.from({ length: 9999 }, (_, i) => ({ children: [i + 1] })), {}];
    },
  ],
  [
    'too many triangles',
    ({ json }) => {
      json.accessors[1].count = 9e9;
    },
  ],
  [
    'too many entries',
    ({ json }) => {
      json.accessors[0] = { componentType: 5126, type: 'VEC3', count: 9e9 };
    },
  ],
  [
    'too many placed meshes',
    ({ json, add }) => {
      json.nodes[0].extensions = {
        EXT_mesh_gpu_instancing: { attributes: { SCALE: add(new Float32Array(3), 3, { count: 9e9 }) } },
      };
    },
  ],
  [
    'accessors[0]: its 5 entries run to byte 60 of a buffer view of 48',
    ({ json }) => {
      json.accessors[0].count = 5;
    },
  ],
  [
    'bufferViews[0]: it runs to byte 52',
    ({ json }) => {
      json.bufferViews[0].byteOffset = 4;
    },
  ],
  [
    'primitives[0]: it uses vertex 4, but there are 4',
    ({ primitive, add }) => {
      primitive.indices = add(Uint8Array.of(0, 1, 4), 1);
    },
  ],
  [
    'it uses vertex 4294967295',
    ({ primitive, add }) => {
      primitive.indices = add(Uint32Array.of(0, 1, 2 ** 32 - 1), 1);
    },
  ],
  [
    'every face has a corner that is NaN',
    ({ primitive, add }) => {
      primitive.attributes.POSITION = add(new Float32Array(12).fill(Number.NaN, 7), 3);
    },
  ],
  [
    'a.gltf: nodes[0].mesh: there is no meshes[3]',
    ({ json }) => {
      json.nodes[0].mesh = 3;
    },
  ],
  [
    'nodes[0].scale[1]: expected a finite number, but found "2"',
    ({ json }) => {
      json.nodes[0].scale = [1, '2', 3];
    },
  ],
  [
    'cannot read gone.bin',
    ({ json }) => {
      json.buffers[0].uri = 'gone.bin';
    },
  ],
])('refuses a file: %s', async (message, spoil) => {
  const file = gltf();
  spoil(file);
  await expect(file.read()).rejects.toThrow(message);
});

test('broken JSON is reported with its line', async () => {
  await expect(read('a.gltf', '{\n"asset": {\n')).rejects.toThrow('a.gltf:3: the file is cut short');
  await expect(read('a.gltf', '{\n"a": 1,5\n}')).rejects.toThrow('a.gltf:2: not valid JSON');
});

describe('sides and volumes', () => {
  const materialFrom = async (material) => {
    const file = gltf();
    if (material) {
      file.json.materials = [material];
      file.primitive.material = 0;
    }
    return materialOf(await file.read());
  };

  test.each([
    [undefined, false],
    [{}, false],
    [{ extensions: { KHR_materials_unlit: {} } }, false],
    [{ doubleSided: true }, true],
  ])('the material %j is double-sided: %s', async (material, doubleSided) => {
    expect(await materialFrom(material)).toMatchObject({ doubleSided });
  });

  test.each([0.02, 200])('absorption does not depend on a thickness of %d', async (thicknessFactor) => {
    const volume = { thicknessFactor, attenuationDistance: 2, attenuationColor: [0.2, 0.8, 0.4] };
    const extensions = { KHR_materials_transmission: { transmissionFactor: 1 }, KHR_materials_volume: volume };
    expect(await materialFrom({ extensions })).toMatchObject({
      color: [1, 1, 1],
      thin: false,
      attenuationDistance: 2,
      attenuationColor: [0.2, 0.8, 0.4],
    });
  });

  test('a specular colour keeps its hue, and may be over 1', async () => {
    const extensions = { KHR_materials_specular: { specularFactor: 0.5, specularColorFactor: [20, 1, 0] } };
    expect(await materialFrom({ extensions })).toMatchObject({ specular: 0.5, specularColor: [20, 1, 0] });
  });
});
