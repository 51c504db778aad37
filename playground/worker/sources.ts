// Which of some files can be opened, and the scene that each starts as.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'jsonc-parser';
import { isModelName, isSceneFile, listModels, loadModel } from 'meshray';
import { createDocument, type SceneDocument, type Source } from '../documents/document.js';
import { type Files, folderOf, nameOf, stemOf } from '../documents/files.js';

const SIDE_FILE = /\.(mtl|bin|png|jpe?g|webp|ktx2|tga|bmp|hdr|exr|ttf|otf|woff)$/i;
const JSON_FILE = /\.json[c5]?$/i;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

const textOf = async (file: File): Promise<string> => legacyHookDecode(await bytesOf(file));

/** Scenes come first, then models. An SVG file beside either is a side file. */
export async function findSources(files: Files): Promise<Source[]> {
  const paths = [...files.keys()].sort((a, b) => a.split('/').length - b.split('/').length || a.localeCompare(b));
  const scenes: Source[] = [];
  const models: Source[] = [];
  for (const path of paths) {
    const file = files.get(path) as File;
    if (JSON_FILE.test(path) && placesObjects(await textOf(file))) scenes.push({ kind: 'scene', path });
    if (!isModelName(path)) continue;
    const entries = /\.zip$/i.test(path) ? listModels(await bytesOf(file)) : [];
    for (const entry of entries.length > 1 ? entries : [undefined]) models.push({ kind: 'model', path, entry });
  }
  if (scenes.length + models.length > 0) return [...scenes, ...models];
  const drawings = paths.filter((path) => /\.svg$/i.test(path));
  if (drawings.length > 0) return drawings.map((path) => ({ kind: 'drawing', path }));
  const unknown = paths.filter((path) => !SIDE_FILE.test(path));
  return unknown.length === 1 ? [await guessSource(unknown[0], files)] : [];
}

/** Tells a scene from the other JSON that models come with. */
function placesObjects(text: string): boolean {
  const first = text.includes('"objects"') ? parse(text)?.objects?.[0] : undefined;
  return (first?.shape ?? first?.model ?? first?.objects) !== undefined;
}

/** Goes by the content. If that is no model either, the library's error says what it is. */
async function guessSource(path: string, files: Files): Promise<Source> {
  const file = files.get(path) as File;
  const head = await bytesOf(file.slice(0, 65_536));
  if (isSceneFile(head, path) && (JSON_FILE.test(path) || /^\s*[{/]/.test(legacyHookDecode(head)))) {
    return { kind: 'scene', path };
  }
  await loadModel(file, { files: files.values() });
  return { kind: 'model', path };
}

export async function documentFrom(source: Source, sources: Source[], files: Files): Promise<SceneDocument> {
  const { kind, path, entry } = source;
  const file = files.get(path);
  if (!file) throw new Error(`${path} is no longer here. Open it again.`);
  const rest = { source, sources, files };
  if (kind === 'scene') return createDocument(path, await textOf(file), rest);
  return createDocument(`${folderOf(path)}${stemOf(entry ?? path)}.json`, sceneRound(source), rest);
}

function sceneRound({ kind, path, entry }: Source): string {
  const name = JSON.stringify(nameOf(path));
  const keys = kind === 'drawing' ? `"shape": "extrude", "svg": ${name}` : `"model": ${name}`;
  return `{
  "look": "model",
  "objects": [
    // Try adding "material": "gold" or "glass".
    { ${keys}${entry === undefined ? '' : `, "entry": ${JSON.stringify(entry)}`} }
  ]
}
`;
}
