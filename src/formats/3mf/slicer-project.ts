// Finds the settings of PrusaSlicer, or of Bambu Studio and its forks such as Orca.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MeshrayError } from '../../error.js';
import type { Zip } from '../archives/zip.js';
import type { OpenFile } from '../files.js';
import type { ModelSource } from '../model-source.js';
import { parseColor } from './property-rows.js';
import { readPrusa3Paintings, readPrusa3Project } from './prusa3-project.js';
import {
  filamentOf,
  helperOf,
  type ObjectSettings,
  parseJson,
  prusaColors,
  type SlicerProject,
  type Volume,
} from './slicer-settings.js';
import { type Element, readXml } from './xml.js';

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
  const prusa3 = await read('PrusaSlicer3_project.json', readPrusa3Project);
  const colors =
    (await read('project_settings.config', readBambuColors)) ?? (await read('Slic3r_PE.config', readPrusaColors));
  const objects =
    (await read('model_settings.config', readObjects)) ?? (await read('Slic3r_PE_model.config', readObjects));
  return {
    filamentColors: colors ?? prusa3?.filamentColors ?? [],
    objects: objects ?? prusa3?.objects ?? new Map(),
    paintings: await read('Slic3r_facets_annotation.json', readPrusa3Paintings),
  };
}

function readBambuColors(file: OpenFile): SlicerProject['filamentColors'] {
  return [parseJson(file)?.filament_colour ?? []]
    .flat()
    .map((text) => (typeof text === 'string' ? parseColor(text) : undefined));
}

function readPrusaColors({ bytes }: OpenFile): SlicerProject['filamentColors'] {
  const text = legacyHookDecode(bytes);
  const list = (key: string) => new RegExp(`^; *${key} *=(.*)`, 'm').exec(text)?.[1].replace(/["\s]/g, '').split(';');
  return prusaColors(list('extruder_colour'), list('filament_colour'));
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
    metadata(volume, 'modifier');
  const [first, last] = [volume.number('firstid'), volume.number('lastid')];
  return {
    ...nameAndFilament(volume),
    id: volume.number('id'),
    range: first !== undefined && last !== undefined ? { first, last } : undefined,
    helper: helperOf(type),
  };
}

function nameAndFilament(element: Element) {
  return { name: metadata(element, 'name'), filament: filamentOf(metadata(element, 'extruder')) };
}

function metadata(element: Element, key: string): string | undefined {
  return element.children.find((child) => child.name === 'metadata' && child.text('key') === key)?.text('value');
}
