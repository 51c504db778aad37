// Which of some files can be opened, and the scene that each starts as.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'jsonc-parser';
import { isModelName, isSceneFile, listModels, type Scene } from 'meshray';
import type { Source } from '../documents/document.js';
import { type Files, nameOf } from '../documents/files.js';

const SIDE_FILE = /\.(mtl|bin|png|jpe?g|webp|ktx2|tga|bmp|hdr|exr|ttf|otf|woff)$/i;
const JSON_FILE = /\.json[c5]?$/i;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export const textOf = async (file: File): Promise<string> => legacyHookDecode(await bytesOf(file));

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

/** Goes by the content. If that is no model either, the library says what it is. */
async function guessSource(path: string, files: Files): Promise<Source> {
  const head = await bytesOf((files.get(path) as File).slice(0, 65_536));
  const isScene = isSceneFile(head, path) && (JSON_FILE.test(path) || /^\s*[{/]/.test(legacyHookDecode(head)));
  return { kind: isScene ? 'scene' : 'model', path };
}

/** A scene that shows a model as `loadModel` does. `model` is absent if it can't be read until more files come. */
export function sceneRoundModel({ path, entry }: Source, model?: Scene): string {
  const entryKey = entry === undefined ? '' : `, "entry": ${JSON.stringify(entry)}`;
  return sceneRound(`"model": ${JSON.stringify(nameOf(path))}${entryKey}`, model?.up);
}

export function sceneRoundDrawing({ path }: Source): string {
  return sceneRound(`"shape": "extrude", "svg": ${JSON.stringify(nameOf(path))}`);
}

function sceneRound(keys: string, up: Scene['up'] = 'y'): string {
  return `{
  "up": "${up}",
  "background": "#dde1e8",
  "render": { "ground": true },
  "objects": [
    // Try adding "material": "gold" or "glass".
    { ${keys} }
  ]
}
`;
}
