import { MeshrayError } from '../error.js';
import { normalizePath } from '../formats/archives/zip-directory.js';
import { type Files, fileName, foldName, type OpenFile } from '../formats/files.js';

const fold = (path: string): string => foldName(path.replaceAll('\\', '/'));

/**
 * Files that the user picked or dropped, as the file at `referrer` names them. They are found by name. Where names
 * repeat, the path from the referrer's folder decides, or else the folders that the reference ends with.
 */
export function pickedFiles(picked: Iterable<File>, referrer = ''): Files {
  const byName = new Map<string, File[]>();
  for (const file of picked) byName.set(fold(file.name), [...(byName.get(fold(file.name)) ?? []), file]);
  const namedBy = (from: string): Files => ({
    async open(reference) {
      const namesakes = byName.get(fold(fileName(reference))) ?? [];
      if (namesakes.length === 0) throw new MeshrayError(`cannot read "${reference}": it is not among the files given`);
      const path = fold(normalizePath(`${from || 'input'}/../${reference}`).path);
      const ending = `/${fold(reference).replace(/^(\.\.?\/)+/, '')}`;
      const matches = [
        namesakes,
        namesakes.filter((file) => fold(pathOf(file)) === path),
        namesakes.filter((file) => fold(pathOf(file)).endsWith(ending)),
      ].find(({ length }) => length === 1);
      if (!matches) {
        throw new MeshrayError(`cannot read "${reference}": several of the files given have that name. Give only one`);
      }
      return openBlob(matches[0], namedBy(pathOf(matches[0])));
    },
  });
  return namedBy(referrer);
}

export const pathOf = (blob: Blob & Partial<File>): string => blob.webkitRelativePath || blob.name || 'input';

export async function openBlob(blob: Blob & Partial<File>, files: Files): Promise<OpenFile> {
  const name = pathOf(blob);
  return { name, files, bytes: new Uint8Array(await blob.arrayBuffer().catch(explainFailure(name))) };
}

/** Fetches a file. Those that it names must be under its own folder, or one of `alsoAllowed`. */
export async function openUrl(url: URL, alsoAllowed: URL[], signal?: AbortSignal): Promise<OpenFile> {
  const hasFolder = URL.canParse('.', url);
  const name = hasFolder ? decodePath(url.pathname) : 'input';
  const response = await fetch(url, { signal }).catch(explainFailure(name));
  if (!response.ok) throw new MeshrayError(`cannot read ${name}: the server answered ${response.status}`);
  // Servers of single-page apps answer any unknown path with the app.
  if (response.headers.get('content-type')?.startsWith('text/html')) {
    throw new MeshrayError(`cannot read ${name}: the server sent a web page in its place. Check the path`);
  }
  const bytes = new Uint8Array(await response.arrayBuffer().catch(explainFailure(name)));
  return { name, bytes, files: hasFolder ? filesAt(new URL('.', url), alsoAllowed, signal) : pickedFiles([]) };
}

/** References start from `folder`. */
export function filesAt(folder: URL, alsoAllowed: URL[], signal?: AbortSignal): Files {
  const allowed = [folder, ...alsoAllowed];
  return {
    async open(reference) {
      const path = reference.replaceAll('\\', '/').replace(/[%?#]/g, encodeURIComponent);
      const url = URL.canParse(path, folder) ? new URL(path, folder) : undefined;
      if (url && allowed.some(({ href }) => url.href.startsWith(href))) return openUrl(url, allowed, signal);
      const folders = [...new Set(allowed.map(String))].join(' and ');
      throw new MeshrayError(`cannot read "${reference}": it is outside ${folders}. Allow its folder with root`);
    },
  };
}

export type FileListener = (path: string, bytes?: Uint8Array) => void;

/** Tells `onFile` of a file that is being opened, and later of those that it names. */
export async function report(opening: Promise<OpenFile>, reference: string, onFile?: FileListener): Promise<OpenFile> {
  const file = await opening.catch((error) => {
    onFile?.(reference);
    throw error;
  });
  onFile?.(file.name, file.bytes);
  return { ...file, files: reporting(file.files, onFile) };
}

export function reporting(files: Files, onFile?: FileListener): Files {
  return { open: (reference) => report(files.open(reference), reference, onFile) };
}

/** Unlike decodeURI, this leaves a stray % alone. */
function decodePath(path: string): string {
  return new URLSearchParams(`path=${path.replace(/[&+]/g, encodeURIComponent)}`).get('path') as string;
}

function explainFailure(name: string): (cause: Error) => never {
  return (cause) => {
    throw new MeshrayError(`cannot read ${name}: ${cause.message}`, { cause });
  };
}
