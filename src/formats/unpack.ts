import { listChoices, quote, suggest } from '../check/suggest.js';
import { MeshrayError } from '../error.js';
import { gunzip } from './archives/gzip.js';
import { Zip } from './archives/zip.js';
import type { ZipEntry } from './archives/zip-directory.js';
import type { OpenFile } from './files.js';
import { isArchive, listFormats, listModels } from './model-formats.js';
import { isGzip, isZip } from './signatures.js';

/** The model in an archive. A gzipped one finds its side files beside the archive, and a zipped one inside it. */
export async function unpack(archive: OpenFile, entry?: string): Promise<OpenFile> {
  const file = gunzipped(archive);
  if (!isZip(file.bytes) || !isArchive(file.bytes, file.name)) {
    if (entry === undefined) return file;
    throw new MeshrayError(`${file.name}: it is not a ZIP archive, so it has no entry ${quote(entry)}`);
  }
  const zip = new Zip(file.bytes, file.name);
  return gunzipped(await zip.open(chooseEntry(zip, file.bytes, entry)));
}

function gunzipped(file: OpenFile): OpenFile {
  return isGzip(file.bytes) ? { ...file, bytes: gunzip(file.bytes, file.name) } : file;
}

function chooseEntry(zip: Zip, bytes: Uint8Array, wanted?: string): ZipEntry {
  const found = wanted === undefined ? undefined : zip.find(wanted);
  if (found) return found;
  const models = listModels(bytes);
  const fail = (problem: string): never => {
    throw new MeshrayError(`${zip.name}: ${problem}`);
  };
  if (models.length === 0) {
    const paths = Array.from(zip.directory.values(), ({ path }) => path);
    // A lone file may have any name, since its content will tell.
    if (paths.length === 1 && wanted === undefined) return zip.find(paths[0]) as ZipEntry;
    const contents =
      paths.length === 0
        ? 'is empty'
        : `holds no model, only ${paths.slice(0, 5).map(quote).join(', ')}${paths.length > 5 ? ' and more' : ''}`;
    fail(`this archive ${contents}. meshray reads ${listFormats()} models`);
  }
  if (wanted !== undefined) fail(`no entry is named ${quote(wanted)}. ${suggest(wanted, models)}`);
  if (models.length > 1) {
    fail(`it holds ${models.length} models. Name one with --entry PATH (entry in the library). ${listChoices(models)}`);
  }
  return zip.find(models[0]) as ZipEntry;
}
