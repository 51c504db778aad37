import { MeshrayError } from '../error.js';

export interface OpenFile {
  /** What messages call the file. */
  name: string;
  bytes: Uint8Array;
  /** Opens the files that this one refers to. */
  files: Files;
}

/** All that the readers need of a file system. Each platform decides what may be read. */
export interface Files {
  /** `reference` is a path as the file being read gives it. Throws a MeshrayError if it is missing or not allowed. */
  open(reference: string): Promise<OpenFile>;
}

/** For bytes and text, which have no folder. */
export const noFiles: Files = {
  async open(reference) {
    throw new MeshrayError(
      `cannot read "${reference}": input that is not a file has no folder. Name one with --root DIR (root in the library)`,
    );
  },
};

/** The last step of a path from any system. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** In lower case, without its dot. Empty if there is none. */
export function extensionOf(path: string): string {
  return /\.([^./\\]*)$/.exec(path)?.[1].toLowerCase() ?? '';
}

/** The name of what a .gz file holds. Any other name stays as it is. */
export function withoutGzip(path: string): string {
  return path.replace(/\.gz$/i, '');
}

/** Windows and macOS ignore letter case and how accents are composed, so references made there often differ in them. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Some exporters don't escape, so a "%" that starts no escape stands for itself. */
export function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
