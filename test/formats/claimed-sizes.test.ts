// Each file here is tiny, and claims to hold hundreds of megabytes.
import { crc32 } from 'node:zlib';
import { expect, it } from 'vitest';
import { decodeImage, describeScene } from '../../src/node/index.js';
import { encode, gltf, picture, png, read, tetrahedron, textPly } from './samples.js';

const zeros = (file, type, count, more = {}) =>
  file.json.accessors.push({ componentType: 5126, type, count, ...more }) - 1;
const oneChange = (file, size) => ({
  sparse: {
    count: 1,
    indices: { bufferView: file.addView(Uint32Array.of(1)), componentType: 5125 },
    values: { bufferView: file.addView(new Float32Array(size).fill(1)) },
  },
});
const claim = /accessors\[\d+\].*claim [\d,]+ bytes, but the file holds only/;

it.each([
  ['positions', (file) => Object.assign(file.primitive.attributes, { POSITION: zeros(file, 'VEC3', 4e7) })],
  [
    'normals',
    (file) => Object.assign(file.primitive.attributes, { NORMAL: zeros(file, 'VEC3', 4e7, oneChange(file, 3)) }),
  ],
  [
    'indices',
    (file) => Object.assign(file.primitive, { indices: zeros(file, 'SCALAR', 4e7, { componentType: 5125 }) }),
  ],
  ['points', (file) => Object.assign(file.primitive, { mode: 0, attributes: { POSITION: zeros(file, 'VEC3', 1e7) } })],
  [
    'copies',
    (file) => {
      file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(file, 'VEC3', 1e6) } } };
    },
  ],
])("refuses glTF's %s that are millions of zeros", async (_, change) => {
  const file = gltf();
  change(file);
  await expect(file.read()).rejects.toThrow(claim);
});

it('leaves out a motion whose keys are millions of zeros', async () => {
  const file = gltf();
  const samplers = [{ input: file.add(Float32Array.of(0, 1), 1), output: zeros(file, 'VEC3', 4e7) }];
  file.json.animations = [{ samplers, channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }] }];
  expect((await file.read()).warnings).toEqual([expect.stringMatching(claim)]);
});

it('refuses accessors that each unpack the same long view', async () => {
  const file = gltf();
  const colors = file.json.accessors[file.add(new Uint8Array(400_000), 4, { normalized: true })];
  file.json.meshes[0].primitives = Array.from({ length: 200 }, () => ({
    ...file.primitive,
    attributes: { ...file.primitive.attributes, COLOR_0: file.json.accessors.push(colors) - 1 },
  }));
  await expect(file.read()).rejects.toThrow(claim);
});

it('applies a sparse morph target without spreading it over all that it claims', async () => {
  const file = gltf();
  file.primitive.targets = [{ POSITION: zeros(file, 'VEC3', 48e6, oneChange(file, 3)) }];
  file.json.nodes[0].weights = [1];
  expect(describeScene(await file.read()).bounds.max).toEqual([2.5, 2.5, 1]);
});

it('refuses a PLY file that ends long before its count', async () => {
  await expect(read('a.ply', textPly(tetrahedron).replace('vertex 4', 'vertex 48000000'))).rejects.toThrow(/^a.ply/);
});

const grey = Array.from({ length: 64 }, () => [9, 9, 9]);

it.each([
  [
    'PNG',
    () => {
      const bytes = png(8, grey);
      for (const at of [16, 20]) bytes.writeUInt32BE(8192, at);
      bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
      return bytes;
    },
  ],
  [
    'JPEG',
    async () => {
      const bytes = await encode('jpeg', picture(8, grey));
      bytes.writeUInt32BE(0x2000_2000, bytes.indexOf('0800080008', 0, 'hex') + 1);
      return bytes;
    },
  ],
  [
    'BMP',
    () => {
      const bytes = Buffer.alloc(56);
      bytes.write('BM');
      for (const [at, value] of Object.entries({ 10: 54, 14: 40, 18: 8192, 22: 8192, 28: 8, 30: 1 })) {
        bytes.writeUInt32LE(value, Number(at));
      }
      return bytes.fill(1, 55);
    },
  ],
])('refuses a %s image that is too short for its pixels', async (_, make) => {
  await expect(decodeImage(await make())).rejects.toThrow(/damaged: \d+ bytes cannot hold 8192×8192 pixels/);
});
