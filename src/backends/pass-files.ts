import { MeshrayError } from '../error.js';
import type { Frame } from '../render/frame.js';
import { type PassName, passNames } from '../scene/data-passes.js';

type Encoder = (frame: Frame, values: Float32Array | Uint32Array) => Promise<Uint8Array>;

function asExr(...channels: string[]): Encoder {
  return async ({ width, height }, data) =>
    (await import('./exr.js')).encodeExr({ width, height, data: data as Float32Array }, channels);
}

/** As in COCO's panoptic format: an id is red + 256 × green + 65536 × blue. */
const asIdPng: Encoder = async ({ width, height }, ids) => {
  const data = new Uint8Array(ids.map((id) => id + 0xff000000).buffer);
  return (await import('./png.js')).toUntaggedPng({ width, height, data });
};

const passFormats: Record<PassName, { extension: string; encode: Encoder }> = {
  // More readers open a lone Y channel than a lone Z.
  depth: { extension: 'exr', encode: asExr('Y') },
  normal: { extension: 'exr', encode: asExr('R', 'G', 'B') },
  albedo: { extension: 'exr', encode: asExr('R', 'G', 'B') },
  id: { extension: 'png', encode: asIdPng },
};

const endingOf = (name: PassName) => `.${name}.${passFormats[name].extension}`;

/** How the names of the files for some passes end. */
export function passEndings(passes: readonly PassName[] = []): string[] {
  return passes.length > 0 ? [...passes.map(endingOf), '.json'] : [];
}

/** How a `.json` file that describes a frame starts. */
export const JSON_START = '{\n  "generator": "meshray",';

/**
 * Encodes each of a frame's passes, and JSON that holds its camera and the names of its ids. The keys are how the files'
 * names end: `.depth.exr`, `.normal.exr`, `.albedo.exr`, `.id.png` and `.json`.
 *
 * @example
 * const files = await encodePasses(await render(scene, { passes: ['depth', 'id'] }));
 * for (const [ending, bytes] of Object.entries(files)) await writeFile(`part${ending}`, bytes);
 */
export async function encodePasses(frame: Frame): Promise<Record<string, Uint8Array>> {
  if (!frame.passes)
    throw new MeshrayError("this frame has no passes. Render with some, such as { passes: ['depth'] }.");
  const files: Record<string, Uint8Array> = {};
  for (const name of passNames) {
    const values = frame.passes[name];
    if (values) files[endingOf(name)] = await passFormats[name].encode(frame, values);
  }
  files['.json'] = new TextEncoder().encode(describe(frame));
  return files;
}

function describe({ width, height, camera, views, idNames }: Frame): string {
  const ids = idNames && Object.fromEntries(idNames.slice(1).map((name, index) => [index + 1, name ?? null]));
  const json = JSON.stringify({ generator: 'meshray', width, height, camera, views, ids }, null, 2);
  // A list of numbers goes on one line. No string can match, since a line break in one is escaped.
  return `${json.replace(/\[\n[^\]]*\]/g, (list) => list.replace(/\s/g, '').replaceAll(',', ', '))}\n`;
}
