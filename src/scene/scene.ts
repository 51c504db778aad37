import { check, expected, SceneError } from '../check/check.js';
import { definedOnly } from '../check/keys.js';
import { quote, suggest } from '../check/suggest.js';
import { Mesh } from '../mesh/mesh.js';
import { checkSteps } from './animation/transform.js';
import { checkFields } from './check-objects.js';
import { inventories } from './inventory.js';
import { checkStyling } from './materials/assign-materials.js';
import { eachObject, type ObjectEntry, type ObjectOptions, type SceneObject, toSceneObjects } from './object.js';
import { type Setup, setupSchema } from './schema/scene.js';

export interface SceneFields extends Setup {
  objects?: readonly ObjectEntry[];
}

/**
 * Objects, and how to light and view them. The fields are plain data, named as a scene file's keys.
 *
 * @example
 * const scene = new Scene({ background: '#101018' }).add(torus(), { name: 'ring', material: 'gold' });
 * scene.get('ring').transform = [{ rotate: 30, axis: 'x' }];
 */
export class Scene implements SceneFields {
  image: NonNullable<Setup['image']> = {};
  up: NonNullable<Setup['up']> = 'y';
  camera: NonNullable<Setup['camera']> = {};
  background: Setup['background'];
  /** Left undefined, the scene gets studio lighting. An empty list is darkness. */
  lights: Setup['lights'];
  /** A map that lights the scene in place of the studio. */
  environment: Setup['environment'];
  materials: NonNullable<Setup['materials']> = {};
  objects: SceneObject[];
  animation: NonNullable<Setup['animation']> = {};
  render: NonNullable<Setup['render']> = {};
  ascii: NonNullable<Setup['ascii']> = {};
  private readonly history = { warnings: [] as string[], files: [] as string[], added: new Set<Scene>() };

  constructor({ objects = [], ...setup }: SceneFields = {}) {
    const { up = this.up, ascii } = check(setupSchema, setup);
    Object.assign(this, definedOnly(setup));
    // Others read these two directly, so they get the checked spelling.
    this.up = up;
    if (ascii?.glyphs) this.ascii = { ...this.ascii, glyphs: ascii.glyphs };
    this.objects = toSceneObjects(objects);
  }

  /** What had to be left out or guessed, here and in the scenes that were added. */
  get warnings(): string[] {
    return this.gather('warnings');
  }

  set warnings(warnings: string[]) {
    this.history.warnings = warnings;
  }

  /** Every file that was read to make the scene, and the scenes that were added. */
  get files(): string[] {
    return this.gather('files');
  }

  set files(files: string[]) {
    this.history.files = files;
  }

  /** The unit of a loaded model's coordinates, such as "millimeter", if its format has one. */
  get unit(): string | undefined {
    return inventories.get(this.objects)?.units?.unit;
  }

  /** Places a mesh, or another scene's objects as a group. Neither is copied, so placing one many times is cheap. */
  add(content: Mesh | Scene, options: ObjectOptions = {}): this {
    const path = ['objects', this.objects.length];
    let object: SceneObject;
    if (content instanceof Mesh) object = { mesh: content, ...options };
    else if (content instanceof Scene) object = { objects: content.objects, materials: content.materials, ...options };
    else throw new SceneError(path, expected('a Mesh or a Scene', content));
    if (content === this) throw new SceneError(path, "a scene can't contain itself.");
    checkSteps(checkFields(object, path).transform, path);
    checkStyling(object, path);
    this.objects.push(object);
    if (content instanceof Scene) this.history.added.add(content);
    return this;
  }

  /** The first object with this name, looking inside groups too. */
  get(name: string): SceneObject {
    const names = new Set<string>();
    for (const object of eachObject(this.objects)) {
      if (object.name === name) return object;
      if (object.name !== undefined) names.add(object.name);
    }
    throw new SceneError([], `no object is named ${quote(name)}. ${suggest(name, [...names])}`);
  }

  /** Each distinct mesh, those inside groups included. */
  get meshes(): Mesh[] {
    const meshes = new Set<Mesh>();
    for (const { mesh } of eachObject(this.objects)) if (mesh) meshes.add(mesh);
    return [...meshes];
  }

  /** An added scene isn't copied and may yet grow, so its list is taken in at each reading. */
  private gather(list: 'warnings' | 'files'): string[] {
    const own = this.history[list];
    const known = new Set(own);
    const scenes = new Set(this.history.added);
    for (const { history } of scenes) {
      for (const inner of history.added) scenes.add(inner);
      for (const item of history[list]) {
        if (!known.has(item)) own.push(item);
        known.add(item);
      }
    }
    return own;
  }
}
