import { colorsNamed } from 'culori/fn';
import { cached, getOrMake } from '../../cached.js';
import { check, type Path, SceneError } from '../../check/check.js';
import { definedOnly } from '../../check/keys.js';
import { matchName, nameMatcher, nearestName, quote, suggest } from '../../check/suggest.js';
import { limits } from '../../limits.js';
import { type Instant, start } from '../animation/instant.js';
import { parseCssColor } from '../color.js';
import {
  type CheckedMaterial,
  type Material,
  type MaterialChoice,
  materialChoiceSchema,
  materialSchema,
} from '../schema/material.js';
import { color } from '../schema/values.js';
import type { ResolvedMaterial, Rgb } from '../snapshot.js';
import { adjusted, adjusters, FILE_BASE } from './adjust-material.js';
import { builtInMaterials } from './built-in-materials.js';
import { resolveMaterial } from './resolve-material.js';

const builtInNames = Object.keys(builtInMaterials);

/**
 * The materials that a scene or group can name: its own, then those round it, the built-in ones and CSS colours.
 * It lasts for one snapshot, so what it remembers can't go stale.
 */
export class MaterialScope {
  private readonly explicit = new Map<unknown, ResolvedMaterial>();
  private readonly fromFiles = new Map<unknown, ResolvedMaterial>();
  private readonly inner = new Map<object, MaterialScope>();
  private matchOwn?: ReturnType<typeof nameMatcher>;

  constructor(
    private readonly table: Record<string, MaterialChoice> = {},
    private readonly instant: Instant = start,
    private readonly path: Path = [],
    private readonly outer?: MaterialScope,
  ) {}

  /** The scope of a group with its own `materials`. */
  extend(table: Record<string, MaterialChoice>, path: Path): MaterialScope {
    return getOrMake(this.inner, table, () =>
      Object.keys(table).length > 0 ? new MaterialScope(table, this.instant, [...path], this) : this,
    );
  }

  /** `locate` gives the choice's path. A material that a model file brought takes the mesh's vertex colours. */
  resolve(choice: MaterialChoice, locate: () => Path, isFromFile = false): ResolvedMaterial {
    const known = isFromFile ? this.fromFiles : this.explicit;
    const key = known.has(choice) ? choice : signatureOf(choice);
    let material = known.get(key);
    if (!material) {
      const path = locate();
      const expanded = this.expand(choice, path);
      material = resolveMaterial(expanded, this.instant, isFromFile, path);
      if (expanded.base === FILE_BASE) {
        adjusters.set(
          material,
          cached((own) => resolveMaterial(adjusted(own, expanded), this.instant, true, path)),
        );
      }
      known.set(key, material).set(choice, material);
    }
    return material;
  }

  /**
   * Fills in a material from its bases. Only "file" is left as a `base`, since it differs from part to part. `trail` holds
   * the names being expanded, which lets a scene's "gold" have the built-in "gold" as its base.
   */
  expand(choice: MaterialChoice, path: Path, trail: string[] = []): CheckedMaterial {
    const material = checkMaterial(choice, path);
    if (typeof material === 'string') return this.lookUp(material, path, trail);
    if ('length' in material) return { color: material };
    if (material.base === undefined) return material;
    const inherited = this.lookUp(material.base, [...path, 'base'], trail);
    return { ...inherited, ...definedOnly(material), base: inherited.base };
  }

  private lookUp(name: string, path: Path, trail: string[]): CheckedMaterial {
    if (trail.length > limits.nesting)
      throw new SceneError(path, `materials may be based ${limits.nesting} deep at most.`);
    for (let scope: MaterialScope | undefined = this; scope && !trail.includes(name); scope = scope.outer) {
      if (!Object.hasOwn(scope.table, name)) continue;
      return scope.expand(scope.table[name], [...scope.path, 'materials', name], [...trail, name]);
    }
    const builtIn = matchName(name, builtInNames);
    if (builtIn) return builtInMaterials[builtIn];
    if (parseCssColor(name) || /^#|\(/.test(name)) return { color: check(color, name, path) };

    const respelt = trail.includes(name) ? undefined : this.respell(name);
    if (respelt !== undefined) return this.lookUp(respelt, path, trail);
    if (matchName(name, [FILE_BASE])) return { base: FILE_BASE };
    if (trail.includes(name)) throw new SceneError(path, `the material ${quote(name)} is based on itself.`);
    const names: string[] = [];
    for (let scope: MaterialScope | undefined = this; scope; scope = scope.outer) {
      for (const own of Object.keys(scope.table)) names.push(own);
    }
    names.push(...builtInNames);
    const choices =
      nearestName(name, names) || !nearestName(name, Object.keys(colorsNamed)) ? names : Object.keys(colorsNamed);
    throw new SceneError(path, `unknown material ${quote(name)}. ${suggest(name, choices)}`);
  }

  private respell(name: string): string | undefined {
    this.matchOwn ??= nameMatcher(new Set(Object.keys(this.table)));
    return this.matchOwn(name) ?? this.outer?.respell(name);
  }
}

/** Equal for materials that are written alike, so that they share one. One with a texture or a track stands for itself. */
function signatureOf(choice: MaterialChoice): unknown {
  if (typeof choice !== 'object' || choice === null) return choice;
  let signature = '\0';
  for (const key in choice) {
    const value: unknown = choice[key as keyof object];
    if (typeof value === 'object' && !Array.isArray(value)) return choice;
    signature += `${key} ${typeof value} ${String(value)}\0`;
  }
  return signature;
}

/** A material gives few of its many keys, and checking only those is several times quicker. */
export function checkMaterial(choice: MaterialChoice, path: Path): string | Rgb | CheckedMaterial {
  const { shape } = materialSchema;
  const keys = choice?.constructor === Object ? (Object.keys(choice) as (keyof typeof shape)[]) : undefined;
  if (!keys?.every((key) => Object.hasOwn(shape, key))) return check(materialChoiceSchema, choice, path);
  const material: Record<string, unknown> = {};
  for (const key of keys) material[key] = check(shape[key], (choice as Material)[key], [...path, key]);
  return material;
}
