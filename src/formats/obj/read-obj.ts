import { toObjects } from '../geometry.js';
import type { ModelReader } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { ObjParser } from './parser.js';

export const readObj: ModelReader = async (source) => {
  const { geometry, libraries, materialNames } = new ObjParser(await Scanner.open(source.bytes, source.name)).parse();
  if (libraries.size === 0) return toObjects(geometry, source.name);
  const { readMaterials } = await import('./materials.js');
  return toObjects(geometry, source.name, await readMaterials(source, libraries, materialNames));
};
