// What a triangle's pid and p1, p2 and p3 mean: base materials, colours, textures, and mixtures and layers of those.
import { cached, getOrMake } from '../../cached.js';
import type { Material } from '../../scene/schema/material.js';
import { plainMaterial } from '../colors.js';
import { fileName } from '../files.js';
import { finishOf } from './display-properties.js';
import { blend, fromLinear, type Stack, toLinear, WHITE } from './layers.js';
import type { ModelPart } from './model-part.js';
import { notAColor, parseColor } from './property-rows.js';
import type { Textures } from './textures.js';
import type { Element } from './xml.js';

/** What becomes a part of a mesh. */
export interface Look {
  name: string;
  material(): Material | Promise<Material>;
}

export interface PropertyGroup {
  element: Element;
  count: number;
  /** For a triangle whose first corner has this index. Equal looks are one object. */
  look(index: number): Look;
  /** A corner's sRGB 0xRRGGBBAA, which multiplies the look. */
  color?(index: number): number;
  /** A corner's u, for axis 0, or v. */
  coordinate?(index: number, axis: number): number;
}

/** A group that may also be a layer of a <multiproperties>. */
interface Layer extends PropertyGroup {
  /** A material's or a colour group's entry. */
  displayColor?(index: number): number;
  finish(index: number): Material;
  texture?: Element;
}

export const colored = (color: number): Material => ({ ...plainMaterial, color: toLinear(color) });

const layerNames = ['basematerials', 'compositematerials', 'colorgroup', 'texture2dgroup'];

export function checkIndex({ element, count }: PropertyGroup, index: number): number {
  if (index >>> 0 === index && index < count) return index;
  return element.fail(`its entry ${index} is used, but it has ${count}, numbered from 0`);
}

/** The property groups of one model part. */
export class Properties {
  private readonly looks = new Map<string, Look>();

  constructor(
    private readonly part: ModelPart,
    private readonly textures: Textures,
    private readonly leaveOut: (what: string) => void,
  ) {}

  group(user: Element, id: number): PropertyGroup {
    return this.groupOf(this.part.resource(user, id, [...layerNames, 'multiproperties']));
  }

  private readonly groupOf = cached(
    (element: Element): PropertyGroup =>
      element.name === 'multiproperties' ? this.multiproperties(element) : this.layerOf(element),
  );

  private readonly layerOf = cached((element: Element): Layer => {
    if (element.name === 'colorgroup') return this.colorGroup(element);
    if (element.name === 'texture2dgroup') return this.textureGroup(element);
    return element.name === 'basematerials' ? this.baseMaterials(element) : this.composites(element);
  });

  private valuesOf(element: Element): Float64Array {
    return this.part.propertyValues.get(element)?.finish() as Float64Array;
  }

  private finishes(element: Element): Layer['finish'] {
    const none = {};
    if (element.text('displaypropertiesid') === undefined) return () => none;
    return cached((index) => finishOf(element, index, this.part, this.leaveOut));
  }

  /** White, for the vertex colours to multiply. */
  private readonly vertexColored = cached((finish: Material) =>
    getOrMake(this.looks, JSON.stringify(finish), () => ({
      name: 'colors',
      material: () => ({ ...colored(WHITE), ...finish }),
    })),
  );

  private materials(element: Element, entries: { name: string; color: number }[]): Layer {
    const finish = this.finishes(element);
    const look = cached((index: number): Look => {
      const { name, color } = entries[index];
      // Some programs write an alpha of 0 for a colour that they show as opaque.
      const opacity = (color & 255) / 255 || 1;
      return { name, material: () => ({ ...colored(color), ...(opacity < 1 && { opacity }), ...finish(index) }) };
    });
    return { element, count: entries.length, look, finish, displayColor: (index) => entries[index].color };
  }

  private baseMaterials(element: Element): Layer {
    const entries = element.all('base').map((base, index) => {
      const text = base.text('displaycolor');
      const color = text ? (parseColor(text) ?? base.fail(notAColor(text))) : WHITE;
      return { name: base.text('name') ?? `material ${index}`, color };
    });
    return this.materials(element, entries);
  }

  private composites(element: Element): Layer {
    const bases = this.layerOf(this.part.resource(element, element.id('matid'), ['basematerials']));
    const indices = element.numbers('matindices') ?? element.fail('it has no matindices');
    const colors = indices.map((index) => toLinear(bases.displayColor?.(checkIndex(bases, index)) as number));
    const entries = element.all('composite').map((composite, index) => {
      const given = (composite.numbers('values') ?? []).slice(0, colors.length).map((share) => Math.max(share, 0));
      const shares = given.some((share) => share > 0) ? given : colors.map(() => 1);
      const total = shares.reduce((sum, share) => sum + share);
      const mixed = [0, 1, 2].map((i) => shares.reduce((sum, share, n) => sum + (share / total) * colors[n][i], 0));
      return { name: `composite ${index}`, color: fromLinear(mixed) };
    });
    return this.materials(element, entries);
  }

  private colorGroup(element: Element): Layer {
    const [colors, finish] = [this.valuesOf(element), this.finishes(element)];
    const color = (index: number) => colors[index];
    const look = (index: number) => this.vertexColored(finish(index));
    return { element, count: colors.length, look, finish, color, displayColor: color };
  }

  private textureGroup(element: Element): Layer {
    const coordinates = this.valuesOf(element);
    const texture = this.part.resource(element, element.id('texid'), ['texture2d']);
    const isUntiled = ['tilestyleu', 'tilestylev'].map((key) => texture.text(key) === 'none');
    if (coordinates.some((value, at) => isUntiled[at % 2] && Math.abs(value - 0.5) > 0.501)) {
      this.leaveOut('the plain colour round a texture with no tiling, whose edge is stretched instead');
    }
    const finish = this.finishes(element);
    const look = this.textured(texture, finish(0));
    const coordinate = (index: number, axis: number) => coordinates[2 * index + axis];
    return { element, count: coordinates.length / 2, look: () => look, finish, coordinate, texture };
  }

  private textured(
    element: Element,
    finish: Material,
    layering?: [layer: number, colors: number[], stack: Stack],
  ): Look {
    return getOrMake(this.looks, JSON.stringify([element.id(), finish, layering]), () => ({
      name: fileName(element.required('path')),
      material: async () => {
        const plain = await this.textures.read(element);
        if (!plain) return plainMaterial;
        return { ...colored(WHITE), ...finish, texture: layering ? this.textures.layered(plain, ...layering) : plain };
      },
    }));
  }

  /** A material has one colour texture, so plain layers become vertex colours, or are baked into that texture. */
  private multiproperties(element: Element): PropertyGroup {
    const all = (element.numbers('pids') as number[]).map((id) =>
      this.layerOf(this.part.resource(element, id, layerNames)),
    );
    const methods = ['mix', ...(element.text('blendmethods')?.split(/\s+/) ?? [])];
    const textured = all.find(({ texture }) => texture);
    const kept = [...all.keys()].filter((layer) => !all[layer].texture || all[layer] === textured);
    if (kept.length < all.length) this.leaveOut('textures that are layered over another');
    const stack: Stack = {
      isOnMaterial: all[0].element.name.endsWith('materials'),
      multiplies: kept.map((layer) => methods[layer] === 'multiply'),
    };

    const indices = this.valuesOf(element);
    const indexIn = (layer: number, index: number) => checkIndex(all[layer], indices[index * all.length + layer]);
    const colorsOf = (index: number) => kept.map((layer) => all[layer].displayColor?.(indexIn(layer, index)) ?? WHITE);
    const finish = (index: number) => all[0].finish(indexIn(0, index));
    const color = (index: number) => blend(colorsOf(index), stack);
    const group = { element, count: indices.length / all.length };
    if (!textured) return { ...group, color, look: (index) => this.vertexColored(finish(index)) };

    const layer = all.indexOf(textured);
    const texture = textured.texture as Element;
    const coordinate = (index: number, axis: number) => textured.coordinate?.(indexIn(layer, index), axis) as number;
    const isProduct = !stack.isOnMaterial && stack.multiplies.slice(1).every(Boolean);
    if (isProduct) return { ...group, color, coordinate, look: (index) => this.textured(texture, finish(index)) };
    const look = (index: number) =>
      this.textured(texture, finish(index), [kept.indexOf(layer), colorsOf(index), stack]);
    return { ...group, coordinate, look };
  }
}
