import * as z from 'zod/mini';
import { between, fraction, nonNegative, number, positive } from '../../check/numbers.js';
import { quote } from '../../check/suggest.js';
import type { Image } from '../image.js';
import type { Rgb } from '../snapshot.js';
import { choice, color, either, field, flag, linearColor, numbers, pair, pixels, rule, text } from './values.js';

const wrap = choice(['repeat', 'clamp', 'mirror']);
const patterns = ['checker', 'brick', 'wood'] as const;
const image = pixels<Image>(4);

const isNotFileName = rule<string>(
  (name) => name.includes('.') && `names a pattern. For a picture, write { "image": ${quote(name)} }.`,
);
const patternName = choice(patterns, isNotFileName);

const mapping = {
  scale: field(either('a number or [u, v]', [number, pair]), 'How many times the texture repeats. Default 1.'),
  offset: field(pair, 'Added to the texture coordinates last.'),
  rotate: field(number, 'Turns the texture coordinates anticlockwise, in degrees.'),
};
const sampling = {
  wrap: field(either('a name or two', [wrap, z.tuple([wrap, wrap])]), 'What lies past the edges. Default "repeat".'),
  nearest: field(flag, 'Magnifies into sharp squares.'),
  coords: field(z.literal([0, 1]), "1 reads the mesh's second set of texture coordinates."),
};

const gain: typeof color = either('a CSS colour or [r, g, b]', [
  color,
  numbers<Rgb>(3).check(rule((rgb) => rgb.some((channel) => channel < 0) && 'a colour has no negative parts.')),
]);

const imageTexture = z.strictObject({ image, ...mapping, ...sampling });

const colorTexture = z
  .strictObject({
    image: field(image, 'A PNG, JPEG, WebP, TGA or BMP picture.'),
    pattern: field(choice(patterns), 'A computed pattern, in place of a picture.'),
    colors: field(z.tuple([color, color]), "The pattern's two colours."),
    ...mapping,
    ...sampling,
  })
  .check(
    rule(({ image, pattern, colors }) => {
      if (!image === !pattern) return 'a texture needs either "image" or "pattern".';
      return !pattern && colors && '"colors" goes with "pattern". To tint a picture, set the material\'s "color".';
    }),
  );

export const materialSchema = z.strictObject({
  base: field(text, 'The name of a material to start from, such as "gold".'),
  color: field(color, 'The base colour.'),
  metallic: field(fraction, '1 for a metal. Default 0.'),
  roughness: field(fraction, 'From 0, polished, to 1. Default 0.5.'),
  specular: field(fraction, "The strength of a non-metal's highlights; 0 is pure matte. Default 1."),
  specularColor: field(gain, "Multiplies a non-metal's reflectance head-on. In [ ], it may be over 1. Default white."),
  reflectivity: field(fraction, 'The share of the material that a perfect mirror replaces. Default 0.'),
  transmission: field(fraction, '1 for glass. Default 0.'),
  ior: field(between(1, 1000), 'The index of refraction. Default 1.5.'),
  thin: field(flag, "Glass with no thickness, which doesn't bend light."),
  attenuationColor: field(color, 'The colour that white light turns after "attenuationDistance" inside glass.'),
  attenuationDistance: field(positive, "In the scene's units. Default 1."),
  doubleSided: field(flag, "If false, faces aren't seen from behind. Default true."),
  emission: field(color, 'The colour that it glows.'),
  emissionIntensity: field(nonNegative, 'Multiplies "emission". Default 1.'),
  unlit: field(flag, 'Shows the colour as it is, with no shading.'),
  opacity: field(fraction, 'Default 1.'),
  alphaMode: field(choice(['opaque', 'mask', 'blend']), 'How alpha is used. Default "blend" if "opacity" is under 1.'),
  alphaCutoff: field(nonNegative, 'In "mask" mode, less alpha than this is a hole. Default 0.5.'),
  vertexColors: field(flag, "Whether a mesh's vertex colours multiply the colour."),
  texture: field(either("a pattern's name or a texture", [patternName, colorTexture]), 'Multiplies "color".'),
  metallicRoughnessTexture: field(imageTexture, 'Its green multiplies "roughness" and its blue "metallic".'),
  normalTexture: field(imageTexture, 'A tangent-space normal map.'),
  normalScale: field(number, "The normal map's strength. Default 1."),
  occlusionTexture: field(imageTexture, 'Its red dims ambient light.'),
  occlusionStrength: field(fraction, "The occlusion map's strength. Default 1."),
  emissionTexture: field(imageTexture, 'Multiplies "emission".'),
  transmissionTexture: field(imageTexture, 'Its red multiplies "transmission".'),
  specularTexture: field(imageTexture, 'Its alpha multiplies "specular".'),
  specularColorTexture: field(imageTexture, 'Multiplies "specularColor".'),
});

export const materialChoiceSchema = either("a material's name, a colour or a material", [
  text,
  linearColor,
  materialSchema,
]);

/** glTF's metallic-roughness material, such as `{ color: 'hotpink', roughness: 0.3 }`. */
export type Material = z.input<typeof materialSchema>;
/** A material, the name of one, or a colour. */
export type MaterialChoice = z.input<typeof materialChoiceSchema>;
export type Texture = NonNullable<Material['texture']>;
export type CheckedMaterial = z.output<typeof materialSchema>;
export type CheckedTexture = z.output<typeof colorTexture>;
