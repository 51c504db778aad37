import { MeshrayError } from '../../error.js';
import type { Material } from '../../scene/schema/material.js';
import { fileName, type OpenFile, withoutGzip } from '../files.js';
import { type ModelSource, warnOfPlainColor } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { imageLoader, openNearby } from '../side-files.js';
import { Converter } from './materials.js';
import { parseMtl } from './mtl.js';
import { nameFinder, unquote, withoutComment } from './names.js';

/** What exporters write for faces that have no material. */
const isPlaceholder = (name: string) => /^(default|\(null\))$/i.test(name);

/** Reads the files on each `mtllib` line, and converts the materials that are used. */
export async function readMaterials(
  source: ModelSource,
  lines: Set<string>,
  used: Set<string>,
): Promise<Map<string, Material>> {
  const materials = new Map<string, Material>();
  const undefinedNames = () => [...used].filter((name) => !materials.has(name) && !isPlaceholder(name));
  const failures: MeshrayError[] = [];
  const read = async (opening: Promise<OpenFile>, onFailure: (error: MeshrayError) => void) => {
    const file = await opening.catch((error) => {
      if (!(error instanceof MeshrayError)) throw error;
      onFailure(error);
    });
    if (!file) return false;
    const findEntry = nameFinder(parseMtl(await Scanner.open(file.bytes, file.name)));
    const converter = new Converter(imageLoader(source, file.files), source.withPixels, source.leaveOut);
    for (const name of used) {
      const entry = materials.has(name) ? undefined : findEntry(name);
      if (entry) materials.set(name, await converter.convert(entry));
    }
    return true;
  };

  for (const path of new Set([...lines].flatMap(splitLibraries))) {
    await read(openNearby(source.files, path), (error) => failures.push(error));
  }
  if (lines.size > 0 && failures.length === 0) {
    for (const name of undefinedNames()) {
      warnOfPlainColor(source, `${source.name}: no MTL file defines the material "${name}"`);
    }
    return materials;
  }
  for (const path of namesakes(source.name)) {
    if ((await read(source.files.open(path), () => {})) && undefinedNames().length === 0) return materials;
  }
  for (const failure of failures) warnOfPlainColor(source, failure.message);
  return materials;
}

/** Names may hold spaces, so only their extensions show where they end. */
function splitLibraries(line: string): string[] {
  return withoutComment(line)
    .split(/(?<=\.mtl"?)\s+/i)
    .map(unquote);
}

/** People rename an OBJ file and its library together, and its `mtllib` line keeps the old name. */
function namesakes(objPath: string): Set<string> {
  const name = withoutGzip(fileName(objPath));
  return new Set([`${name.replace(/\.[^.]*$/, '')}.mtl`, `${name}.mtl`]);
}
