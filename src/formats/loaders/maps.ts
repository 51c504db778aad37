// A loader is given textures with no pixels. Those that are shown get theirs afterwards, by our own side-file rules.
import { cached } from '../../cached.js';
import type { Image } from '../../scene/image.js';
import { type LoadedMaterial, Texture } from '../generated/three/core.js';
import { isNormalMap, isTiny } from '../texture-defaults.js';
import type { PixelSource } from '../texture-opener.js';
import { toGrey } from '../three/pixels.js';
import { Three, type ThreeTexture, textureOf } from '../three/types.js';

/** Gives nothing, and warns, if the image can't be had. */
export type ImageOpener = () => Promise<Image | undefined>;

interface LateTexture extends ThreeTexture {
  open?: ImageOpener;
  /** The channel that a map of single numbers is in, from 0 for red, if the file says. */
  component?: number;
}

export function lateTexture(open: ImageOpener, component?: number): ThreeTexture {
  const wrap = Three.RepeatWrapping;
  return Object.assign(new Texture(), { open, component, wrapS: wrap, wrapT: wrap });
}

const colorMaps = ['map', 'emissiveMap', 'specularColorMap'];
const numberMaps = ['alphaMap', 'normalMap', 'bumpMap', 'roughnessMap', 'metalnessMap', 'aoMap'];
const hasAlpha = ({ data }: Image): boolean => data.some((value, at) => at % 4 === 3 && value < 255);

/** Makes a function that fills in a material's maps. One whose image can't be had is removed. */
export function mapLoader(withPixels: PixelSource): (material: LoadedMaterial) => Promise<void> {
  const channelOf = cached((image: Image) => cached((channel: number) => toGrey(image, channel)));
  const usesAlpha = cached(hasAlpha);
  return async (material) => {
    const images = new Map<string, Image | undefined>();
    for (const key of [...colorMaps, ...numberMaps]) {
      const texture: LateTexture | undefined = textureOf(material, key);
      if (!texture) continue;
      let image = await withPixels(await texture.open?.());
      images.set(key, image);
      // An opacity map is read by its alpha if it has any.
      const { component = image && key === 'alphaMap' && usesAlpha(image) ? 3 : undefined } = texture;
      if (image && component !== undefined && !colorMaps.includes(key)) image = channelOf(image)(component);
      const isSharp = image && isTiny(image) && key !== 'normalMap' && key !== 'bumpMap';
      // Materials may share a texture and use it differently.
      material[key] = image && { ...texture, image, ...(isSharp && { magFilter: Three.NearestFilter }) };
      if (!image) doWithout(material, key);
    }
    const [color, alpha, bump] = ['map', 'alphaMap', 'bumpMap'].map((key) => images.get(key));
    const { component = 3 }: Partial<LateTexture> = textureOf(material, 'alphaMap') ?? {};
    if (alpha && alpha === color && component === 3) material.alphaMap = undefined;
    if (bump && !material.normalMap && isNormalMap(bump)) {
      Object.assign(material, { normalMap: material.bumpMap, bumpMap: undefined });
    }
  };
}

/** A map multiplies its number or colour, which is therefore no guide without it. */
function doWithout(material: LoadedMaterial, key: string): void {
  const { color, userData } = material;
  if (key === 'map') {
    const { r, g, b } = color.copy(userData.plainColor ?? color);
    if (r + g + b === 0 || r + g + b === 3) color.setScalar(0.8);
  }
  if (key === 'emissiveMap') material.emissive?.setScalar(0);
  if (key === 'metalnessMap') material.metalness = 0;
  if (key === 'roughnessMap') material.roughness = 0.5;
}
