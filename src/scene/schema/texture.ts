import * as z from 'zod/mini';
import { number } from '../../check/numbers.js';
import { quote } from '../../check/suggest.js';
import type { Image } from '../image.js';
import { choice, color, either, field, flag, pair, pixels, rule } from './values.js';

const wrap = choice(['repeat', 'clamp', 'mirror']);
const patterns = ['checker', 'brick', 'wood'] as const;
/** glTF's. The first word says whether texels are blended, and the last whether mip levels are. */
const minFilters = [
  'nearest',
  'linear',
  'nearestMipmapNearest',
  'linearMipmapNearest',
  'nearestMipmapLinear',
  'linearMipmapLinear',
] as const;
export type MinFilter = (typeof minFilters)[number];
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
  minFilter: field(choice(minFilters), 'How it shrinks, as in glTF. Default "linearMipmapLinear".'),
  coords: field(z.literal([0, 1]), "1 reads the mesh's second set of texture coordinates."),
};

export const imageTexture = z.strictObject({ image, ...mapping, ...sampling });

const colorTexture = z
  .strictObject({
    image: field(image, 'A PNG, JPEG, WebP, KTX2, TGA or BMP picture.'),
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

export const colorTextureChoice = either("a pattern's name or a texture", [patternName, colorTexture]);

export type CheckedTexture = z.output<typeof colorTexture>;
