import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import * as fc from 'fast-check';
import { gzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MeshrayError } from '../../src/error.js';
import { decodeHdr } from '../../src/formats/hdr.js';
import { decodeImage } from '../../src/formats/image.js';
import { render } from '../../src/node/index.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { bambuProject, package3mf, prusa3Project, prusaProject, richModel, zip } from './3mf-files.js';
import { igesSquares, stepCylinders } from './cad-files.js';
import { crate, modelsWith } from './loader-files.js';
import {
  binaryPly,
  binaryStl,
  gltf,
  letterU,
  obj,
  png,
  read,
  splatPly,
  tetrahedron,
  textPly,
  textStl,
} from './samples.js';
import { writeGlb } from './write-glb.js';

// For a long run: MESHRAY_FUZZ=100000 npx vitest run test/formats/fuzz.test.ts
const caseCount = Number(process.env.MESHRAY_FUZZ ?? 3500);

const pixels = [
  [255, 0, 0],
  [0, 255, 0, 128],
  [0, 0, 255, 0],
  [128, 128, 255],
];
const richObj = `mtllib a.mtl\ng u\n${obj(letterU)}v 0 0 1 1 0.5 0\nvt 0.5 1\nvn 0 0 1\nusemtl m\nf -1/1/1 2/1/1 \\\n3/1/1 4//1\n`;
const mtl = `newmtl m\nKd 1 0.5 0\nKs 1 1 1\nKe 2 1 0\nNs 10\nNi 1.5\nd 0.5\nillum 7\nmap_Kd -s 2 2 1 -o 1 0 -clamp on t.png
map_d t.png\nmap_Pr t.png\nnorm -bm 2 t.png\n`;
const sideFiles = { 'a.mtl': mtl, 't.png': png(2, pixels) };
const richPly = `ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 3
${['x', 'y', 'z', 'nx', 'ny', 'nz', 's', 't'].map((name) => `property float ${name}`).join('\n')}
element face 1\nproperty list int int vertex_index\nproperty list uchar float texcoord\nproperty int texnumber
property uchar red\nproperty uchar green\nproperty uchar blue\nend_header
0 0 0 0 0 1 0 0\n1 0 0 0 0 1 1 0\n0 1 0 0 0 1 0 1\n3 0 1 2 6 0 0 1 0 0 1 0 9 9 9\n`;

function richGltf() {
  const { json, primitive, add, addView } = gltf();
  const ramp = (size) =>
    add(
      new Float32Array(4 * size).map((_, i) => i / 8),
      size,
    );
  const joints = add(new Uint8Array(16), 4);
  Object.assign(primitive.attributes, {
    NORMAL: ramp(3),
    TEXCOORD_0: ramp(2),
    COLOR_0: ramp(4),
    JOINTS_0: joints,
    WEIGHTS_0: ramp(4),
  });
  Object.assign(primitive, { material: 0, mode: 4, targets: [{ POSITION: ramp(3) }] });
  json.meshes[0].primitives.push({ attributes: { POSITION: 0 }, mode: 5, material: 1 }, { ...primitive, mode: 0 });
  const indices = { bufferView: addView(Uint8Array.of(1)), componentType: 5121 };
  json.accessors[0].sparse = { count: 1, indices, values: { bufferView: addView(Float32Array.of(4, 0, 0)) } };
  const map = {
    index: 0,
    texCoord: 0,
    extensions: { KHR_texture_transform: { scale: [2, 2], offset: [1, 0], rotation: 1 } },
  };
  const glass = {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor: 1 },
    KHR_materials_ior: { ior: 2 },
  };
  return Object.assign(json, {
    nodes: [
      { name: 'a', mesh: 0, children: [1, 2], rotation: [0, 0, 0, 1], scale: [1, 2, 1], translation: [0, 1, 0] },
      { mesh: 0, skin: 0, weights: [0.5] },
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } },
    ],
    skins: [{ joints: [2] }],
    animations: [
      {
        channels: ['scale', 'weights'].map((path, sampler) => ({ sampler, target: { node: 2 - sampler, path } })),
        samplers: [3, 1].map((size) => ({ input: ramp(1), output: ramp(size), interpolation: 'LINEAR' })),
      },
    ],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: map },
        normalTexture: { index: 0, scale: 1 },
        alphaMode: 'MASK',
        extensions: glass,
      },
      {
        emissiveFactor: [1, 0, 0],
        extensions: { KHR_materials_pbrSpecularGlossiness: { specularGlossinessTexture: map } },
      },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33648 }],
    images: [{ uri: 't.png' }],
  });
}

const awkward = [
  '0',
  '-1',
  '1',
  '2',
  '3',
  '255',
  '0.5',
  '1e-40',
  '1e17',
  '1e38',
  '1e400',
  '4294967296',
  '15000000',
  'null',
  '""',
  '[]',
  '{}',
  'nan',
  ' ',
  '\n',
];

/** Each works on a file as Latin-1 text. `at` is a position in it, and `pick` any whole number. */
const mutations = [
  (text, at, pick) => text.slice(0, at) + String.fromCharCode(pick % 256) + text.slice(at + 1),
  (text, at, pick) =>
    text.slice(0, at) + ['\xff\xff\xff\xff', '\0\0\0\0', '\xff\xff\x7f\x7f'][pick % 3] + text.slice(at + 4),
  (text, at, pick) => text.slice(0, at) + text.slice(at + (pick % 20)),
  (text, at, pick) => text.slice(0, at) + text.substr(pick % text.length, 30) + text.slice(at),
  (text, at) => text.slice(0, at),
  // Swapping a whole value keeps the syntax valid, and so reaches further in.
  ...[
    /(?<![\w.])-?\d[\d.]*/,
    /(?<![\w.])-?\d[\d.]*/,
    /(?<![\w.])-?\d[\d.]*/,
    /(?<=:)("[^"]*"|\[[^[\]]*\]|\{[^{}]*\})|\b[a-z]+\b(?!")/,
  ].map(
    (value) => (text, at, pick) => text.slice(0, at) + text.slice(at).replace(value, awkward[pick % awkward.length]),
  ),
];

const allFinite = (numbers) => numbers?.every(Number.isFinite) ?? true;

/** One scene in eight is rendered too. */
async function checkModel(loading, pick) {
  const scene = await loading;
  for (const { mesh, matrix } of placeInstances(scene)) {
    expect([matrix, mesh.vertices, mesh.vertexNormals, mesh.textureCoords, mesh.vertexColors].every(allFinite)).toBe(
      true,
    );
  }
  if (pick % 8 !== 0) return;
  const mode = pick % 16 === 0 ? 'path' : 'classic';
  const { linear } = await render(scene, { width: 8, height: 8, samples: 2, mode, linear: true, threads: 1 });
  expect(linear.every(Number.isFinite)).toBe(true);
}

const model = (name) => (bytes, pick) => checkModel(read(name, bytes, sideFiles), pick);
/** The CRC would stop nearly every mutation of a whole package, so one of its parts is mutated before it is packed. */
function partOf3mf(files, path) {
  const check = (bytes, pick) => model('a.3mf')(package3mf(undefined, { ...files, [path]: bytes }), pick);
  return [Buffer.from(files[path]), check];
}
const materials3mf = { '3D/3dmodel.model': richModel, '3D/t.png': sideFiles['t.png'] };
const image = async (bytes) => {
  const { width, height, data } = await decodeImage(bytes);
  expect(data.length).toBe(4 * width * height);
};
const hdr =
  '#?RADIANCE\nEXPOSURE=2\n\n-Y 2 +X 8\n\x02\x02\0\x08\x88\x80\x02\x40\x20\x86\0\x88\0\x88\x82\x80\0\0\x81\x01\x01\x01\x07';

const targets = [
  ['OBJ', richObj, model('a.obj')],
  ['MTL', mtl, (bytes, pick) => checkModel(read('a.obj', richObj, { ...sideFiles, 'a.mtl': bytes }), pick)],
  ['text STL', textStl(tetrahedron), model('a.stl')],
  ['binary STL', binaryStl(tetrahedron, 'solid COLOR=abcd'), model('a.stl')],
  ['text PLY', textPly(letterU), model('a.ply')],
  ['textured PLY', richPly, model('a.ply')],
  ['binary PLY', binaryPly(letterU), model('a.ply')],
  ['PLY of points', binaryPly({ ...letterU, faces: [] }), model('a.ply')],
  [
    'PLY of splats',
    splatPly([
      [0, 0, 0, 1, 0, -1, 2],
      [1, 2, 0, 0, 0, 0, 3],
    ]),
    model('a.ply'),
  ],
  ['XYZ', 'x,y,z,r,g,b\n0,0,0,255,0,9\n1.5,0,0,0,9,0\n0,2,1e1,3,3,3\n', model('a.xyz')],
  ['glTF', JSON.stringify(richGltf()), model('a.gltf')],
  ['GLB', await writeGlb(), model('a.glb')],
  ['meshopt GLB', await writeGlb(EXTMeshoptCompression), model('a.glb')],
  ['3MF model', ...partOf3mf(materials3mf, '3D/3dmodel.model')],
  ['painted 3MF model', ...partOf3mf(prusaProject, '3D/3dmodel.model')],
  ['PrusaSlicer settings', ...partOf3mf(prusaProject, 'Metadata/Slic3r_PE_model.config')],
  ['PrusaSlicer 3 settings', ...partOf3mf(prusa3Project, 'Metadata/PrusaSlicer3_project.json')],
  ['PrusaSlicer 3 painting', ...partOf3mf(prusa3Project, 'Metadata/Slic3r_facets_annotation.json')],
  ['Bambu Studio model', ...partOf3mf(bambuProject, '3D/3dmodel.model')],
  ['Bambu Studio settings', ...partOf3mf(bambuProject, 'Metadata/model_settings.config')],
  ['Bambu Studio filaments', ...partOf3mf(bambuProject, 'Metadata/project_settings.config')],
  ['3MF package', package3mf(undefined, materials3mf), model('a.3mf')],
  ['ZIP', zip({ 'a.obj': richObj, ...sideFiles }), model('a.zip')],
  ['gzip', gzipSync(Buffer.from(richObj), { mtime: 0 }), model('a.obj.gz')],
  ...Object.entries(modelsWith(tetrahedron, 't.png')).map(([name, content]) => [name, content, model(name)]),
  ['USD crate', crate, model('a.usdc')],
  // Most of these two is Open CASCADE's work, and each case starts it afresh.
  ['STEP', stepCylinders({ count: 2 }), model('a.step'), 0.2],
  ['IGES', igesSquares({ count: 2 }), model('a.igs'), 0.2],
  ['Radiance', hdr, (bytes) => expect(allFinite(decodeHdr(bytes).data)).toBe(true)],
  ['TGA', '\0\x01\x09\0\0\x02\0\x18\0\0\0\0\x02\0\x02\0\x08\0abcdef\x82\x01\0\0', image],
  [
    'BMP',
    `BM${'\0'.repeat(8)}:\0\0\0(\0\0\0\x02\0\0\0\x02\0\0\0\x01\0\x08\0\x01${'\0'.repeat(23)}abcd\x02\0\0\0\x02\0\0\x01`,
    image,
  ],
  ['PNG', sideFiles['t.png'], image],
];

test.each(targets)(
  'a mutated %s file loads, or fails with a MeshrayError',
  { timeout: 60 * caseCount },
  async (_, sample, check, share = 1) => {
    const original = Buffer.from(sample, 'latin1').toString('latin1');
    await check(Buffer.from(original, 'latin1'), 0);
    const edit = fc.noBias(fc.tuple(fc.constantFrom(...mutations), fc.nat(), fc.nat()));
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const text = edits.reduce((text, [mutate, at, pick]) => mutate(text, at % (text.length || 1), pick), original);
      try {
        await check(Buffer.from(text, 'latin1'), edits[0][1] >> 12);
      } catch (cause) {
        if (!(cause instanceof MeshrayError)) throw new Error(`on ${JSON.stringify(text)}`, { cause });
      }
    });
    await fc.assert(property, {
      seed: 1,
      numRuns: Math.ceil((share * caseCount) / targets.length),
      endOnFailure: true,
    });
  },
);
