import type { Material } from '../../scene/schema/material.js';
import { toFraction, toRgb } from '../colors.js';
import { toLinear } from './layers.js';
import { defaultUnit, type ModelPart } from './model-part.js';
import { parseColor } from './property-rows.js';
import type { Element } from './xml.js';

const kinds = ['pbmetallic', 'pbspecular', 'translucent', 'pbmetallictexture', 'pbspeculartexture'];
/** A dielectric's Fresnel reflectance at normal incidence. */
const f0 = 0.04;
/** In metres. Any distance would do, and this one keeps the colour of real plastics clear of 0 and 1. */
const ATTENUATION_DISTANCE = 0.001;

/** What the display properties of a property group's entry add to its colour. */
export function finishOf(group: Element, index: number, part: ModelPart, leaveOut: (what: string) => void): Material {
  const id = group.number('displaypropertiesid');
  if (id === undefined) return {};
  const names = kinds.map((kind) => `${kind}displayproperties`);
  const { children } = part.resource(group, id, names);
  const entry = children[index] ?? children[0];
  const fraction = (key: string, fallback: number) => toFraction(entry.number(key) ?? fallback);
  switch (entry?.name) {
    case 'pbmetallic':
      return { metallic: fraction('metallicness', 0), roughness: fraction('roughness', 1) };
    case 'pbspecular': {
      const [red, green, blue] = toLinear(parseColor(entry.text('specularcolor')) ?? 0x383838ff);
      return { specularColor: [red / f0, green / f0, blue / f0], roughness: 1 - fraction('glossiness', 0) };
    }
    case 'translucent': {
      const [red = 0, green = red, blue = red] = entry.numbers('attenuation') ?? [];
      const [redIndex = 1, ior = redIndex] = entry.numbers('refractiveindex') ?? [];
      return {
        color: [1, 1, 1],
        transmission: 1,
        roughness: fraction('roughness', 0),
        ior: Math.min(Math.max(ior, 1), 10),
        attenuationColor: toRgb([red, green, blue].map((perMetre) => Math.exp(-perMetre * ATTENUATION_DISTANCE))),
        attenuationDistance: ATTENUATION_DISTANCE / (part.unit ?? defaultUnit).size,
      };
    }
  }
  leaveOut('metallic and specular textures');
  return {};
}
