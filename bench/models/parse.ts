// node parse.mjs meshray|three|threeWelded SMALL LARGE: parses the small file to load the code, then times the large one.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { BufferGeometry } from 'three';
import { meshray } from '../support/meshray.js';
import { arraysOf, geometryOf, meshrayParser, type Parser, timeParser } from './parsed.js';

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

const parsers: Record<string, Parser> = {
  meshray: meshrayParser(meshray),
  three: async (bytes, name) => arraysOf(await threeLoaders[extname(name)](bytes.buffer)),
  async threeWelded(bytes, name) {
    const { mergeVertices } = await import('three/addons/utils/BufferGeometryUtils.js');
    const soup = await threeLoaders[extname(name)](bytes.buffer);
    return arraysOf(mergeVertices(soup.deleteAttribute('normal'), 1e-7));
  },
};

const parse = (parser: Parser, path: string) => timeParser(parser, new Uint8Array(readFileSync(path)), path);

const [who, small, large] = process.argv.slice(2);
await parse(parsers[who], small);
console.log(JSON.stringify(await parse(parsers[who], large)));
