import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PNG } from 'pngjs';
import { MeshrayError } from '../../src/error.js';
import { readModel } from '../../src/formats/model.js';
import '../../src/node/files.js';

const require = createRequire(import.meta.url);

/** Side files held in memory. `opened` lists what was asked for. */
export function memoryFiles(contents) {
  const files = {
    opened: [],
    async open(reference) {
      files.opened.push(reference);
      const name = reference.replaceAll('\\', '/');
      if (!Object.hasOwn(contents, name)) throw new MeshrayError(`cannot read ${reference}: there is no such file`);
      return { name, bytes: Buffer.from(contents[name]), files };
    },
  };
  return files;
}

export const read = (name, content, sideFiles = {}) =>
  readModel(Buffer.from(content), { name, files: memoryFiles(sideFiles) });

/** The file's material for a part of the first object. */
export const materialOf = (scene, part = scene.meshes[0].parts[0].name) => scene.objects[0].fileMaterials.get(part);

/** One value of a mesh for each corner of each triangle. */
export const perCorner = (values, indices, size) =>
  Array.from(indices, (index) => Array.from(values.subarray(size * index, size * index + size)));

export const cornersOf = (mesh) => perCorner(mesh.vertices, mesh.triangleIndices, 3);

/** `pixels` lists RGB or RGBA bytes, top row first. */
export const picture = (width, pixels) => ({
  width,
  height: pixels.length / width,
  data: Buffer.from(pixels.flatMap(([red, green, blue, alpha = 255]) => [red, green, blue, alpha])),
});

export const png = (width, pixels, options = {}) => PNG.sync.write(picture(width, pixels), options);

export async function encode(format, image, options = {}) {
  const codec = await (format === 'jpeg' ? import('@jsquash/jpeg/encode.js') : import('@jsquash/webp/encode.js'));
  const webpEncoder = require.resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm');
  if (format === 'webp') await codec.init(new WebAssembly.Module(readFileSync(webpEncoder)));
  return Buffer.from(await codec.default(image, options));
}

/** A picture as Basis Universal's own encoder writes it: ETC1S, unless the options say `isUASTC`. */
export async function ktx2(image, options = {}) {
  const { encodeToKTX2 } = await import('ktx2-encoder');
  const settings = { isUASTC: false, generateMipmap: false, qualityLevel: 255, imageDecoder: async () => image };
  // It reports its progress to whatever `console.log` is when it starts.
  const { log } = console;
  console.log = () => {};
  const bytes = await encodeToKTX2(new Uint8Array(1), { ...settings, ...options }).finally(() => {
    console.log = log;
  });
  return Buffer.from(bytes);
}

export const tetrahedron = {
  vertices: [
    [0, 0, 0],
    [1.5, 0, 0],
    [0, 2.5, 0],
    [0, 0, -3.5],
  ],
  faces: [
    [0, 1, 2],
    [0, 3, 1],
    [0, 2, 3],
    [1, 3, 2],
  ],
};

/** Three by two, less a one by one notch: its area is 5. */
export const letterU = {
  vertices: [
    [0, 0],
    [3, 0],
    [3, 2],
    [2, 2],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ].map(([x, y]) => [x, y, 0]),
  faces: [[0, 1, 2, 3, 4, 5, 6, 7]],
};

export const expectedCorners = ({ vertices, faces }) => faces.flat().map((index) => vertices[index]);

const lines = (...rows) => `${rows.flat().join('\n')}\n`;

export const obj = ({ vertices, faces }) =>
  lines(
    vertices.map((vertex) => `v ${vertex.join(' ')}`),
    faces.map((face) => `f ${face.map((index) => index + 1).join(' ')}`),
  );

export const textStl = ({ vertices, faces }, normal = '0 0 0') =>
  lines(
    'solid part',
    faces.flatMap((face) => [
      `facet normal ${normal}`,
      ' outer loop',
      ...face.map((index) => `  vertex ${vertices[index].join(' ')}`),
      ' endloop',
      'endfacet',
    ]),
    'endsolid part',
  );

export function binaryStl({ vertices, faces }, header = '') {
  const bytes = Buffer.alloc(84 + 50 * faces.length);
  bytes.write(header.padEnd(80), 'latin1');
  bytes.writeUInt32LE(faces.length, 80);
  faces.forEach((face, i) => {
    for (const [k, value] of face.flatMap((index) => vertices[index]).entries()) {
      bytes.writeFloatLE(value, 96 + 50 * i + 4 * k);
    }
  });
  return bytes;
}

const plyHeader = ({ vertices, faces }, format) =>
  lines(
    ['ply', `format ${format} 1.0`, `element vertex ${vertices.length}`],
    ['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    [`element face ${faces.length}`, 'property list uchar int vertex_indices', 'end_header'],
  );

export const textPly = (shape) =>
  plyHeader(shape, 'ascii') +
  lines([...shape.vertices, ...shape.faces.map((face) => [face.length, ...face])].map((row) => row.join(' ')));

export function binaryPly(shape, { bigEndian = false, lineEnd = '\n' } = {}) {
  const ordered = (array) => (bigEndian ? Buffer.from(array.buffer).swap32() : Buffer.from(array.buffer));
  return Buffer.concat([
    Buffer.from(plyHeader(shape, `binary_${bigEndian ? 'big' : 'little'}_endian`).replaceAll('\n', lineEnd)),
    ordered(new Float32Array(shape.vertices.flat())),
    ...shape.faces.flatMap((face) => [Buffer.of(face.length), ordered(new Int32Array(face))]),
  ]);
}

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** A glTF file's JSON with one node and one primitive, to be changed by a test. `add` gives an accessor's index. */
export function gltf({ vertices, faces } = tetrahedron) {
  const componentTypes = { Int8: 5120, Uint8: 5121, Int16: 5122, Uint16: 5123, Uint32: 5125, Float32: 5126 };
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    buffers: [],
    bufferViews: [],
    accessors: [],
  };
  const addView = ({ buffer, byteLength }) => {
    json.buffers.push({ uri: dataUri(buffer), byteLength });
    return json.bufferViews.push({ buffer: json.buffers.length - 1, byteLength }) - 1;
  };
  const add = (array, size, extra = {}) => {
    const componentType = componentTypes[array.constructor.name.replace('Array', '')];
    const type = { 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`;
    return (
      json.accessors.push({ bufferView: addView(array), componentType, type, count: array.length / size, ...extra }) - 1
    );
  };
  const primitive = {
    attributes: { POSITION: add(new Float32Array(vertices.flat()), 3) },
    indices: add(new Uint16Array(faces.flat()), 1),
  };
  json.meshes = [{ primitives: [primitive] }];
  return { json, primitive, add, addView, read: (sideFiles) => read('a.gltf', JSON.stringify(json), sideFiles) };
}

/** Each row is a splat's place, its three coefficients of colour and the logit of its opacity. */
export const splatPly = (rows) => `ply\nformat ascii 1.0\nelement vertex ${rows.length}
${['x', 'y', 'z', 'f_dc_0', 'f_dc_1', 'f_dc_2', 'opacity'].map((name) => `property float ${name}`).join('\n')}
end_header\n${rows.map((row) => row.join(' ')).join('\n')}\n`;
