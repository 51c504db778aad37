import * as z from 'zod/mini';
import { cameraSchema } from './camera.js';
import { lightsSchema } from './light.js';
import { materialChoiceSchema } from './material.js';
import {
  animationSchema,
  asciiSchema,
  backgroundSchema,
  environmentSchema,
  imageSchema,
  renderSchema,
} from './settings.js';
import { stepSchema } from './transform.js';
import { axisName, field, flag, text } from './values.js';

export const materialTableSchema = z.record(text, materialChoiceSchema);
export const transformSchema = z.array(stepSchema);

/** The keys that every object has, whether it is a shape, a model or a group. */
export const placementSchema = z.strictObject({
  name: field(text, 'For scene.get(name), and for "parts" of a group round it.'),
  transform: field(transformSchema, 'Steps, applied in the order written.'),
  material: field(materialChoiceSchema, "A material's name, a colour or a material."),
  parts: field(materialTableSchema, 'Materials for named parts, or for named objects inside.'),
  castShadow: field(flag, 'If false, it blocks no light, but is still seen. Default: as its group, or true.'),
});

/** An object as a script may leave it. What is inside a group is checked in its turn. */
export const objectSchema = z.strictObject({
  ...placementSchema.shape,
  mesh: z.optional(z.unknown()),
  objects: z.optional(z.unknown()),
  materials: z.optional(materialTableSchema),
  fileMaterials: z.optional(z.map(text, z.unknown())),
});

/** Everything in a scene but its objects, which nest too deeply and are too many to parse in one go. */
export const setupSchema = z.strictObject({
  image: field(imageSchema, "The picture's size."),
  up: field(
    axisName,
    'The axis that points up, such as "z" or "-z", for the default camera, lights, ground and turntable. Default "y".',
  ),
  camera: field(cameraSchema, 'What is left out is fitted to the objects.'),
  background: field(backgroundSchema, 'A colour, "transparent" or "environment".'),
  lights: field(lightsSchema, 'Left out, the scene gets studio lighting.'),
  environment: field(
    environmentSchema,
    'The path of an .hdr or .exr map, which lights the scene in place of the studio.',
  ),
  materials: field(materialTableSchema, 'Materials by name, for objects to use.'),
  animation: field(animationSchema, 'The length and pace of the animation.'),
  render: field(renderSchema, 'How the picture is computed.'),
  ascii: field(asciiSchema, 'How the picture is drawn as text.'),
});

export type Placement = z.input<typeof placementSchema>;
export type Setup = z.input<typeof setupSchema>;
export type CheckedSetup = z.output<typeof setupSchema>;
