import * as z from 'zod/mini';
import { check, expected, SceneError } from '../check/check.js';
import { nonNegative } from '../check/numbers.js';
import { MeshrayError } from '../error.js';
import { withModelLook } from '../formats/model-look.js';
import { limits } from '../limits.js';
import { type Bounds, measureBounds } from '../mesh/bounds.js';
import { Facet } from '../mesh/facet.js';
import { hollowMeshes } from '../mesh/hollow-meshes.js';
import { Mesh, type Part } from '../mesh/mesh.js';
import { pointClouds } from '../mesh/point-clouds.js';
import { Verdict } from '../render/generated/layout.js';
import { platform } from '../render/platform.js';
import { asScene } from '../scene/as-scene.js';
import { inventories } from '../scene/inventory.js';
import { Scene } from '../scene/scene.js';
import type { Instance } from '../scene/snapshot.js';
import { placeInstances } from '../scene/take-snapshot.js';
import { align } from './align.js';
import { compareSurfaces } from './compare.js';
import { cutSurface } from './cut-surface.js';
import { flatten, moveSurface, type Surface } from './surface.js';
import { curvedTolerances, evenTolerances, flatTolerance, widestOf } from './tolerances.js';

export interface DiffOptions {
  /**
   * Surfaces that are this close, in the new model's unit, count as the same. By default it is a ten-thousandth of the
   * models' size, and more where flat triangles stand for a curve.
   */
  tolerance?: number;
  /** The up axis of both models, so that neither is turned. */
  up?: Scene['up'];
  threads?: number;
  signal?: AbortSignal;
}

/** Lengths and areas are in the new model's unit. */
export interface Difference {
  /** Ready to render. Its parts, and their entries in `materials`, are named "unchanged", "added" and "removed". */
  scene: Scene;
  changed: boolean;
  /** Areas. The first two make up the new model. */
  unchanged: number;
  added: number;
  removed: number;
  /** On flat faces, and the most on any curved one. */
  tolerance: number;
  maxTolerance: number;
  unit: string | null;
}

/** `null` is a model that doesn't exist, as before a file was added. */
export type Version = Scene | Mesh | null;

const optionsSchema = z.strictObject({
  tolerance: z.optional(nonNegative),
  up: z.optional(z.any()),
  threads: z.optional(z.int().check(z.gte(1), z.lte(limits.threads))),
  signal: z.optional(z.any()),
});

/** Both changes are see-through, since whichever is outside hides the other. */
const materials = (): Scene['materials'] => ({
  unchanged: { color: '#a9adb3', roughness: 1, specular: 0 },
  added: { color: '#12b03c', roughness: 1, specular: 0, opacity: 0.76 },
  removed: { color: '#e5231b', roughness: 1, specular: 0, opacity: 0.76 },
});

export async function findDifference(before: Version, after: Version, options: DiffOptions): Promise<Difference> {
  const { tolerance: given, threads = platform().cores } = check(optionsSchema, options);
  const [old, now] = [openVersion(before, 'old'), openVersion(after, 'new')];
  const latest = (after ? now : old).scene;
  const up = options.up ?? latest.up;
  // Shadows would keep the light from a change that lies under another.
  const render = { shadows: false, occlusion: false };
  const result = new Scene(withModelLook({ materials: materials(), render, environment: latest.environment }, up));

  const from = { unit: old.scene.unit, up: options.up ?? old.scene.up };
  const { turn, scale, unit, warnings } = align(old.surface, now.surface, from, { unit: now.scene.unit, up });
  moveSurface(old.surface, turn, scale);
  const bounds = boundsOf([old.surface, now.surface]);
  const tolerance = flatTolerance(bounds, given);
  const isEven = given !== undefined || !before || !after;
  const surfaces = [old, now].map(({ surface, instances }, side) => ({
    ...surface,
    tolerances: isEven
      ? evenTolerances(surface, tolerance)
      : curvedTolerances(surface, instances, side ? 1 : scale, tolerance),
  }));
  const [oldVerdicts, newVerdicts] = await compareSurfaces(surfaces, bounds, { threads, signal: options.signal });

  // What both have is drawn once, from the new model, so no two faces fight over a pixel.
  const meshes = {
    new: cutSurface(now.surface, newVerdicts, [
      ['unchanged', Verdict.Unchanged],
      ['added', Verdict.Changed],
    ]),
    old: cutSurface(old.surface, oldVerdicts, [['removed', Verdict.Changed]]),
  };
  const areas = { unchanged: 0, added: 0, removed: 0 };
  for (const [name, mesh] of Object.entries(meshes)) {
    if (!mesh) continue;
    // A cap would hide the removed surface inside the new solid.
    hollowMeshes.add(mesh);
    result.add(mesh, { name, parts: Object.fromEntries(mesh.parts.map(({ name }) => [name, name])) });
    for (const part of mesh.parts) areas[part.name as keyof typeof areas] = areaOf(mesh, part);
  }
  result.warnings = [...old.warnings, ...now.warnings, ...warnings];
  result.files = [...new Set([...old.scene.files, ...now.scene.files])];
  // A drawing shows the newer file's name, and measures in its unit.
  const { name, units = unit ? { unit, fileUnit: null } : undefined } = inventories.get(latest.objects) ?? {};
  inventories.set(result.objects, { variants: [], cameras: [], lights: [], name, units });

  const widest = Math.max(...surfaces.map(({ tolerances }) => widestOf(tolerances)));
  const maxTolerance = widest > Math.fround(tolerance) ? widest : tolerance;
  return {
    scene: result,
    changed: areas.added + areas.removed > 0,
    ...areas,
    tolerance,
    maxTolerance,
    unit: unit ?? null,
  };
}

function openVersion(version: Version, age: string) {
  if (!(version === null || version instanceof Scene || version instanceof Mesh))
    throw new SceneError([], expected(`the ${age} model as a Scene, a Mesh or null`, version));
  const scene = version === null ? new Scene() : asScene(version);
  const placed = placeInstances(scene);
  const isSurface = ({ mesh }: Instance) => !pointClouds.has(mesh) && !mesh.isRoom;
  const instances = placed.filter(isSurface);
  const leftOut = new Set(placed.flatMap((each) => (isSurface(each) ? [] : each.mesh.isRoom ? 'rooms' : 'points')));
  const what = [...leftOut].join(' and ');
  if (what && instances.length === 0)
    throw new MeshrayError(`the ${age} model has only ${what}, and no surface to compare`);
  const warnings = what ? [`left out: the ${age} model's ${what}`] : [];
  return { scene, instances, surface: flatten(instances), warnings };
}

/** Round the triangles that have an area, since files do hold stray points far away. */
function boundsOf(surfaces: Surface[]): Bounds {
  const boxes = surfaces.map(({ vertices, triangles }) => {
    const facet = new Facet(vertices, triangles);
    const kept = new Uint32Array(triangles.length);
    let length = 0;
    for (let first = 0; first < triangles.length; first += 3) {
      facet.measure(first);
      for (let corner = 0; corner < 3 && facet.area > 0; corner++) kept[length++] = triangles[first + corner];
    }
    return measureBounds(vertices, kept.subarray(0, length));
  });
  const extreme = (end: 'min' | 'max', axis: number) => Math[end](...boxes.map((box) => box[end][axis]));
  if (extreme('min', 0) === Infinity) throw new MeshrayError('neither model has a surface to compare');
  const corner = (end: 'min' | 'max') => [extreme(end, 0), extreme(end, 1), extreme(end, 2)] as const;
  return { min: corner('min'), max: corner('max') };
}

function areaOf({ vertices, triangleIndices }: Mesh, { start, count }: Part): number {
  const facet = new Facet(vertices, triangleIndices);
  let area = 0;
  for (let triangle = start; triangle < start + count; triangle++) {
    facet.measure(3 * triangle);
    area += facet.area;
  }
  return area;
}
