import { MeshrayError } from '../../error.js';
import { toObjects } from '../geometry.js';
import type { ModelReader } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { isBinary } from '../signatures.js';
import { ObjParser } from './parser.js';

export const readObj: ModelReader = async (source) => {
  const { bytes, name } = source;
  const { geometry, libraries, materialNames } = new ObjParser(await Scanner.open(bytes, name), source).parse();
  // Compilers write .obj files too.
  if (geometry.vertices.length === 0 && isBinary(bytes))
    throw new MeshrayError(`${name}: not an OBJ model: it is binary`);
  if (libraries.size === 0 && [...materialNames].every((name) => name === 'default')) return toObjects(geometry, name);
  const { readMaterials } = await import('./libraries.js');
  return toObjects(geometry, name, await readMaterials(source, libraries, materialNames));
};
