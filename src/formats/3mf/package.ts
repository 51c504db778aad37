// The Open Packaging Conventions, as far as 3MF needs them: a ZIP file whose relationships name the root model.
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import type { Zip } from '../archives/zip.js';
import type { ZipEntry } from '../archives/zip-directory.js';
import { readXml } from './xml.js';

/** A part's name is a URI, and programs differ in whether it is escaped in the archive, in references, or in both. */
export function findPart(zip: Zip, name: string): ZipEntry | undefined {
  try {
    return zip.find(name) ?? zip.find(decodeURIComponent(name)) ?? zip.find(encodeURI(name));
  } catch {
    return undefined;
  }
}

export async function findRootModel(zip: Zip): Promise<ZipEntry> {
  const relationships = zip.find('_rels/.rels');
  const listed = relationships ? (await readXml(await zip.open(relationships))).all('Relationship') : [];
  const target = listed.find((link) => link.text('Type')?.endsWith('/3dmodel'))?.text('Target') ?? '/3D/3dmodel.model';
  const entry = findPart(zip, target);
  if (entry) return entry;
  throw new MeshrayError(`${zip.name}: its model, ${quote(target)}, is missing from the package`);
}
