// Composes layers into one, since three follows few of USD's arcs. Opinions count in USD's order of strength: local,
// inherits, variants, references, payloads, specializes.
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { type Arc, childPath, type Fields, lastName, parentPath, Specifier, type Specs, SpecType } from './layer.js';
import type { Layer, Layers } from './layers.js';

/** A place that has opinions about a prim. */
interface Site {
  stack: Layer[];
  path: string;
  /** Carries a path from those layers to the stage. */
  toStage(path: string): string;
}

/** Arcs that fork and meet again could give one prim any number of sites. A real one has a few dozen at most. */
const MAX_SITES = 1024;

const specsAt = ({ stack, path }: Site) =>
  stack.flatMap((layer) => (layer.specs[path] ? { layer, fields: layer.specs[path].fields } : []));
const withoutVariants = (path: string): string => path.replace(/\/\{[^}]*\}/g, '');

/** Adds the opinions that `fields` doesn't yet have. */
function addWeaker(fields: Fields, weaker: Fields): Fields {
  for (const key in weaker) if (fields[key] === undefined) fields[key] = weaker[key];
  return fields;
}

export class Flattener {
  private readonly specs: Specs = Object.create(null);
  private primCount = 0;
  private siteCount = 0;
  /** Of the prim that is being composed. */
  private sitesLeft = MAX_SITES;

  constructor(
    private readonly layers: Layers,
    private readonly name: string,
  ) {}

  /** Each prim's fields gain its `path`. An asset's value becomes its path and the layer that it starts from. */
  async flatten(root: Layer): Promise<Specs> {
    const site = { stack: await this.layers.stackOf(root), path: '/', toStage: (path: string) => path };
    await this.addChildren('/', [site], 1);
    return this.specs;
  }

  private async addChildren(parent: string, sites: Site[], depth: number): Promise<void> {
    const names = new Set(sites.flatMap(({ stack, path }) => stack.flatMap((layer) => layer.contents(path).children)));
    for (const name of names) {
      checkLimit('loaderObjects', ++this.primCount, `prims in ${this.name}`);
      checkLimit('nesting', depth, `levels of prims, or a cycle, in ${this.name}`);
      this.sitesLeft = MAX_SITES;
      const [path, own] = [childPath(parent, name), await this.sitesOfChild(sites, name, 0)];
      const opinions = own.flatMap(specsAt).map(({ fields }) => fields);
      const fields = opinions.reduce(addWeaker, { path });
      if (fields.active === false || fields.active === 0) continue;
      fields.specifier = opinions.find(({ specifier = Specifier.Over }) => specifier !== Specifier.Over)?.specifier;
      // three would follow some of these again.
      const arcs = { references: undefined, payload: undefined, variantSetChildren: undefined };
      this.specs[path] = { specType: SpecType.Prim, fields: { ...fields, ...arcs } };
      for (const site of own) this.addProperties(path, site);
      await this.addChildren(path, own, depth + 1);
    }
  }

  private addProperties(prim: string, site: Site): void {
    for (const layer of site.stack) {
      for (const name of layer.contents(site.path).properties) {
        const { specType = 0, fields = {} } = layer.specs[`${site.path}.${name}`] ?? {};
        const own = { ...fields };
        for (const key of ['targetPaths', 'connectionPaths'])
          own[key] = own[key]?.map(withoutVariants).map(site.toStage);
        if (own.typeName === 'asset' && own.default) own.default = { path: own.default, layer };
        const stronger = this.specs[`${prim}.${name}`]?.fields;
        // Samples come before a default, but not before a stronger one.
        if (stronger?.default !== undefined) own.timeSamples = undefined;
        this.specs[`${prim}.${name}`] = { specType, fields: stronger ? addWeaker(stronger, own) : own };
      }
    }
  }

  private async sitesOfChild(parents: Site[], name: string, depth: number, stronger: Site[] = []): Promise<Site[]> {
    const direct = parents
      .map((site) => ({ ...site, path: childPath(site.path, name) }))
      .filter((site) => specsAt(site)[0]);
    const sites: Site[] = [];
    for (const site of direct) {
      for (const found of await this.expand(site, [...stronger, ...sites, ...direct], depth)) sites.push(found);
    }
    return sites;
  }

  /** The sites of a prim that an arc leads to, with those that it has by way of its ancestors. */
  private async sitesOf(target: Site, depth: number, stronger: Site[]): Promise<Site[]> {
    if (!target.path.startsWith('/') || target.path === '/') return target.path === '/' ? [target] : [];
    const parents = await this.sitesOf({ ...target, path: parentPath(target.path) }, depth + 1, []);
    return this.sitesOfChild(parents, lastName(target.path), depth, stronger);
  }

  /** A site, and all that its arcs lead to. Variants are selected by `stronger` first. */
  private async expand(site: Site, stronger: Site[], depth: number): Promise<Site[]> {
    checkLimit('nesting', depth, `levels of references, or a cycle, in ${this.name}`);
    checkLimit('instances', ++this.siteCount, `prims and references in ${this.name}`);
    if (--this.sitesLeft < 0)
      throw new MeshrayError(`${this.name}: one prim follows more than ${MAX_SITES} references`);
    const specs = specsAt(site);
    const follow = async (key: string, known: Site[]) => {
      const found: Site[] = [];
      for (const { layer, fields } of specs) {
        for (const arc of (fields[key] ?? []) as (Arc | string)[]) {
          const target = await this.targetOf(
            typeof arc === 'string' ? { assetPath: '', primPath: arc } : arc,
            layer,
            site,
          );
          if (target) for (const one of await this.sitesOf(target, depth + 1, known)) found.push(one);
        }
      }
      return found;
    };

    let sites = [site, ...(await follow('inheritPaths', stronger))];
    for (const set of new Set(site.stack.flatMap((layer) => [...layer.contents(site.path).variantSets]))) {
      const known = [...stronger, ...sites];
      const selection = known.flatMap(specsAt).find(({ fields }) => fields.variantSelection?.[set] !== undefined);
      const variant = { ...site, path: childPath(site.path, `{${set}=${selection?.fields.variantSelection[set]}}`) };
      if (specsAt(variant)[0]) sites = sites.concat(await this.expand(variant, known, depth + 1));
    }
    for (const key of ['references', 'payload', 'specializes']) {
      if (specs.some(({ fields }) => fields[key])) sites = sites.concat(await follow(key, [...stronger, ...sites]));
    }
    return sites;
  }

  private async targetOf({ assetPath, primPath }: Arc, layer: Layer, from: Site): Promise<Site | undefined> {
    const root = assetPath ? await layer.follow(assetPath) : from.stack[0];
    if (!root) return undefined;
    const fallback = String(root.specs['/']?.fields.defaultPrim ?? root.contents('/').children[0]);
    const path = primPath || childPath('/', fallback.replace(/^\//, ''));
    const here = withoutVariants(from.path);
    const isInside = (other: string) => other.startsWith(path) && /^[/.]?$/.test(other.charAt(path.length));
    const toStage = (other: string) => from.toStage(isInside(other) ? here + other.slice(path.length) : other);
    return { stack: assetPath ? await this.layers.stackOf(root) : from.stack, path, toStage };
  }
}
