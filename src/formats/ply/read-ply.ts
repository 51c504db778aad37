import { checkLimit } from '../../limits.js';
import type { Material } from '../../scene/scene.js';
import { whiteMaterial } from '../colors.js';
import { toObjects } from '../geometry.js';
import type { ModelReader, ModelSource } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { imageLoader } from '../side-files.js';
import { readFaces, readVertices, skipElement } from './elements.js';
import { type Element, readHeader } from './header.js';
import { BinaryValues, TextValues } from './values.js';

export const readPly: ModelReader = async (source) => {
  const { bytes, name } = source;
  const text = await Scanner.open(bytes, name);
  const { format, elements, textures } = readHeader(text);
  if (format !== 'ascii' && text.bytes !== bytes) text.fail('this binary file was saved as text. Export it again', 0);
  const values = format === 'ascii' ? new TextValues(text) : new BinaryValues(text, format === 'binary_little_endian');

  const vertexElement = elements.find((element) => element.name === 'vertex');
  const faceElement = elements.find(({ name, count }) => (name === 'face' || name === 'tristrips') && count > 0);
  if (!vertexElement || !faceElement) return [];
  checkLimit('vertices', vertexElement.count, `vertices in ${name}`);
  checkLimit('triangles', faceElement.count, `faces in ${name}`);

  // Elements come in any order, and faces cannot be cut into triangles before their vertices are known.
  const dataStart = text.at;
  let next = 0;
  const seek = (element: Element) => {
    const index = elements.indexOf(element);
    if (index < next) [next, text.at] = [0, dataStart];
    for (; next <= index; next++) {
      values.checkRoom(elements[next]);
      if (next < index) skipElement(elements[next], values);
    }
    return element;
  };
  const vertices = readVertices(seek(vertexElement), values);
  const geometry = readFaces(seek(faceElement), values, vertices, textures);
  const used = geometry.textureCoords
    ? textures.filter((path) => geometry.parts?.some((part) => part.name === path))
    : [];
  return toObjects(geometry, name, await readTextures(source, used));
};

async function readTextures(source: ModelSource, paths: string[]): Promise<Map<string, Material>> {
  const load = imageLoader(source, source.files);
  const materials = new Map<string, Material>();
  for (const path of paths) {
    const image = await load(path);
    // A scan's vertex colours repeat its texture, and would darken it.
    if (image) materials.set(path, { ...whiteMaterial, texture: { image }, vertexColors: false });
  }
  return materials;
}
