import { cached } from '../../cached.js';
import { toDegrees } from '../../maths/vector.js';
import type { Image } from '../../scene/image.js';
import type { Wrap } from '../../scene/snapshot.js';
import type { ImageTexture } from '../colors.js';
import { combineImages } from '../combine-images.js';
import { encodeAsSrgb, invertGreen, readPixels } from './pixels.js';
import { numberOf, Three, type ThreeMaterial, type ThreeTexture, textureOf } from './types.js';

const wrapOf = (mode: number): Wrap =>
  mode === Three.RepeatWrapping ? 'repeat' : mode === Three.MirroredRepeatWrapping ? 'mirror' : 'clamp';

/** Reads a material's maps, and each of their images once. */
export class TextureReader {
  private readonly pixels = cached(readPixels);
  private readonly srgb = cached(encodeAsSrgb);
  private readonly inverted = cached(invertGreen);
  private readonly withAlpha = combiner((color, alpha, result) => {
    result.set(color);
    result[3] = (color[3] * alpha[1]) / 255;
  });
  private readonly packed = combiner((rough, metal, result) => {
    result[1] = rough[1];
    result[2] = metal[2];
  });

  constructor(private readonly leaveOut: (what: string) => void) {}

  /** A map of plain numbers. */
  read(material: ThreeMaterial, key: string): ImageTexture | undefined {
    const texture = textureOf(material, key);
    if (!texture) return undefined;
    const image = texture.isCompressedTexture ? undefined : this.pixels(texture.image);
    if (!image) return void this.leaveOut('textures that are compressed, not yet loaded or otherwise unreadable');
    const { channel = 0 } = texture;
    if (channel > 1) this.leaveOut('texture coordinates past the second set. The first is used');
    return {
      image,
      coords: channel === 1 ? 1 : 0,
      wrap: [wrapOf(texture.wrapS), wrapOf(texture.wrapT)],
      nearest: texture.magFilter === Three.NearestFilter,
      ...this.mappingOf(texture),
    };
  }

  /** Ours are always sRGB, and three's only if they say so. */
  readColors(material: ThreeMaterial, key: string): ImageTexture | undefined {
    const texture = this.read(material, key);
    const { colorSpace = 'srgb' } = textureOf(material, key) ?? {};
    const isLinear = colorSpace === '' || colorSpace.endsWith('linear');
    return texture && isLinear ? { ...texture, image: this.srgb(texture.image as Image) } : texture;
  }

  /** `map`, with the green of `alphaMap` multiplied into its alpha. */
  readBase(material: ThreeMaterial): ImageTexture | undefined {
    const [color, alpha] = [this.readColors(material, 'map'), this.read(material, 'alphaMap')];
    return alpha ? this.withAlpha(color, alpha) : color;
  }

  readMetallicRoughness(material: ThreeMaterial): ImageTexture | undefined {
    const [rough, metal] = [this.read(material, 'roughnessMap'), this.read(material, 'metalnessMap')];
    return rough?.image === metal?.image ? rough : this.packed(rough, metal);
  }

  /** Our scale is one number, so a y of the other sign goes into the picture. */
  readNormals(material: ThreeMaterial, key: string, scaleKey: string): [ImageTexture | undefined, number] {
    const texture = this.read(material, key);
    const [x, y] = ['x', 'y'].map((axis) => numberOf((material[scaleKey] ?? {}) as ThreeMaterial, axis, 1));
    return [texture && x * y < 0 ? { ...texture, image: this.inverted(texture.image as Image) } : texture, x];
  }

  private mappingOf(texture: ThreeTexture): Pick<ImageTexture, 'scale' | 'rotate' | 'offset'> {
    const [a, b, c, d, e, f] = uvTransform(texture);
    // Our meshes hold 1 − v, and with `flipY` the picture's rows are counted from its far end.
    const sign = texture.flipY ? -1 : 1;
    const [uToU, uToV, vToU, vToV] = [a, sign * b, -c, -sign * d];
    const offset: [number, number] = [c + e, Number(texture.flipY) + sign * (d + f)];
    if (![a, b, c, d, e, f].every((value) => Math.abs(value) < 1e30)) return {};
    const angle = Math.atan2(-uToV, uToU);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    // three turns and then scales, and we scale and then turn.
    if (Math.abs(cos * vToU - sin * vToV) > 1e-4 * Math.hypot(vToU, vToV)) {
      this.leaveOut('the shear of a texture that is both turned and stretched');
    }
    return { scale: [Math.hypot(uToU, uToV), sin * vToU + cos * vToV], rotate: toDegrees(angle), offset };
  }
}

/** Makes one texture of two, laid out as the first that there is. Each pair of images is combined once. */
function combiner(combine: Parameters<typeof combineImages>[2]) {
  const images = cached((first?: Image) => cached((second?: Image) => combineImages(first, second, combine)));
  return (first?: ImageTexture, second?: ImageTexture): ImageTexture => ({
    ...(first ?? second),
    image: images(first?.image as Image | undefined)(second?.image as Image | undefined),
  });
}

/** The three columns of a texture's 2×3 matrix. three itself brings `matrix` up to date only when it renders. */
function uvTransform({ matrixAutoUpdate, matrix, offset, repeat, center, rotation }: ThreeTexture): number[] {
  if (!matrixAutoUpdate) return [0, 1, 3, 4, 6, 7].map((at) => matrix.elements[at]);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [a, b, c, d] = [repeat.x * cos, -repeat.y * sin, repeat.x * sin, repeat.y * cos];
  return [
    a,
    b,
    c,
    d,
    offset.x + center.x - a * center.x - c * center.y,
    offset.y + center.y - b * center.x - d * center.y,
  ];
}
