import { cached, getOrMake } from '../../cached.js';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { Zip } from '../archives/zip.js';
import { hasText } from '../bytes.js';
import type { OpenFile } from '../files.js';
import type { ImageOpener } from '../loaders/maps.js';
import { runLoader } from '../loaders/run-loader.js';
import { decodeText } from '../loaders/text.js';
import type { ModelSource } from '../model-source.js';
import { imageLoader, openNearby } from '../side-files.js';
import { headOf, isZip } from '../signatures.js';
import { CrateParser } from './crate.js';
import { lastName, parentPath, type Specs, SpecType } from './layer.js';
import { parseUsda } from './text.js';

export interface Layer {
  specs: Specs;
  /** The names of what is under a prim or a variant. */
  contents(path: string): { children: string[]; properties: string[]; variantSets: Set<string> };
  /** The root of another file, by the path that this one has for it. */
  follow(path: string): Promise<Layer | undefined>;
  imageAt(path: string): ImageOpener;
}

/** Opens the files of one model, each once. */
export class Layers {
  /** Why any of them could not be had. */
  readonly failures: MeshrayError[] = [];
  private readonly opened = new Map<string, Promise<Layer>>();

  constructor(private readonly source: ModelSource) {}

  open(file: OpenFile): Promise<Layer> {
    return getOrMake(this.opened, file.name, () => this.read(file));
  }

  /** A layer and its sublayers, strongest first. */
  readonly stackOf = cached(async (root: Layer): Promise<Layer[]> => {
    const stack = new Set<Layer>();
    const add = async (layer: Layer | undefined) => {
      if (!layer || stack.has(layer)) return;
      checkLimit('nesting', stack.add(layer).size, `sublayers in ${this.source.name}`);
      for (const path of layer.specs['/']?.fields.subLayers ?? []) await add(await layer.follow(path));
    };
    await add(root);
    return [...stack];
  });

  private async read(given: OpenFile): Promise<Layer> {
    const file = isZip(given.bytes) ? await rootOfPackage(given) : given;
    const specs = await this.parse(file);
    const contents = cached((_: string) => ({
      children: [] as string[],
      properties: [] as string[],
      variantSets: new Set<string>(),
    }));
    for (const path in specs) {
      const [type, name] = [specs[path]?.specType, lastName(path)];
      const dot = path.lastIndexOf('.');
      if (type === SpecType.Prim && path !== '/') contents(parentPath(path)).children.push(name);
      else if (type === SpecType.Variant) contents(parentPath(path)).variantSets.add(name.slice(1, name.indexOf('=')));
      else if (type === SpecType.Attribute || type === SpecType.Relationship) {
        contents(path.slice(0, dot)).properties.push(path.slice(dot + 1));
      }
    }
    const follow = cached(async (path: string) => {
      try {
        return await this.open(await openNearby(file.files, String(path)));
      } catch (error) {
        if (!(error instanceof MeshrayError)) throw error;
        this.failures.push(error);
        return undefined;
      }
    });
    const loadImage = imageLoader(this.source, file.files);
    return { specs, contents, follow, imageAt: (path) => () => loadImage(path) };
  }

  private async parse(file: OpenFile): Promise<Specs> {
    const { bytes, name } = file;
    if (hasText(bytes, 'PXR-USDC')) {
      const parse = () => new CrateParser(name).parseData(new Uint8Array(bytes).buffer).specsByPath;
      return runLoader({ ...this.source, name }, 'USD', parse);
    }
    if (/^\s*#usda\s/.test(headOf(bytes))) return parseUsda(await decodeText(file), name);
    throw new MeshrayError(`${name}: this is not a USD file: it starts with neither "#usda" nor "PXR-USDC"`);
  }
}

async function rootOfPackage({ bytes, name }: OpenFile): Promise<OpenFile> {
  const zip = new Zip(bytes, name);
  const layers = [...zip.directory.values()].filter(({ path }) => /\.usd[ac]?$/i.test(path));
  const [first] = layers.sort((a, b) => a.offset - b.offset);
  if (!first) throw new MeshrayError(`${name}: this package holds no USD layer`);
  return zip.open(first);
}
