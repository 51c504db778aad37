import { cached, getOrMake } from '../../cached.js';
import type { Path } from '../../check/check.js';
import { SceneError } from '../../check/check.js';
import { nameMatcher, quote, suggest } from '../../check/suggest.js';
import type { Mesh } from '../../mesh/mesh.js';
import { eachObject, type SceneObject } from '../object.js';
import type { MaterialChoice } from '../schema/material.js';
import type { ResolvedMaterial } from '../snapshot.js';
import { adjusters } from './adjust-material.js';
import { checkMaterial, MaterialScope } from './material-scope.js';

/** What an object and the groups round it say about materials and shadows: a chain from the inside out. */
export interface Styling {
  name?: string;
  material?: ResolvedMaterial;
  parts?: Map<string, ResolvedMaterial>;
  /** The innermost that is given. */
  castShadow?: boolean;
  outer?: Styling;
}

/** A trie of material lists, so that instances that look alike share one. */
interface ListNode {
  list?: ResolvedMaterial[];
  next?: Map<ResolvedMaterial, ListNode>;
}

/** Decides each part's material, for one snapshot. `path` is that of the object being placed, and moves with the walk. */
export class MaterialAssigner {
  private readonly lists: ListNode = {};
  private readonly partNames = new Map<Mesh | SceneObject[], Set<string>>();
  private readonly builtIn = new MaterialScope();
  private readonly locateMaterial = () => [...this.path, 'material'];
  private readonly shadowless = cached(
    (material: ResolvedMaterial): ResolvedMaterial => ({ ...material, isShadowless: true }),
  );
  private readonly expandOwn = cached((own: MaterialChoice) => this.builtIn.expand(own, this.locateMaterial()));

  /** `forAll` outranks whatever the objects say. */
  constructor(
    private readonly path: Path,
    private readonly forAll?: ResolvedMaterial,
  ) {}

  /** Adds a link for `object` to the chain, if it has anything to say. */
  style(object: SceneObject, scope: MaterialScope, outer: Styling | undefined): Styling | undefined {
    const { name, material, parts, castShadow } = object;
    if (material === undefined && !parts && castShadow === undefined && (name === undefined || !outer)) return outer;
    return {
      name,
      material: material === undefined ? undefined : scope.resolve(material, this.locateMaterial),
      parts: parts && this.resolveParts(object, scope),
      castShadow: castShadow ?? outer?.castShadow,
      outer,
    };
  }

  materialsOf(mesh: Mesh, object: SceneObject, styling: Styling | undefined): ResolvedMaterial[] {
    let node = this.lists;
    for (const { name } of mesh.parts) {
      const material = this.materialOf(name, mesh, object, styling);
      node.next ??= new Map();
      node = getOrMake(node.next, material, () => ({}));
    }
    node.list ??= mesh.parts.map(({ name }) => this.materialOf(name, mesh, object, styling));
    return node.list;
  }

  private materialOf(part: string, mesh: Mesh, object: SceneObject, styling: Styling | undefined): ResolvedMaterial {
    const material = this.choose(part, mesh, object, styling);
    return styling?.castShadow === false ? this.shadowless(material) : material;
  }

  private choose(part: string, mesh: Mesh, object: SceneObject, styling: Styling | undefined): ResolvedMaterial {
    const given = this.forAll ?? this.givenFor(part, styling);
    const adjust = given && adjusters.get(given);
    if (given && !adjust) return given;
    const own = object.fileMaterials?.get(part) ?? (mesh.vertexColors ? 'white' : 'default');
    return adjust ? adjust(this.expandOwn(own)) : this.builtIn.resolve(own, this.locateMaterial, true);
  }

  private givenFor(part: string, styling: Styling | undefined): ResolvedMaterial | undefined {
    for (let link = styling; link; link = link.outer) {
      let material = link.parts?.get(part);
      for (let inner = styling; link.parts && !material && inner && inner !== link; inner = inner.outer) {
        if (inner.name !== undefined) material = link.parts.get(inner.name);
      }
      material ??= link.material;
      if (material) return material;
    }
  }

  private resolveParts(object: SceneObject, scope: MaterialScope): Map<string, ResolvedMaterial> {
    const findPart = partFinder(
      getOrMake(this.partNames, object.mesh ?? object.objects ?? [], () => namesInside(object)),
    );
    const resolved = new Map<string, ResolvedMaterial>();
    for (const [name, choice] of Object.entries(object.parts ?? {})) {
      const locate = () => [...this.path, 'parts', name];
      resolved.set(findPart(name, locate), scope.resolve(choice, locate));
    }
    return resolved;
  }
}

function namesInside(object: SceneObject): Set<string> {
  const names = new Set<string>();
  for (const inner of eachObject([object])) {
    if (inner !== object && inner.name !== undefined) names.add(inner.name);
    for (const part of inner.mesh?.parts ?? []) names.add(part.name);
  }
  return names;
}

/** Checks what can't be fixed by later additions: a material's name may yet be defined, and a group may yet grow. */
export function checkStyling({ mesh, material, parts }: SceneObject, path: Path): void {
  if (material !== undefined && typeof material !== 'string') checkMaterial(material, [...path, 'material']);
  if (!parts) return;
  const findPart = mesh && partFinder(new Set(mesh.parts.map(({ name }) => name)));
  for (const [name, choice] of Object.entries(parts)) {
    findPart?.(name, () => [...path, 'parts', name]);
    if (typeof choice !== 'string') checkMaterial(choice, [...path, 'parts', name]);
  }
}

/** Gives the one of `names` that a key of "parts" means. */
function partFinder(names: ReadonlySet<string>): (name: string, locate: () => Path) => string {
  const match = nameMatcher(names);
  return (name, locate) => {
    const part = match(name);
    if (part !== undefined) return part;
    throw new SceneError(locate(), `no part is named ${quote(name)}. ${suggest(name, [...names])}`);
  };
}
