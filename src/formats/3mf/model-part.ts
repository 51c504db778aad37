import { getOrMake } from '../../cached.js';
import { quote } from '../../check/suggest.js';
import { metresIn } from '../../scene/units.js';
import type { OpenFile } from '../files.js';
import type { GrowingArray } from '../growing-array.js';
import { MeshRows } from './mesh-rows.js';
import { propertyRows } from './property-rows.js';
import { type Element, readXml } from './xml.js';

/** One .model file of the package. Ids hold only within it. */
export interface ModelPart {
  root: Element;
  /** If it is stated. Its size is in metres. */
  unit?: { name: string; size: number };
  /** The resource that `user` refers to, which must be an element with one of `names`. */
  resource(user: Element, id: number, names: readonly string[]): Element;
  meshes: ReadonlyMap<Element, MeshRows>;
  propertyValues: ReadonlyMap<Element, GrowingArray<Float64Array>>;
}

export const defaultUnit = { name: 'millimeter', size: 1e-3 };

const namespace3mf = /^https?:\/\/schemas\.(?:microsoft\.com\/3dmanufacturing|3mf\.io(?:\/3dmanufacturing)?)\/(\w+)/;
/** Extensions that are read, or whose content is named in `leftOut`. */
const knownExtension =
  /^(core|material|production|trianglesets|slice|beamlattice|booleanoperations|displacement|volumetric|implicit|mirroring)$/;

/** What the extensions add to a shape, by element. */
const leftOut = new Map([
  ['beamlattice', 'beam lattices'],
  ['boolean', 'Boolean operations'],
  ['displacement2d', 'displacement maps'],
  ['levelset', 'level sets'],
  ['volumedata', 'volumetric data'],
  ['slicestack', 'slices'],
  ['mirrormesh', 'mirrored meshes'],
]);

export const isMesh = ({ name }: Element) => name === 'mesh' || name === 'displacementmesh';

export async function readModelPart(file: OpenFile, leaveOut: (what: string) => void): Promise<ModelPart> {
  const meshes = new Map<Element, MeshRows>();
  const propertyValues = new Map<Element, GrowingArray<Float64Array>>();
  const root = await readXml(file, (element, parent) => {
    const { name } = element;
    if (!parent) return void checkRoot(element);
    if (leftOut.has(name)) leaveOut(leftOut.get(name) as string);
    if (leftOut.has(name) || isForeign(element) || /^(trianglesets|disp2dgroup|normvectorgroup)$/.test(name)) {
      return 'skip';
    }
    if (isMesh(parent) && (name === 'vertices' || name === 'triangles')) {
      const mesh = getOrMake(meshes, parent, () => new MeshRows(file.name));
      return name === 'vertices' ? mesh.vertexRows : mesh.triangleRows;
    }
    const rows = parent.name === 'resources' ? propertyRows(element) : undefined;
    if (rows) propertyValues.set(element, rows.values);
    return rows;
  });

  // Ids are meant to be unique among all resources, but some programs number their objects apart.
  const byId = new Map<number | undefined, Element[]>();
  for (const resource of root.child('resources')?.children ?? []) {
    if (!isForeign(resource)) getOrMake(byId, resource.number('id'), () => []).push(resource);
  }
  const resource: ModelPart['resource'] = (user, id, names) =>
    byId.get(id)?.find(({ name }) => names.includes(name)) ??
    user.fail(`there is no ${names.length === 1 ? names[0] : 'suitable resource'} with id ${id}`);
  return { root, unit: unitOf(root), resource, meshes, propertyValues };
}

/** A program's own elements may have any names. */
const isForeign = ({ tag }: Element) => tag.uri.includes(':') && !namespace3mf.test(tag.uri);

function checkRoot(root: Element): void {
  if (root.name !== 'model') root.fail('a 3MF model must start with <model>');
  for (const prefix of root.text('requiredextensions')?.split(/\s+/) ?? []) {
    const uri = root.text(`xmlns:${prefix}`);
    if (!uri) continue;
    const extension = namespace3mf.exec(uri)?.[1] ?? '';
    if (extension === 'securecontent') root.fail('its content is encrypted. Ask for a plain copy');
    if (!knownExtension.test(extension))
      root.fail(`it requires an extension that is not read: ${JSON.stringify(uri.slice(0, 200))}`);
  }
}

function unitOf(root: Element): ModelPart['unit'] {
  const name = root.text('unit')?.toLowerCase();
  if (name === undefined) return undefined;
  const size = metresIn.get(name) ?? root.fail(`the unit ${quote(name)} is none of ${[...metresIn.keys()].join(', ')}`);
  return { name, size };
}
