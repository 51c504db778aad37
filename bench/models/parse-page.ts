// As parse.ts, in a page. three's 3MF loader needs a DOMParser, and a browser's is far faster than any for Node.
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';
import { arraysOf, geometryOf, meshrayParser, type Parser, timeParser } from './parsed.js';

const three: Parser = async (bytes) => arraysOf(geometryOf(new ThreeMFLoader().parse(bytes.buffer)));

async function parse(who: string, library: string, small: string, large: string) {
  const parser = who === 'three' ? three : meshrayParser(await import(library));
  const time = async (path: string) =>
    timeParser(parser, new Uint8Array(await (await fetch(path)).arrayBuffer()), path);
  await time(small);
  return time(large);
}

Object.assign(globalThis, { parse });
