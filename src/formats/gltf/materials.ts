import { cached } from '../../cached.js';
import { largest } from '../../check/numbers.js';
import type { Material } from '../../scene/schema/material.js';
import { toEmission, toFraction, toRgb } from '../colors.js';
import type { Field } from './field.js';
import { readFinishes } from './finishes.js';
import { fromSpecularGlossiness } from './specular-glossiness.js';
import type { TextureReader } from './textures.js';

const alphaModes = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

const toAmount = (value: number) => Math.min(Math.max(value, 0), largest);

/** Converts materials when they are first used, so that an image that nothing shows is never decoded. */
export class MaterialReader {
  private readonly names = new Map<Field, string>();

  constructor(
    root: Field,
    private readonly textures: TextureReader,
  ) {
    const taken = new Set(['default']);
    for (const material of root.get('materials').items()) {
      let name = material.get('name').text('') || `material ${material.key}`;
      while (taken.has(name)) name += ` ${material.key}`;
      taken.add(name);
      this.names.set(material, name);
    }
  }

  /** The name of the parts that use a material. glTF's names may repeat, so a repeat has its index added. */
  nameOf(material: Field): string {
    return this.names.get(material) ?? material.fail('"materials" must be a list');
  }

  readonly read = cached(async (material: Field): Promise<Material> => {
    const coverage = {
      doubleSided: material.get('doubleSided').value === true,
      alphaMode: material.get('alphaMode').choose(alphaModes, 'OPAQUE'),
      alphaCutoff: Math.max(0, material.get('alphaCutoff').number(0.5)),
    };
    const unlit = material.extension('KHR_materials_unlit').exists;
    const base = await this.readBase(material, unlit);
    if (coverage.alphaMode === 'opaque') base.opacity = 1;
    if (unlit) return { ...base, ...coverage, unlit };

    const strength = material.extension('KHR_materials_emissive_strength').get('emissiveStrength').number(1);
    const emission = material
      .get('emissiveFactor')
      .numbers([0, 0, 0])
      .map((value) => value * Math.max(0, strength));
    const emissionTexture = emission.some(Boolean)
      ? await this.textures.read(material.get('emissiveTexture'))
      : undefined;
    // Without its map, the whole surface would glow.
    const hasLostMap = material.get('emissiveTexture').exists && !emissionTexture;
    const finishes = await readFinishes(material, (use) => this.textures.read(use));
    return {
      ...base,
      ...coverage,
      ...finishes,
      ...(await this.readSpecular(material.extension('KHR_materials_specular'))),
      ...(await this.readGlass(material, Boolean(finishes.diffuseTransmission))),
      ...toEmission(hasLostMap ? [0, 0, 0] : emission),
      emissionTexture,
      normalTexture: await this.textures.read(material.get('normalTexture')),
      normalScale: material.get('normalTexture').get('scale').number(1),
      occlusionTexture: await this.textures.read(material.get('occlusionTexture')),
      occlusionStrength: toFraction(material.get('occlusionTexture').get('strength').number(1)),
    };
  });

  private async readBase(material: Field, unlit: boolean): Promise<Material> {
    const glossy = material.extension('KHR_materials_pbrSpecularGlossiness');
    if (glossy.exists && !unlit) {
      const diffuse = await this.textures.read(glossy.get('diffuseTexture'));
      const specular = await this.textures.withPixels(
        await this.textures.read(glossy.get('specularGlossinessTexture')),
      );
      return fromSpecularGlossiness(glossy, specular ? await this.textures.withPixels(diffuse) : diffuse, specular);
    }
    const pbr = material.get('pbrMetallicRoughness');
    const color = pbr.get('baseColorFactor').numbers([1, 1, 1, 1]);
    return {
      color: toRgb(color),
      opacity: toFraction(color[3]),
      metallic: toFraction(pbr.get('metallicFactor').number(1)),
      roughness: toFraction(pbr.get('roughnessFactor').number(1)),
      texture: await this.textures.read(pbr.get('baseColorTexture')),
      metallicRoughnessTexture: unlit ? undefined : await this.textures.read(pbr.get('metallicRoughnessTexture')),
    };
  }

  private async readSpecular(specular: Field): Promise<Material> {
    if (!specular.exists) return {};
    const [red, green, blue] = specular.get('specularColorFactor').numbers([1, 1, 1]).map(toAmount);
    return {
      specular: toFraction(specular.get('specularFactor').number(1)),
      specularColor: [red, green, blue],
      specularTexture: await this.textures.read(specular.get('specularTexture')),
      specularColorTexture: await this.textures.read(specular.get('specularColorTexture')),
    };
  }

  private async readGlass(material: Field, isTranslucent: boolean): Promise<Material> {
    // An index of 0 stands for infinity.
    const ior = Math.min(1000, Math.max(1, material.extension('KHR_materials_ior').get('ior').number(1.5) || 1000));
    const glass = material.extension('KHR_materials_transmission');
    const transmission = toFraction(glass.get('transmissionFactor').number(0));
    if (transmission === 0 && !isTranslucent) return { ior };

    const volume = material.extension('KHR_materials_volume');
    const attenuationDistance = toAmount(volume.get('attenuationDistance').number(0));
    return {
      ior,
      transmission,
      transmissionTexture: await this.textures.read(glass.get('transmissionTexture')),
      thin: !(volume.get('thicknessFactor').number(0) > 0),
      ...(attenuationDistance > 0 && {
        attenuationDistance,
        attenuationColor: toRgb(volume.get('attenuationColor').numbers([1, 1, 1])),
      }),
    };
  }
}
