import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import type { SceneObject } from '../../scene/object.js';
import type { Material } from '../../scene/schema/material.js';
import { whiteMaterial } from '../colors.js';
import { type Geometry, toObjects } from '../geometry.js';
import type { ModelReader, ModelSource } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { imageLoader } from '../side-files.js';
import { colorMap } from '../texture-defaults.js';
import { Losses, readFaces, readVertices, skipElement } from './elements.js';
import { type Element, type Header, readHeader } from './header.js';
import { isSplats, readSplats } from './splats.js';
import { BinaryValues, TextValues, type Values, WrappedValues } from './values.js';

export const readPly: ModelReader = async (source) => {
  const { bytes, name } = source;
  const text = await Scanner.open(bytes, name);
  const header = readHeader(text);
  const { format, elements, textures } = header;
  if (format !== 'ascii' && text.bytes !== bytes) text.fail('this binary file was saved as text. Export it again', 0);

  const vertexElement = elements.find((element) => element.name === 'vertex');
  const faceElement = elements.find(isFaces);
  if (!vertexElement) return [];
  if (
    elements.some((element) => element.name === 'chunk') &&
    vertexElement.properties.some((property) => property.name === 'packed_position')
  )
    text.fail('these Gaussian splats are compressed. Export them as a plain PLY', 0);
  checkLimit(
    faceElement ? 'vertices' : 'points',
    vertexElement.count,
    `${faceElement ? 'vertices' : 'points'} in ${name}`,
  );
  checkLimit('triangles', faceElement?.count ?? 0, `faces in ${name}`);

  const dataStart = text.at;
  const read = (values: Values) => readData(values, dataStart, header, vertexElement, faceElement);
  const { geometry, losses } =
    format === 'ascii' ? readText(text, read) : read(new BinaryValues(text, format === 'binary_little_endian'));
  source.skipNonFinite(losses.nonFiniteFaces);
  for (const what of [...losses.kinds, ...unreadElements(elements, faceElement)]) source.leaveOut(what);
  if (!faceElement) return readPoints(source, geometry, isSplats(vertexElement));
  const used = geometry.textureCoords
    ? textures.filter((path) => geometry.parts?.some((part) => part.name === path))
    : [];
  return toObjects(geometry, name, await readTextures(source, used));
};

async function readPoints(source: ModelSource, cloud: Geometry, areSplats: boolean): Promise<SceneObject[]> {
  const { toPointObjects } = await import('../points.js');
  if (!areSplats) return toPointObjects(cloud, source);
  source.leaveOut('the shapes and translucency of its Gaussian splats, which are drawn as points');
  // They are trained in a camera's axes, where y is down, and their colours already hold the light.
  source.setUp('-y');
  return toPointObjects(cloud, source, { material: { unlit: true } });
}

const isFaces = ({ name, count }: Element) => (name === 'face' || name === 'tristrips') && count > 0;

interface Data {
  geometry: Geometry;
  losses: Losses;
  /** Passes the elements that are left. */
  skipRest(): void;
}

/** Elements come in any order, and faces cannot be cut into triangles before their vertices are known. */
function readData(
  values: Values,
  start: number,
  { elements, textures }: Header,
  vertex: Element,
  face?: Element,
): Data {
  let next = Infinity;
  const seek = (index: number) => {
    if (index < next) [next, values.cursor.at] = [0, start];
    for (; next <= index && next < elements.length; next++) {
      values.checkRoom(elements[next]);
      if (next < index) skipElement(elements[next], values);
    }
    return elements[index];
  };
  const losses = new Losses();
  const vertices = (!face && isSplats(vertex) ? readSplats : readVertices)(
    seek(elements.indexOf(vertex)),
    values,
    losses,
  );
  const geometry = face
    ? readFaces(seek(elements.indexOf(face)), values, vertices, textures, losses)
    : { ...vertices, triangles: new Uint32Array() };
  return { geometry, losses, skipRest: () => seek(elements.length) };
}

/** Rows that don't fit their lines are wrapped if the numbers come out exactly even. If not, the error is in the line. */
function readText(text: Scanner, read: (values: Values) => Data): Data {
  let lineError: MeshrayError | undefined;
  for (const values of [new TextValues(text), new WrappedValues(text)]) {
    try {
      const data = read(values);
      if (!lineError) return data;
      data.skipRest();
      if (!text.skipSpace()) return data;
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw error;
      lineError ??= error;
    }
  }
  throw lineError;
}

/** Those that would have been seen. Others, such as a scanner's camera, are only data. */
function unreadElements(elements: Element[], drawn?: Element): string[] {
  const usesMaterials = elements.some(({ properties }) => properties.some(({ name }) => name === 'material_index'));
  return elements.flatMap((element) => {
    if (element === drawn || element.count === 0) return [];
    if (element.name === 'edge') return 'edges';
    return isFaces(element) || (element.name === 'material' && usesMaterials) ? `its "${element.name}" element` : [];
  });
}

async function readTextures(source: ModelSource, paths: string[]): Promise<Map<string, Material>> {
  const load = imageLoader(source, source.files);
  const materials = new Map<string, Material>();
  for (const path of paths) {
    const image = await load(path);
    if (image) materials.set(path, { ...whiteMaterial, ...(await colorMap(image, source.withPixels)) });
  }
  return materials;
}
