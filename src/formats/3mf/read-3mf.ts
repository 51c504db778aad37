import { cached, getOrMake } from '../../cached.js';
import { quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { checkLimit, limits } from '../../limits.js';
import type { SceneObject } from '../../scene/object.js';
import type { TransformStep } from '../../scene/schema/transform.js';
import { Zip } from '../archives/zip.js';
import type { ZipEntry } from '../archives/zip-directory.js';
import type { ModelReader, ModelSource } from '../model-source.js';
import { isZip } from '../signatures.js';
import { buildMesh } from './build-mesh.js';
import { Filaments } from './filaments.js';
import { defaultUnit, isMesh, type ModelPart, readModelPart } from './model-part.js';
import { findPart, findRootModel } from './package.js';
import { Properties } from './properties.js';
import { readSlicerProject } from './slicer-project.js';
import type { ObjectSettings, SlicerProject, Volume } from './slicer-settings.js';
import { Textures } from './textures.js';
import type { Element } from './xml.js';

/** Reads what the build places, in the root model's unit. An object that is placed many times is made once. */
export const read3mf: ModelReader = async (source) => {
  const { bytes, name } = source;
  if (!isZip(bytes)) throw new MeshrayError(`${name}: not a 3MF file, which is a ZIP archive`);
  const zip = new Zip(bytes, name);
  const objects = await new Build(source, zip, await readSlicerProject(zip, source)).read();
  if (objects.length === 0 && [...zip.directory.keys()].some((path) => path.endsWith('.gcode'))) {
    throw new MeshrayError(`${name}: it is sliced output, with G-code and no mesh. Save the project from the slicer`);
  }
  return objects;
};

/** What an object passes down to the meshes in it. */
interface Inherited {
  filament: number;
  /** The id that their painting is kept under. */
  paintedId?: number;
}

class Build {
  private readonly made = new Map<Element, Map<string, SceneObject | undefined>>();
  /** The objects that are being made, each inside the one before. */
  private readonly open = new Set<Element>();
  private readonly filaments: Filaments;
  private readonly textures: Textures;
  private rootPart?: ModelPart;
  private triangleCount = 0;

  constructor(
    private readonly source: ModelSource,
    private readonly zip: Zip,
    private readonly project: SlicerProject,
  ) {
    this.filaments = new Filaments(project.filamentColors, (problem) => source.warn(`${source.name}: ${problem}`));
    this.textures = new Textures(zip, source);
  }

  private readonly partOf = cached(async (entry: ZipEntry) =>
    readModelPart(await this.zip.open(entry), this.source.leaveOut),
  );
  private readonly propertiesOf = cached(
    (part: ModelPart) => new Properties(part, this.textures, this.source.leaveOut),
  );

  async read(): Promise<SceneObject[]> {
    const part = await this.partOf(await findRootModel(this.zip));
    this.rootPart = part;
    this.source.setUnit((part.unit ?? defaultUnit).name);
    const items = part.root.child('build')?.all('item') ?? [];
    if (items.length === 0 && part.meshes.size > 0) part.root.fail('it has meshes, but its <build> places none');
    const objects: SceneObject[] = [];
    for (const item of items) objects.push(...(await this.place(item, part, { filament: 1 })));
    return objects;
  }

  /** For an <item> or a <component>, which the production extension lets name an object in another part. */
  private async place(link: Element, from: ModelPart, outer: Inherited, volume?: Volume): Promise<SceneObject[]> {
    if (volume?.helper) return this.leaveOut(volume.helper);
    const path = Object.values(link.tag.attributes).find(({ prefix, local }) => prefix && local === 'path')?.value;
    const entry = path && (findPart(this.zip, path) ?? link.fail(`${quote(path)} is missing from the package`));
    const part = entry ? await this.partOf(entry) : from;
    const element = part.resource(link, link.id('objectid'), ['object']);
    // This is how Bambu Studio marks its helper volumes for programs that don't read its settings.
    if (link.name === 'component' && !volume && element.text('type') === 'other') {
      return this.leaveOut('objects of type "other"');
    }

    const id = element.id();
    const settings = part === this.rootPart ? this.project.objects.get(id) : undefined;
    const inherited = {
      filament: [volume?.filament, settings?.filament].find((number) => this.filaments.has(number)) ?? outer.filament,
      paintedId: part === this.rootPart && this.project.paintings?.has(id) ? id : outer.paintedId,
    };
    const [made, key] = [getOrMake(this.made, element, () => new Map()), JSON.stringify(inherited)];
    if (!made.has(key)) made.set(key, await this.make(element, part, inherited, settings));
    const object = made.get(key);
    if (!object) return [];
    const scale = part.unit ? part.unit.size / (from.unit ?? this.rootPart?.unit ?? defaultUnit).size : 1;
    const transform = [...(scale === 1 ? [] : [{ scale }]), ...transformOf(link)];
    return [{ ...object, name: volume?.name ?? settings?.name ?? element.text('name'), transform }];
  }

  private async make(object: Element, part: ModelPart, inherited: Inherited, settings?: ObjectSettings) {
    const volumes = settings?.volumes ?? [];
    const mesh = object.children.find(isMesh);
    const rows = mesh && part.meshes.get(mesh);
    if (rows) {
      const { source, filaments } = this;
      const properties = this.propertiesOf(part);
      // An object with no components is its own one part.
      const partFilament = volumes.find(({ id, range }) => id === object.id() && !range)?.filament;
      const filament = filaments.has(partFilament) ? partFilament : inherited.filament;
      const painting = this.project.paintings?.get(inherited.paintedId ?? Number.NaN) ?? rows.painting;
      const made = await buildMesh({ source, object, rows, properties, filaments, filament, painting, volumes });
      this.triangleCount += made?.mesh?.triangleCount ?? 0;
      checkLimit('triangles', this.triangleCount, `triangles in ${source.name}`);
      return made;
    }

    if (this.open.has(object)) object.fail(`object ${object.id()} contains itself`);
    if (this.open.size >= limits.nesting) object.fail(`components may nest ${limits.nesting} deep at most`);
    this.open.add(object);
    const byId = new Map(volumes.map((volume) => [volume.id, volume]));
    // A Boolean shape is drawn as its base object.
    const links = object.child('components')?.all('component') ?? object.all('booleanshape');
    const objects: SceneObject[] = [];
    for (const [index, link] of links.entries()) {
      const id = link.id('objectid');
      // One mesh may serve as several volumes, which are then told apart by their order.
      objects.push(
        ...(await this.place(link, part, inherited, volumes[index]?.id === id ? volumes[index] : byId.get(id))),
      );
    }
    this.open.delete(object);
    return objects.length > 0 ? { objects } : undefined;
  }

  private leaveOut(what: string): [] {
    this.source.leaveOut(what);
    return [];
  }
}

/** 3MF multiplies row vectors, so its rows of three are our columns. */
function transformOf(link: Element): TransformStep[] {
  const m = link.numbers('transform');
  if (!m) return [];
  if (m.length !== 12) link.fail(`a transform has 12 numbers, not ${m.length}`);
  return [{ matrix: [m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1] }];
}
