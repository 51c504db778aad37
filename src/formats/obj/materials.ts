import { cached } from '../../cached.js';
import { luminance } from '../../maths/color.js';
import type { Image } from '../../scene/image.js';
import type { Material } from '../../scene/scene.js';
import { type ImageTexture, toEmission, toFraction, toRgb } from '../colors.js';
import { combineImages } from '../combine-images.js';
import { type ModelSource, optional } from '../model-source.js';
import { Scanner } from '../scanner.js';
import { imageLoader, openNearby } from '../side-files.js';
import { type MtlEntry, type MtlMap, parseMtl } from './mtl.js';

type ImageLoader = ReturnType<typeof imageLoader>;

const solid: Image = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

/** Reads the files on each `mtllib` line, and converts the materials that are used. */
export async function readMaterials(
  source: ModelSource,
  lines: Set<string>,
  used: Set<string>,
): Promise<Map<string, Material>> {
  const materials = new Map<string, Material>();
  let hasAllLibraries = true;
  for (const path of new Set([...lines].flatMap(splitLibraries))) {
    const file = await optional(source, () => openNearby(source.files, path));
    hasAllLibraries &&= file !== undefined;
    if (!file) continue;
    const converter = new Converter(imageLoader(source, file.files));
    for (const [name, entry] of parseMtl(await Scanner.open(file.bytes, file.name))) {
      if (used.has(name) && !materials.has(name)) materials.set(name, await converter.convert(entry));
    }
  }
  for (const name of used) {
    if (!hasAllLibraries || materials.has(name) || /^(default|\(null\))$/i.test(name)) continue;
    source.warn(`${source.name}: no MTL file defines the material "${name}". A plain colour is used instead`);
  }
  return materials;
}

/** Names may hold spaces, so only their extensions show where they end. */
function splitLibraries(line: string): string[] {
  return line.split(/(?<=\.mtl"?)\s+/i).map((path) => path.replace(/^"(.*)"$/, '$1'));
}

/** Turns MTL's Phong materials into glTF's. */
class Converter {
  constructor(private readonly loadImage: ImageLoader) {}

  async convert(entry: MtlEntry): Promise<Material> {
    const { values, maps } = entry;
    const [diffuse, cutout, emission, roughness, metallic, normal, bump] = await Promise.all(
      ['kd', 'd', 'ke', 'pr', 'pm', 'norm', 'bump'].map((keyword) => this.loadTexture(maps.get(keyword), keyword)),
    );
    const material = convertValues(entry);
    // Exporters that let a map replace a colour leave the colour out, or black.
    const isUnset = (keyword: string) => !values.get(keyword)?.some((value) => value > 0);
    if (maps.has('kd') && isUnset('kd')) material.color = diffuse ? [1, 1, 1] : [0.8, 0.8, 0.8];
    // Only `map_d` makes holes: a see-through material would otherwise pick up the alpha of `map_Kd`.
    if (diffuse)
      material.texture = material.opacity === 1 ? diffuse : { ...diffuse, image: this.cutOut(diffuse.image)(solid) };
    if (cutout) {
      material.texture = { ...(diffuse ?? cutout), image: this.cutOut(diffuse?.image)(cutout.image) };
      material.alphaMode = 'blend';
    }
    if (emission) Object.assign(material, { emissionTexture: emission }, isUnset('ke') && toEmission([1, 1, 1]));
    const either = roughness ?? metallic;
    if (either) {
      material.metallicRoughnessTexture = { ...either, image: this.pack(roughness?.image)(metallic?.image) };
      Object.assign(material, roughness && { roughness: 1 }, metallic && { metallic: 1 });
    }
    const normalTexture = normal ?? (bump && isNormalMap(bump.image) ? bump : undefined);
    if (normalTexture) {
      material.normalTexture = normalTexture;
      material.normalScale = maps.get(normal ? 'norm' : 'bump')?.options.get('-bm')?.[0] ?? 1;
    }
    return material;
  }

  private async loadTexture(map: MtlMap | undefined, keyword: string): Promise<ImageTexture | undefined> {
    const whole = map && (await this.loadImage(map.path));
    if (!whole) return undefined;
    const image = map.channel && ['d', 'pr', 'pm'].includes(keyword) ? this.channelOf(whole)(map.channel) : whole;
    const [scaleU = 1, scaleV = 1] = map.options.get('-s') ?? [];
    const [offsetU = 0, offsetV = 0] = map.options.get('-o') ?? [];
    const wrap = map.options.get('-clamp')?.[0] ? 'clamp' : 'repeat';
    // MTL's v runs up the image, and ours down.
    return { image, wrap, scale: [scaleU, scaleV], offset: [offsetU, 1 - scaleV - offsetV] };
  }

  /** One channel as a grey picture: red, green, blue, the matte (alpha), or else luminance. */
  private readonly channelOf = cached((image: Image) =>
    cached((letter: string) => {
      const channel = 'rgbm'.indexOf(letter);
      return combineImages(image, undefined, (pixel, _, result) => {
        result.fill(channel < 0 ? luminance(pixel[0], pixel[1], pixel[2]) : pixel[channel], 0, 3);
      });
    }),
  );

  /** A `map_d` gives opacity by its alpha if it has any, else by its brightness. */
  private readonly cutOut = cached((diffuse: Image | undefined) =>
    cached((cutout: Image) => {
      if (cutout === diffuse) return diffuse;
      const hasAlpha = cutout.data.some((value, i) => i % 4 === 3 && value < 255);
      return combineImages(diffuse, cutout, (color, opacity, result) => {
        for (let i = 0; i < 3; i++) result[i] = color[i];
        result[3] = hasAlpha ? opacity[3] : luminance(opacity[0], opacity[1], opacity[2]);
      });
    }),
  );

  private readonly pack = cached((roughness: Image | undefined) =>
    cached((metallic: Image | undefined) =>
      combineImages(roughness, metallic, (rough, metal, result) => {
        result[1] = rough[1];
        result[2] = metal[2];
      }),
    ),
  );
}

function convertValues({ values }: MtlEntry): Material {
  const number = (keyword: string) => values.get(keyword)?.[0];
  const color = (keyword: string, fallback: number) => {
    const [red, green = red, blue = red] = values.get(keyword) ?? [fallback];
    return [red, green, blue];
  };
  const [diffuse, specular] = [color('kd', 0.8), color('ks', 0.5)];
  const model = number('illum') ?? 2;
  const exponent = Math.max(0, number('ns') ?? 30);
  const material: Material = {
    color: toRgb(diffuse),
    metallic: toFraction(number('pm') ?? 0),
    // The GGX lobe as wide as this Blinn-Phong one (Walter et al., 2007).
    roughness: toFraction(number('pr') ?? (2 / (exponent + 2)) ** 0.25),
    specular: model < 2 ? 0 : toFraction(2 * Math.max(...specular)),
    // Exporters disagree on which way round `Tr` and `d` run, but none means a surface to be invisible.
    opacity: toFraction(number('d') ?? 1 - (number('tr') ?? 0)) || 1,
    ...toEmission(color('ke', 0)),
  };
  const isMirror = (model === 3 || model === 5) && Math.max(...diffuse) < 0.1 && Math.max(...specular) > 0.5;
  if (isMirror) return { ...material, color: toRgb(specular), metallic: 1 };
  const ior = Math.min(number('ni') ?? 1, 10);
  const isGlass = (model === 6 || model === 7) && ior > 1 && material.opacity === 1;
  return isGlass ? { ...material, color: [1, 1, 1], roughness: 0, specular: 1, transmission: 1, ior } : material;
}

/** `bump` was meant for height maps, which are grey, but now mostly holds normal maps, which are blue. */
function isNormalMap({ data }: Image): boolean {
  let blueness = 0;
  for (let i = 0; i < data.length; i += 4) blueness += data[i + 2] - data[i];
  return blueness / (data.length / 4) > 32;
}
