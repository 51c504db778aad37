import { toDegrees } from '../../maths/vector.js';
import type { Material } from '../../scene/schema/material.js';
import { type ImageTexture, toFraction, toRgb } from '../colors.js';
import type { Field } from './field.js';

interface Finish {
  /** Its numbers and colours. The first turns it on. */
  read(extension: Field): Material;
  /** Our names for its textures are glTF's. */
  textures: (keyof Material & `${string}Texture`)[];
}

const fraction = (field: Field): number => toFraction(field.number(0));
const within = (field: Field, fallback: number, min: number, max: number): number =>
  Math.min(Math.max(field.number(fallback), min), max);

const finishes: Record<string, Finish> = {
  KHR_materials_clearcoat: {
    read: (coat) => ({
      clearcoat: fraction(coat.get('clearcoatFactor')),
      clearcoatRoughness: fraction(coat.get('clearcoatRoughnessFactor')),
      clearcoatNormalScale: coat.get('clearcoatNormalTexture').get('scale').number(1),
    }),
    textures: ['clearcoatTexture', 'clearcoatRoughnessTexture', 'clearcoatNormalTexture'],
  },
  KHR_materials_sheen: {
    read: (sheen) => ({
      sheenColor: toRgb(sheen.get('sheenColorFactor').numbers([0, 0, 0])),
      sheenRoughness: fraction(sheen.get('sheenRoughnessFactor')),
    }),
    textures: ['sheenColorTexture', 'sheenRoughnessTexture'],
  },
  KHR_materials_iridescence: {
    read: (film) => ({
      iridescence: fraction(film.get('iridescenceFactor')),
      iridescenceIor: within(film.get('iridescenceIor'), 1.3, 1, 1000),
      iridescenceThickness: within(film.get('iridescenceThicknessMaximum'), 400, 0, 1e6),
      iridescenceThicknessMinimum: within(film.get('iridescenceThicknessMinimum'), 100, 0, 1e6),
    }),
    textures: ['iridescenceTexture', 'iridescenceThicknessTexture'],
  },
  KHR_materials_anisotropy: {
    read: (brushing) => ({
      anisotropy: fraction(brushing.get('anisotropyStrength')),
      anisotropyRotation: toDegrees(brushing.get('anisotropyRotation').number(0)) % 360,
    }),
    textures: ['anisotropyTexture'],
  },
  KHR_materials_diffuse_transmission: {
    read: (leaf) => ({
      diffuseTransmission: fraction(leaf.get('diffuseTransmissionFactor')),
      diffuseTransmissionColor: toRgb(leaf.get('diffuseTransmissionColorFactor').numbers([1, 1, 1])),
    }),
    textures: ['diffuseTransmissionTexture', 'diffuseTransmissionColorTexture'],
  },
  KHR_materials_dispersion: {
    read: (prism) => ({ dispersion: within(prism.get('dispersion'), 0, 0, 40) }),
    textures: [],
  },
};

export const finishExtensions = Object.keys(finishes);

/** The keys of a material's finishes. One that is off gives none, and its images aren't decoded. */
export async function readFinishes(
  material: Field,
  readTexture: (use: Field) => Promise<ImageTexture | undefined>,
): Promise<Material> {
  const keys: Material = {};
  for (const [name, finish] of Object.entries(finishes)) {
    const extension = material.extension(name);
    const values = extension.exists ? finish.read(extension) : {};
    if (![Object.values(values)[0]].flat().some(Boolean)) continue;
    Object.assign(keys, values);
    for (const texture of finish.textures) keys[texture] = await readTexture(extension.get(texture));
  }
  return keys;
}
