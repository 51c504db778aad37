import { cached } from '../../cached.js';
import { luminance } from '../../maths/color.js';
import type { Image } from '../../scene/image.js';
import type { Material } from '../../scene/schema/material.js';
import { type ImageTexture, toEmission } from '../colors.js';
import { combineImages } from '../combine-images.js';
import type { imageLoader } from '../side-files.js';
import { colorMap, isNormalMap, isTiny } from '../texture-defaults.js';
import type { PixelSource } from '../texture-opener.js';
import type { MtlEntry, MtlMap } from './mtl.js';
import { convertValues } from './values.js';

type ImageLoader = ReturnType<typeof imageLoader>;

const solid: Image = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

const readMaps = ['kd', 'd', 'ke', 'pr', 'pm', 'norm', 'bump'];
/** Where Blender puts these maps unless it is asked for the PBR statements. */
const blenderMaps: Record<string, string> = { ns: 'pr', refl: 'pm' };

/** Turns MTL's Phong materials into glTF's. */
export class Converter {
  constructor(
    private readonly loadImage: ImageLoader,
    private readonly withPixels: PixelSource,
    private readonly leaveOut: (what: string) => void,
  ) {}

  async convert(entry: MtlEntry): Promise<Material> {
    const { values, isFromBlender } = entry;
    const rename = (keyword: string) =>
      isFromBlender && Object.hasOwn(blenderMaps, keyword) ? blenderMaps[keyword] : keyword;
    const maps = new Map([...entry.maps].map(([keyword, map]) => [rename(keyword), map]));
    this.noteUnread({ ...entry, maps });
    const textures: (ImageTexture | undefined)[] = [];
    for (const keyword of readMaps) textures.push(await this.loadTexture(maps.get(keyword), keyword));
    const [diffuse, cutout, emission, roughness, metallic, normal, bump] = textures;
    const material = convertValues(entry, this.leaveOut);
    // Exporters that let a map replace a colour leave the colour out, or black.
    const isUnset = (keyword: string) => !values.get(keyword)?.some((value) => value > 0);
    if (maps.has('kd') && isUnset('kd')) material.color = diffuse ? [1, 1, 1] : [0.8, 0.8, 0.8];
    if (diffuse) {
      const { alphaMode, vertexColors } = await this.colorMap(diffuse.image);
      // A see-through material would pick up even an alpha channel that isn't in use.
      const image =
        alphaMode === 'opaque' && material.opacity !== 1 ? await this.cutOut(diffuse.image)(solid) : diffuse.image;
      Object.assign(material, { texture: { ...diffuse, image }, vertexColors });
      if (material.opacity === 1) material.alphaMode = alphaMode;
    }
    if (cutout) {
      material.texture = { ...(diffuse ?? cutout), image: await this.cutOut(diffuse?.image)(cutout.image) };
      material.alphaMode = 'blend';
    }
    if (emission) Object.assign(material, { emissionTexture: emission }, isUnset('ke') && toEmission([1, 1, 1]));
    const either = roughness ?? metallic;
    if (either) {
      material.metallicRoughnessTexture = { ...either, image: await this.pack(roughness?.image)(metallic?.image) };
      Object.assign(material, roughness && { roughness: 1 }, metallic && { metallic: 1 });
    }
    const normalTexture = normal ?? (bump && (await this.isNormalMap(bump.image)) ? bump : undefined);
    if (bump && !normalTexture) this.leaveOut('height maps (bump)');
    if (normalTexture) {
      material.normalTexture = { ...normalTexture, nearest: false };
      material.normalScale = maps.get(normal ? 'norm' : 'bump')?.options.get('-bm')?.[0] ?? 1;
    }
    return material;
  }

  private noteUnread({ values, maps }: MtlEntry): void {
    if (values.has('spectral')) this.leaveOut('spectral colours');
    for (const [keyword, { statement, path, options }] of maps) {
      const [base = 0, gain = 1] = options.get('-mm') ?? [];
      if (readMaps.includes(keyword)) {
        if (base !== 0 || gain !== 1) this.leaveOut('the map option -mm');
      } else if (keyword !== 'ka' || path !== maps.get('kd')?.path) {
        // An ambient map that repeats the colour map adds nothing, since ambient light falls on that.
        this.leaveOut(`${statement.slice(0, 40)} textures`);
      }
    }
  }

  private readonly colorMap = cached((image: Image) => colorMap(image, this.withPixels));
  private readonly isNormalMap = cached(async (image: Image) => isNormalMap(await this.withPixels(image)));

  private async loadTexture(map: MtlMap | undefined, keyword: string): Promise<ImageTexture | undefined> {
    const whole = map && (await this.loadImage(map.path));
    if (!whole) return undefined;
    const image = map.channel && ['d', 'pr', 'pm'].includes(keyword) ? await this.channelOf(whole)(map.channel) : whole;
    const [scaleU = 1, scaleV = 1] = map.options.get('-s') ?? [];
    const [offsetU = 0, offsetV = 0] = map.options.get('-o') ?? [];
    const wrap = map.options.get('-clamp')?.[0] ? 'clamp' : 'repeat';
    // MTL's v runs up the image, and ours down.
    return { image, wrap, nearest: isTiny(image), scale: [scaleU, scaleV], offset: [offsetU, 1 - scaleV - offsetV] };
  }

  /** One channel as a grey picture: red, green, blue, the matte (alpha), or else luminance. */
  private readonly channelOf = cached((image: Image) =>
    cached(async (letter: string) => {
      const channel = 'rgbm'.indexOf(letter);
      return combineImages(await this.withPixels(image), undefined, (pixel, _, result) => {
        result.fill(channel < 0 ? luminance(pixel[0], pixel[1], pixel[2]) : pixel[channel], 0, 3);
      });
    }),
  );

  /** A `map_d` gives opacity by its alpha if it has any, else by its brightness. */
  private readonly cutOut = cached((diffuse: Image | undefined) =>
    cached(async (map: Image) => {
      if (map === diffuse) return diffuse;
      const cutout = await this.withPixels(map);
      const hasAlpha = cutout.data.some((value, i) => i % 4 === 3 && value < 255);
      return combineImages(await this.withPixels(diffuse), cutout, (color, opacity, result) => {
        for (let i = 0; i < 3; i++) result[i] = color[i];
        result[3] = hasAlpha ? opacity[3] : luminance(opacity[0], opacity[1], opacity[2]);
      });
    }),
  );

  private readonly pack = cached((roughness: Image | undefined) =>
    cached(async (metallic: Image | undefined) =>
      combineImages(await this.withPixels(roughness), await this.withPixels(metallic), (rough, metal, result) => {
        result[1] = rough[1];
        result[2] = metal[2];
      }),
    ),
  );
}
