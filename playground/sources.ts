import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isModelName, listClips, loadModel, MeshrayError } from 'meshray';

/** A scene's text, and the files that it may name. */
export interface Source {
  name: string;
  text: string;
  files: File[];
}

const bundled = import.meta.glob<string>('../scenes/*.json', { query: '?raw', import: 'default', eager: true });

export const examples: Source[] = Object.entries(bundled).map(([path, text]) => ({
  name: path.slice('../scenes/'.length),
  text,
  files: [],
}));

/** Opens the scene among the files, or else writes one round the model. Other files join the current scene's. */
export async function sourceFrom(files: File[], current: Source): Promise<Source> {
  const scene = files.find(({ name }) => /\.jsonc?$/i.test(name));
  if (scene) return { name: scene.name, text: legacyHookDecode(new Uint8Array(await scene.arrayBuffer())), files };
  const model = files.find(({ name }) => isModelName(name));
  if (model) return { name: model.name, text: await sceneRound(model, files), files };
  if (!files.some(({ name }) => /\.(mtl|bin|png|jpe?g|webp|tga|bmp|hdr)$/i.test(name))) {
    throw new MeshrayError(`cannot open ${files[0].name}: choose an OBJ, STL, PLY, glTF or GLB model, or a JSON scene`);
  }
  const kept = current.files.filter((old) => files.every(({ name }) => name !== old.name));
  return { ...current, files: [...kept, ...files] };
}

async function sceneRound(model: File, files: File[]): Promise<string> {
  const scene = await loadModel(model, { files });
  const { up, background, render } = scene;
  const clips = listClips(scene).map(({ name }) => JSON.stringify(name));
  const clipHint = clips.length > 0 ? `\n    // Its clips: ${clips.join(', ')}, or "none".` : '';
  const clip = clips.length > 0 ? ', "clip": 0' : '';
  return `{
  "up": "${up}",
  "background": ${JSON.stringify(background)},
  "render": { "ground": ${render?.ground} },
  "objects": [
    // Try adding "material": "gold" or "glass".${clipHint}
    { "model": ${JSON.stringify(model.name)}${clip} }
  ]
}
`;
}
