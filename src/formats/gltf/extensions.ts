import type { Field } from './field.js';
import { finishExtensions } from './finishes.js';

const read = new Set([
  ...finishExtensions,
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
]);

/** Metadata, sound, physics, behaviour and choices other than the default: the picture at rest is the same without. */
const harmless = [
  /^KHR_(xmp|xmp_json_ld|animation_pointer|interactivity|node_(selectability|hoverability))$/,
  /^EXT_(structural_metadata|feature_metadata|mesh_features|instance_features|mesh_manifold)$/,
  /^(MSFT_lod|MSFT_packing_\w+|FB_geometry_metadata|AGI_\w+|KHR_implicit_shapes)$/,
  /^VRMC_(vrm|vrm_animation|springBone\w*|node_constraint)$/,
  /^[A-Z]+_(audio|physics|collider|collision)/,
];

/** What the commoner extensions that aren't read would have added. */
const effects: Record<string, string> = {
  EXT_texture_avif: 'AVIF textures',
  MSFT_texture_dds: 'DDS textures',
  VRM: 'toon shading',
  VRMC_materials_mtoon: 'toon shading',
};

const changesNothing = (name: string) => read.has(name) || harmless.some((pattern) => pattern.test(name));
const isKnown = (name: string) => changesNothing(name) || Object.hasOwn(effects, name);

/** Whether the shape is right without an extension. glTF's naming scheme gives the scope of one that we don't know. */
export function canDoWithout(name: string): boolean {
  return isKnown(name) || /^[A-Z\d]+_(materials|texture|lights|techniques)_(?!displacement)/.test(name);
}

/** What the picture lacks for want of the extensions on one object. */
export function findLosses(owner: Field): string[] {
  return namesOn(owner).flatMap((name) => describeLoss(name) ?? []);
}

/** The same for the whole file. An extension that we don't know may act from anywhere in it, and VRM does. */
export function findFileLosses(root: Field): string[] {
  const declared = ['extensionsUsed', 'extensionsRequired'].flatMap((list) => root.get(list).items());
  return [...declared.map((item) => item.text()), ...namesOn(root)]
    .filter((name) => !isKnown(name) || name === 'VRM')
    .flatMap((name) => describeLoss(name) ?? []);
}

function namesOn(owner: Field): string[] {
  const { value } = owner.get('extensions');
  return typeof value === 'object' && value ? Object.keys(value) : [];
}

function describeLoss(name: string): string | undefined {
  if (changesNothing(name)) return undefined;
  return Object.hasOwn(effects, name) ? `${effects[name]} (${name})` : `the extension ${name.slice(0, 80)}`;
}
