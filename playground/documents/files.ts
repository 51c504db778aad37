/** Each file by its path from the folder that was opened, or by its name if it came alone. */
export type Files = Map<string, File>;

export const nameOf = (path: string): string => path.replace(/^.*[/\\]/s, '');

export const folderOf = (path: string): string => path.slice(0, path.length - nameOf(path).length);

/** The name without its extension, or its two if the last is .gz. */
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*(\.gz)?$/i, '');

export const sizeOf = (files: Iterable<File>): number => [...files].reduce((total, { size }) => total + size, 0);

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

/** A file that comes again by itself replaces the one of its name, in whichever folder that is. */
export function mergeFiles(old: Files, added: Files): Files {
  const merged = new Map(old);
  for (const [path, file] of added) {
    const namesakes = path.includes('/') ? [] : [...old.keys()].filter((known) => nameOf(known) === path);
    merged.set(namesakes.length === 1 ? namesakes[0] : path, file);
  }
  return merged;
}

const uses: [pattern: RegExp, json: string][] = [
  [/\.(png|jpe?g|webp|ktx2|tga|bmp)$/i, '"material": { "texture": { "image": FILE } }'],
  [/\.(hdr|exr)$/i, '"environment": FILE'],
  [/\.(ttf|otf|woff)$/i, '{ "shape": "text", "text": "Hello", "font": FILE }'],
];

/** What to say of files that were opened and changed nothing. */
export function explainUnused(names: string[]): string {
  const [name, another] = names;
  if (another)
    return `None of these ${names.length} files is a model or a scene. They are kept for one that names them.`;
  const json = uses.find(([pattern]) => pattern.test(name))?.[1].replace('FILE', () => JSON.stringify(name));
  return `${name} is not a model or a scene. ${json ? `To use it here, write ${json}` : 'Open the model that uses it.'}`;
}
