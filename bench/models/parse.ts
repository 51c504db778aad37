// node parse.mjs meshray|three|threeWelded SMALL LARGE: parses the small file to load the code, then times the large one.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { BufferGeometry, Mesh, Object3D } from 'three';
import { meshray } from '../support/meshray.js';

export interface Parsed {
  seconds: number;
  triangles: number;
  /** The sum of the distances of all corners from the origin. */
  checksum: number;
}

type Parser = (bytes: Uint8Array<ArrayBuffer>, name: string) => Promise<Arrays>;
type Arrays = { vertices: ArrayLike<number>; indices?: ArrayLike<number> };

const geometryOf = (root: Object3D): BufferGeometry => (root.getObjectByProperty('isMesh', true) as Mesh).geometry;

const threeLoaders: Record<string, (bytes: ArrayBuffer) => Promise<BufferGeometry>> = {
  '.obj': async (bytes) => {
    const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
    return geometryOf(new OBJLoader().parse(new TextDecoder().decode(bytes)));
  },
  '.ply': async (bytes) => new (await import('three/addons/loaders/PLYLoader.js')).PLYLoader().parse(bytes),
  '.stl': async (bytes) => new (await import('three/addons/loaders/STLLoader.js')).STLLoader().parse(bytes),
  '.glb': async (bytes) => {
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    return geometryOf((await new GLTFLoader().parseAsync(bytes, '')).scene);
  },
};

const arraysOf = (geometry: BufferGeometry): Arrays => ({
  vertices: geometry.getAttribute('position').array,
  indices: geometry.index?.array,
});

const parsers: Record<string, Parser> = {
  async meshray(bytes, name) {
    const [mesh] = (await meshray.readModel(bytes, { name })).meshes;
    return { vertices: mesh.vertices, indices: mesh.triangleIndices };
  },
  three: async (bytes, name) => arraysOf(await threeLoaders[extname(name)](bytes.buffer)),
  async threeWelded(bytes, name) {
    const { mergeVertices } = await import('three/addons/utils/BufferGeometryUtils.js');
    const soup = await threeLoaders[extname(name)](bytes.buffer);
    return arraysOf(mergeVertices(soup.deleteAttribute('normal'), 1e-7));
  },
};

async function parse(parser: Parser, path: string): Promise<Parsed> {
  const bytes = new Uint8Array(readFileSync(path));
  const start = performance.now();
  const { vertices, indices } = await parser(bytes, path);
  const seconds = (performance.now() - start) / 1000;
  const corners = indices?.length ?? vertices.length / 3;
  let checksum = 0;
  for (let corner = 0; corner < corners; corner++) {
    const at = 3 * (indices?.[corner] ?? corner);
    checksum += Math.sqrt(vertices[at] ** 2 + vertices[at + 1] ** 2 + vertices[at + 2] ** 2);
  }
  return { seconds, triangles: corners / 3, checksum };
}

const [who, small, large] = process.argv.slice(2);
await parse(parsers[who], small);
console.log(JSON.stringify(await parse(parsers[who], large)));
