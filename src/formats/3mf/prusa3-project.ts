// PrusaSlicer 3 keeps its settings and its painting in JSON.
import * as z from 'zod/mini';
import { MeshrayError } from '../../error.js';
import type { OpenFile } from '../files.js';
import { filamentOf, helperOf, parseJson, prusaColors, type SlicerProject } from './slicer-settings.js';

const list = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), []);
const settings = z.nullish(z.object({ extruder: z.nullish(z.number()) }));

const projectSchema = z.object({
  objects: list(
    z.object({
      id: z.number(),
      object_settings: settings,
      volumes: list(z.object({ id: z.number(), type: z.optional(z.string()), volume_settings: settings })),
    }),
  ),
  config_containers: list(
    z.object({
      configuration: z.nullish(
        z.object({
          project_settings: z.nullish(z.object({ extruder_colour: list(z.string()) })),
          filament_settings: z.nullish(z.object({ filament_colour: list(z.string()) })),
        }),
      ),
    }),
  ),
});

const paintingsSchema = z.array(
  z.object({ id: z.number(), mmSegmentationFacets: list(z.object({ triangle: z.number(), dividing: z.string() })) }),
);

function parse<Schema extends z.ZodMiniType>(schema: Schema, file: OpenFile): z.output<Schema> {
  const { data, error } = z.safeParse(schema, parseJson(file));
  if (error) throw new MeshrayError(`${file.name}: ${error.issues[0].path.join('.') || 'it'} is not as expected`);
  return data;
}

/** A project may be set up for several printers. The first gives the colours. */
export function readPrusa3Project(file: OpenFile): SlicerProject {
  const { objects, config_containers } = parse(projectSchema, file);
  const { project_settings, filament_settings } = config_containers[0]?.configuration ?? {};
  const entries = objects.map(({ id, object_settings, volumes }) => {
    const parts = volumes.map(({ id, type, volume_settings }) => ({
      id,
      helper: helperOf(type),
      filament: filamentOf(volume_settings?.extruder),
    }));
    return [id, { filament: filamentOf(object_settings?.extruder), volumes: parts }] as const;
  });
  const filamentColors = prusaColors(project_settings?.extruder_colour, filament_settings?.filament_colour);
  return { filamentColors, objects: new Map(entries) };
}

export function readPrusa3Paintings(file: OpenFile): SlicerProject['paintings'] {
  const entries = parse(paintingsSchema, file).flatMap(({ id, mmSegmentationFacets }) => {
    const codes = new Map(mmSegmentationFacets.map(({ triangle, dividing }) => [triangle, dividing]));
    return codes.size > 0 ? [[id, { codes, isPrusa: true }] as const] : [];
  });
  return new Map(entries);
}
