// Turns the numbers of MTL's Phong materials into glTF's parameters.
import type { Material } from '../../scene/schema/material.js';
import { toEmission, toFraction, toRgb, toRoughness } from '../colors.js';
import type { MtlEntry } from './mtl.js';

const numberOf = ({ values }: MtlEntry, keyword: string) => values.get(keyword)?.[0];
const isGrey = ([red, green, blue]: number[]) => red === green && red === blue;

function colorOf({ values }: MtlEntry, keyword: string, fallback: number): number[] {
  const [red, green = red, blue = red] = values.get(keyword) ?? [fallback];
  return [red, green, blue];
}

export function convertValues(entry: MtlEntry, leaveOut: (what: string) => void): Material {
  const number = (keyword: string) => numberOf(entry, keyword);
  const [diffuse, specular] = [colorOf(entry, 'kd', 0.8), colorOf(entry, 'ks', 0.5)];
  const model = number('illum') ?? 2;
  const material: Material = {
    color: toRgb(diffuse),
    metallic: toFraction(number('pm') ?? 0),
    roughness: toFraction(number('pr') ?? toRoughness(number('ns') ?? 30)),
    specular: model < 2 ? 0 : toFraction(2 * Math.max(...specular)),
    // Exporters disagree on which way round `Tr` and `d` run, but none means a surface to be invisible.
    opacity: toFraction(number('d') ?? 1 - (number('tr') ?? 0)) || 1,
    ...toEmission(colorOf(entry, 'ke', 0)),
    ...finishesOf(entry),
  };
  // People edit Blender's files to get the mirrors and glass that it never writes.
  const isAsBlenderWrote = entry.isFromBlender && (model < 4 || model === 9 || (model === 6 && hasAlpha(entry)));
  const isMirror = (model === 3 || model === 5) && Math.max(...diffuse) < 0.1 && Math.max(...specular) > 0.5;
  if (isMirror && !isAsBlenderWrote) return { ...material, color: toRgb(specular), metallic: 1 };
  if (isAsBlenderWrote || looksLikeBlenderMetal(entry)) return { ...material, ...fromBlender(entry, model) };
  return { ...material, ...toGlass(entry, model, material.opacity === 1, leaveOut) };
}

/** MTL gives sheen no colour or spread, so it is white and of middling roughness. `anisor` is in turns. */
function finishesOf(entry: MtlEntry): Material {
  const fraction = (keyword: string) => toFraction(numberOf(entry, keyword) ?? 0);
  const [clearcoat, sheen, anisotropy] = ['pc', 'ps', 'aniso'].map(fraction);
  return {
    ...(clearcoat > 0 && { clearcoat, clearcoatRoughness: fraction('pcr') }),
    ...(sheen > 0 && { sheenColor: [sheen, sheen, sheen], sheenRoughness: 0.5 }),
    ...(anisotropy > 0 && { anisotropy, anisotropyRotation: 360 * ((numberOf(entry, 'anisor') ?? 0) % 1) }),
  };
}

const hasAlpha = (entry: MtlEntry) => (numberOf(entry, 'd') ?? 1) < 1 || entry.maps.has('d');
const iorOf = (entry: MtlEntry) => Math.min(Math.max(numberOf(entry, 'ni') ?? 1, 1), 10);

/** For files that have lost Blender's comment. Phong's own use of `Ka` mostly follows `Kd`, or comes with `Tr` or `Tf`. */
function looksLikeBlenderMetal(entry: MtlEntry): boolean {
  const has = (keyword: string) => entry.values.has(keyword);
  const model = numberOf(entry, 'illum');
  const hasMetalModel = model === 3 || (model === 6 && hasAlpha(entry));
  const hasItsStatements = ['ns', 'ka', 'ks', 'ni'].every(has) && !has('tr') && !has('tf');
  return hasMetalModel && hasItsStatements && ['ka', 'ks'].every((keyword) => isGrey(colorOf(entry, keyword, 0)));
}

/** Undoes how Blender writes its Principled BSDF: `illum` 3 or 6 if it is at all metallic, with the share in `Ka`. */
function fromBlender(entry: MtlEntry, model: number): Material {
  const number = (keyword: string) => numberOf(entry, keyword);
  const transmission = toFraction(number('tf') ?? 0);
  return {
    metallic: toFraction(number('pm') ?? (model === 3 || model === 6 ? (number('ka') ?? 1) : 0)),
    roughness: toFraction(number('pr') ?? 1 - Math.sqrt(Math.max(0, number('ns') ?? 250) / 1000)),
    ...(transmission > 0 && { transmission, ior: iorOf(entry) }),
  };
}

/** `illum` 6 and 7 refract, and 4 and 9 are see-through. `Tf` filters the light that passes. */
function toGlass(entry: MtlEntry, model: number, isOpaque: boolean, leaveOut: (what: string) => void): Material {
  if (![4, 6, 7, 9].includes(model)) return {};
  const [filter, ior] = [colorOf(entry, 'tf', 1), iorOf(entry)];
  const refracts = (model === 6 || model === 7) && ior > 1;
  // Some exporters write a white filter on every material, and some repeat `d` in it.
  if (isGrey(filter) && !(refracts && isOpaque)) {
    if (isOpaque && filter[0] > 0 && filter[0] < 1) leaveOut('a grey Tf on a material that does not refract');
    return {};
  }
  // Others write the share that is stopped, so a filter that is all but black means clear glass.
  const color = toRgb(isGrey(filter) && filter[0] <= 0.1 ? [1, 1, 1] : filter);
  return { color, opacity: 1, roughness: 0, specular: 1, transmission: 1, ior: ior > 1 ? ior : 1.5, thin: !refracts };
}
