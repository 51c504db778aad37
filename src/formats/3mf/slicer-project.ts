// What PrusaSlicer, and Bambu Studio and its forks such as Orca, keep beside the model: which meshes are real parts, and
// the filaments that they are printed in.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MeshrayError, messageOf } from '../../error.js';
import type { Zip } from '../archives/zip.js';
import type { OpenFile } from '../files.js';
import type { ModelSource } from '../model-source.js';
import { parseColor } from './property-rows.js';
import { type Element, readXml } from './xml.js';

/** A piece of an object: one of its components in Bambu Studio, and a run of its triangles in PrusaSlicer. */
export interface Volume {
  /** A component's objectid. */
  id?: number;
  range?: { first: number; last: number };
  name?: string;
  /** Counted from 1. With none, it takes its object's. */
  filament?: number;
  /** What it is, if it is not a part. */
  helper?: string;
}

export interface ObjectSettings {
  name?: string;
  filament?: number;
  volumes: Volume[];
}

export interface SlicerProject {
  /** sRGB 0xRRGGBBAA. */
  filamentColors: (number | undefined)[];
  /** By their ids in the root model. */
  objects: ReadonlyMap<number, ObjectSettings>;
}

const helpers: [type: RegExp, what: string][] = [
  [/modifier|^1$/i, 'modifier volumes'],
  [/^negative/i, 'negative volumes, and the holes that they would cut'],
  [/^support/i, 'support blockers and enforcers'],
];

/** A file that is no slicer's has no objects and no filaments. */
export async function readSlicerProject(zip: Zip, source: ModelSource): Promise<SlicerProject> {
  /** The model is still worth seeing without its settings. */
  async function read<Result>(name: string, parse: (file: OpenFile) => Result | Promise<Result>) {
    const entry = zip.find(`Metadata/${name}`);
    try {
      return entry && (await parse(await zip.open(entry)));
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw error;
      source.warn(`${error.message.replace(/\.$/, '')}. The slicer's settings in it are not applied`);
    }
  }

  for (const name of ['custom_gcode_per_layer.xml', 'Prusa_Slicer_custom_gcode_per_print_z.xml']) {
    // Type 0 is a change of colour, and 2 of extruder.
    const changes = await read(name, ({ bytes }) => /<(layer|code) [^<>]*\btype="[02]"/.test(legacyHookDecode(bytes)));
    if (changes) source.leaveOut('changes of filament at a height');
  }
  return {
    filamentColors:
      (await read('project_settings.config', bambuColors)) ?? (await read('Slic3r_PE.config', prusaColors)) ?? [],
    objects:
      (await read('model_settings.config', readObjects)) ??
      (await read('Slic3r_PE_model.config', readObjects)) ??
      new Map(),
  };
}

function bambuColors({ bytes, name }: OpenFile): SlicerProject['filamentColors'] {
  try {
    return [JSON.parse(legacyHookDecode(bytes))?.filament_colour ?? []].flat().map((text) => parseColor(String(text)));
  } catch (error) {
    throw new MeshrayError(`${name}: the JSON is damaged: ${messageOf(error)}`);
  }
}

/** PrusaSlicer shows an extruder's own colour, and its filament's if it has none. */
function prusaColors({ bytes }: OpenFile): SlicerProject['filamentColors'] {
  const text = legacyHookDecode(bytes);
  const [extruders, filaments] = ['extruder', 'filament'].map((key) => {
    const list = new RegExp(`^; *${key}_colour *=(.*)`, 'm').exec(text)?.[1].split(';') ?? [];
    return list.map((item) => parseColor(item.replace(/["\s]/g, '')));
  });
  return Array.from({ length: Math.max(extruders.length, filaments.length) }, (_, i) => extruders[i] ?? filaments[i]);
}

async function readObjects(file: OpenFile): Promise<SlicerProject['objects']> {
  const settings = (object: Element): ObjectSettings => ({
    ...nameAndFilament(object),
    volumes: object.children.filter(({ name }) => name === 'part' || name === 'volume').map(readVolume),
  });
  return new Map((await readXml(file)).all('object').map((object) => [object.id(), settings(object)]));
}

function readVolume(volume: Element): Volume {
  const type =
    volume.text('subtype') ??
    metadata(volume, 'volume_type') ??
    metadata(volume, 'part_type') ??
    metadata(volume, 'modifier') ??
    '';
  const [first, last] = [volume.number('firstid'), volume.number('lastid')];
  return {
    ...nameAndFilament(volume),
    id: volume.number('id'),
    range: first !== undefined && last !== undefined ? { first, last } : undefined,
    helper: helpers.find(([pattern]) => pattern.test(type))?.[1],
  };
}

function nameAndFilament(element: Element) {
  const filament = Number(metadata(element, 'extruder'));
  return { name: metadata(element, 'name'), filament: filament >= 1 ? Math.floor(filament) : undefined };
}

function metadata(element: Element, key: string): string | undefined {
  return element.children.find((child) => child.name === 'metadata' && child.text('key') === key)?.text('value');
}
