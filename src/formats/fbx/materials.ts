import { fromBase64 } from '@exodus/bytes/base64.js';
import { cached } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import type { LoadedMaterial } from '../generated/three/core.js';
import { FBXTreeParser, type FbxNode } from '../generated/three/fbx.js';
import { lateTexture } from '../loaders/maps.js';
import { settlePhong } from '../loaders/phong.js';
import { type ModelSource, optional } from '../model-source.js';
import { imageLoader } from '../side-files.js';
import type { ThreeTexture } from '../three/types.js';
import type { Graph } from './graph.js';

/** Maps that three passes over, by the property that Maya's or 3ds Max's PBR materials connect them to. */
const pbrMaps: [RegExp, string][] = [
  [/\|(baseColor|base_color_map)$/, 'map'],
  [/\|(normalCamera|norm_map)$/, 'normalMap'],
  [/\|bump_map$/, 'bumpMap'],
  [/\|(specularRoughness|roughness_map|TEX_roughness_map)$/, 'roughnessMap'],
  [/\|(metalness|metalness_map|TEX_metallic_map)$/, 'metalnessMap'],
  [/\|(emissionColor|emit_color_map|TEX_emissive_map)$/, 'emissiveMap'],
  [/\|(opacity_map|cutout_map)$/, 'alphaMap'],
  [/\|ao_map$/, 'aoMap'],
];
const blenderMaps: [RegExp, string][] = [
  [/^Shininess(Exponent)?$/, 'roughnessMap'],
  [/^ReflectionFactor$/, 'metalnessMap'],
];
const readByThree =
  /^(Bump|NormalMap|TransparencyFactor|(Diffuse|Displacement|Emissive|Specular|Transparent)Color|Maya\|TEX_(ao|color|normal)_map)$/;

/** three's builder, with textures found by our rules and with more of what materials say. */
export class Builder extends FBXTreeParser {
  private readonly isFromBlender: boolean;
  private readonly loadImage;
  /** Several videos may name one file, and only one of them holds it. */
  private readonly embedded = new Map<string, string | ArrayBuffer>();

  constructor(
    private readonly graph: Graph,
    private readonly source: ModelSource,
  ) {
    super(undefined, undefined, true);
    this.isFromBlender = /^Blender/.test(graph.tree.FBXHeaderExtension?.Creator);
    this.loadImage = imageLoader(source, source.files);
    for (const video of graph.all('Video')) {
      if (video.Content?.length || video.Content?.byteLength) this.embedded.set(pathOf(video), video.Content);
    }
  }

  override parseImages(): object {
    return {};
  }

  override loadTexture(node: FbxNode): ThreeTexture {
    const paths = [...this.graph.children('Video', node), node].map(pathOf).filter(Boolean);
    const inside = paths.find((path) => this.embedded.has(path));
    return lateTexture(async () => (inside ? this.decode(inside) : paths[0] ? this.loadImage(paths[0]) : undefined));
  }

  override parseMaterial(node: FbxNode, textures: Map<number, ThreeTexture>): LoadedMaterial | null {
    // A newer file has only the later of each pair of names.
    node.Shininess ??= node.ShininessExponent;
    node.ShadingModel ??= 'phong';
    const material = super.parseMaterial(node, textures);
    if (!material) return null;
    // This one is already multiplied by the factor.
    if (node.Emissive) material.emissiveIntensity = 1;
    for (const [id, , property] of this.graph.childrenOf(node.id)) {
      const texture = property && !readByThree.test(property) ? this.getTexture(textures, id) : undefined;
      if (!property || !texture) continue;
      const [, key] =
        [...pbrMaps, ...(this.isFromBlender ? blenderMaps : [])].find(([name]) => name.test(property)) ?? [];
      if (key) material[key] = texture;
      else if (property !== 'AmbientColor') this.source.leaveOut(`${property.slice(0, 40)} textures`);
    }
    for (const key of ['map', 'emissiveMap']) if (material[key]) Object.assign(material[key], { colorSpace: 'srgb' });
    if (material.alphaMap) material.transparent = true;
    settlePhong(material, this.isFromBlender);
    return Object.assign(material, this.readPbr(node, material));
  }

  /** Blender writes its roughness as a shininess of 100 (1 − roughness)², and its metallic as the reflection factor. */
  private readPbr(node: FbxNode, { roughnessMap, metalnessMap }: LoadedMaterial): object {
    const property = (name: RegExp) => node[Object.keys(node).find((key) => name.test(key)) ?? '']?.value;
    const [roughness, metalness] = this.isFromBlender
      ? [1 - Math.sqrt(node.Shininess?.value ?? 25) / 10, node.ReflectionFactor?.value]
      : [property(/\|(roughness|specularRoughness)$/), property(/\|(metalness|metallic)$/)];
    if (roughness === undefined && !roughnessMap && !metalnessMap) return {};
    return {
      isMeshStandardMaterial: true,
      roughness: roughnessMap ? 1 : (roughness ?? 0.5),
      metalness: metalnessMap ? 1 : metalness,
    };
  }

  private readonly decode = cached((path: string) =>
    optional(this.source, async () => {
      const [content, name] = [this.embedded.get(path), `${this.source.name}: ${path}`];
      return this.source.decodeImage(
        typeof content === 'string' ? unpack(content, name) : new Uint8Array(content ?? []),
        name,
      );
    }),
  );
}

const pathOf = ({ RelativeFilename, Filename, FileName }: FbxNode): string =>
  String(RelativeFilename || Filename || FileName || '');

/** Each piece of a long one may be padded. */
function unpack(base64: string, name: string): Uint8Array {
  try {
    const pieces = base64.split(/(?<==)(?!=)/).map((piece) => fromBase64(piece));
    const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of pieces) {
      bytes.set(piece, at);
      at += piece.length;
    }
    return bytes;
  } catch (cause) {
    throw new MeshrayError(`${name}: its data is not valid base64`, { cause });
  }
}
