import type * as z from 'zod/mini';
import { between, fraction, nonNegative, number, positive } from '../../check/numbers.js';
import type { Rgb } from '../../maths/color.js';
import { colorTextureChoice, imageTexture } from './texture.js';
import { choice, color, either, flag, numbers, rule } from './values.js';

const gain: typeof color = either('a CSS colour or [r, g, b]', [
  color,
  numbers<Rgb>(3).check(rule((rgb) => rgb.some((channel) => channel < 0) && 'a colour has no negative parts.')),
]);

const black: Rgb = [0, 0, 0];
const white: Rgb = [1, 1, 1];

const value = <Schema extends z.ZodMiniType>(schema: Schema, fallback: z.output<Schema>, description: string) => ({
  schema,
  fallback,
  description,
});

/** By the glTF spec, colour maps are sRGB and all others are plain numbers. */
const map = <Schema extends z.ZodMiniType = typeof imageTexture>(
  encoding: 'srgb' | 'linear',
  description: string,
  schema = imageTexture as z.ZodMiniType as Schema,
) => ({ schema, encoding, description });

/**
 * Every parameter of a material. The schema, the defaults, `ResolvedMaterial`, the kernel's `MaterialParameters` struct
 * and the packing all follow from this table.
 */
export const materialParameters = {
  color: value(color, white, 'The base colour.'),
  metallic: value(fraction, 0, '1 for a metal.'),
  roughness: value(fraction, 0.5, 'From 0, polished, to 1.'),
  specular: value(fraction, 1, "The strength of a non-metal's highlights; 0 is pure matte."),
  specularColor: value(gain, white, "Multiplies a non-metal's reflectance head-on. In [ ], it may be over 1."),
  reflectivity: value(fraction, 0, 'The share of the material that a perfect mirror replaces.'),
  transmission: value(fraction, 0, '1 for glass.'),
  ior: value(between(1, 1000), 1.5, 'The index of refraction.'),
  thin: value(flag, false, "Glass with no thickness, which doesn't bend light."),
  attenuationColor: value(color, white, 'The colour that white light turns after "attenuationDistance" inside glass.'),
  attenuationDistance: value(positive, 1, "In the scene's units."),
  doubleSided: value(flag, true, "If false, faces aren't seen from behind."),
  emission: value(color, black, 'The colour that it glows. With "emissionTexture", white unless given.'),
  emissionIntensity: value(nonNegative, 1, 'Multiplies "emission".'),
  unlit: value(flag, false, 'Shows the colour as it is, with no shading.'),
  opacity: value(fraction, 1, 'Under 1, it makes "alphaMode" "blend" unless that is given.'),
  alphaMode: value(choice(['opaque', 'mask', 'blend']), 'opaque', 'How alpha is used.'),
  alphaCutoff: value(nonNegative, 0.5, 'In "mask" mode, less alpha than this is a hole.'),
  vertexColors: value(flag, false, "Whether a mesh's vertex colours multiply the colour."),
  texture: map('srgb', 'Multiplies "color".', colorTextureChoice),
  metallicRoughnessTexture: map('linear', 'Its green multiplies "roughness" and its blue "metallic".'),
  normalTexture: map('linear', 'A tangent-space normal map.'),
  normalScale: value(number, 1, "The normal map's strength."),
  occlusionTexture: map('linear', 'Its red dims ambient light.'),
  occlusionStrength: value(fraction, 1, "The occlusion map's strength."),
  emissionTexture: map('srgb', 'Multiplies "emission".'),
  transmissionTexture: map('linear', 'Its red multiplies "transmission".'),
  specularTexture: map('linear', 'Its alpha multiplies "specular".'),
  specularColorTexture: map('srgb', 'Multiplies "specularColor".'),
  clearcoat: value(fraction, 0, 'The strength of a layer of varnish.'),
  clearcoatRoughness: value(fraction, 0, "The varnish's roughness."),
  clearcoatTexture: map('linear', 'Its red multiplies "clearcoat".'),
  clearcoatRoughnessTexture: map('linear', 'Its green multiplies "clearcoatRoughness".'),
  clearcoatNormalTexture: map('linear', "The varnish's own normal map."),
  clearcoatNormalScale: value(number, 1, "That map's strength."),
  sheenColor: value(color, black, "The colour of cloth's soft rim of light."),
  sheenRoughness: value(fraction, 0, 'How far the sheen spreads from the rim.'),
  sheenColorTexture: map('srgb', 'Multiplies "sheenColor".'),
  sheenRoughnessTexture: map('linear', 'Its alpha multiplies "sheenRoughness".'),
  iridescence: value(fraction, 0, "The strength of a thin film's colours."),
  iridescenceIor: value(between(1, 1000), 1.3, "The film's index of refraction."),
  iridescenceThickness: value(nonNegative, 400, "The film's thickness in nanometres; with a texture, its greatest."),
  iridescenceThicknessMinimum: value(nonNegative, 100, "The film's thickness where that texture is black."),
  iridescenceTexture: map('linear', 'Its red multiplies "iridescence".'),
  iridescenceThicknessTexture: map('linear', "Its green sets the film's thickness, between those two."),
  anisotropy: value(fraction, 0, "How far highlights stretch along the texture's u, as on brushed metal."),
  anisotropyRotation: value(number, 0, 'Turns that direction anticlockwise, in degrees.'),
  anisotropyTexture: map('linear', 'Its red and green give the direction, and its blue multiplies "anisotropy".'),
  diffuseTransmission: value(fraction, 0, 'The share of diffuse light that comes out of the other side, as in a leaf.'),
  diffuseTransmissionColor: value(color, white, "That light's colour."),
  diffuseTransmissionTexture: map('linear', 'Its alpha multiplies "diffuseTransmission".'),
  diffuseTransmissionColorTexture: map('srgb', 'Multiplies "diffuseTransmissionColor".'),
  dispersion: value(between(0, 40), 0, 'How far solid glass splits colours: 20 over its Abbe number.'),
};

export type MaterialParameters = typeof materialParameters;
export type ParameterName = keyof MaterialParameters;
export type TextureName = ParameterName & ('texture' | `${string}Texture`);
