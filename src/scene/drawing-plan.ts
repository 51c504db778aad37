import { SceneError } from '../check/check.js';
import type { Vector } from '../maths/vector.js';
import { type Bounds, boxOf } from '../mesh/bounds.js';
import { curvedBounds } from '../mesh/curved-bounds.js';
import { atOnce } from '../slices.js';
import { identity } from './animation/transform.js';
import { isFitted, measureScene, turntableMatrix } from './framing/measure-scene.js';
import { placedBounds } from './framing/placed-bounds.js';
import { findSubject } from './framing/subject.js';
import { sweepOutline } from './framing/sweep.js';
import { instancesAt } from './instances.js';
import { type Inventory, inventories } from './inventory.js';
import { makePlan, type Plan } from './plan.js';
import type { Scene } from './scene.js';
import { type Cut, normalOfCut, parseCut, type ViewName, viewsIn } from './schema/drawing.js';
import type { Snapshot } from './snapshot.js';
import { takeSnapshot } from './take-snapshot.js';
import type { Framing, ViewOptions } from './view-options.js';

/** What a section or a sheet needs beyond a snapshot, worked out at the same moment. */
export interface DrawingPlan {
  /** From the scene's own axes, in which it is cut and measured, to where a turntable has them. */
  spin: Readonly<Float64Array>;
  section?: Section;
  /** The named views. With none, the picture is the snapshot's. */
  views: (Omit<Snapshot, 'instances'> & { name: ViewName })[];
  /** What the views must have room for, over the whole animation. */
  outline: Float64Array;
  zoom: number;
  pan: { right?: number; up?: number };
  isFitted: boolean;
  dimensions?: Dimensions;
}

/** All is cut away that has `dot(normal, point) > offset`. */
export interface Section extends Required<Cut> {
  normal: Vector;
  offset: number;
}

export interface Dimensions {
  /** The box round the uncut objects at this frame, and points on their outline. */
  bounds: Bounds;
  outline: Float64Array;
  units: Inventory['units'];
  title?: string;
}

/** Gives nothing for a plain picture, which one named view alone still is. */
export function planDrawing(scene: Scene, options: ViewOptions): DrawingPlan | undefined {
  if (!(['view', 'dimensions', 'section'] as const).some((key) => options[key] ?? scene.render?.[key])) return;
  const plan = makePlan(scene, options);
  const { dimensions, section, turntable, frame, zoom = 1, pan = {} } = plan.view;
  const names = viewsIn(plan.view.view);
  const isSheet = dimensions || names.length > 1;
  if (!isSheet && !section) return;

  const framing = options.framing ?? measureScene(scene, options);
  const views = (isSheet ? names : []).map((name) => {
    // The other views of a sheet stay what their labels say.
    const orbit = name === 'iso' || names.length === 1 ? options.orbit : undefined;
    const { instances, ...view } = takeSnapshot(scene, { ...options, view: name, framing, orbit });
    return { ...view, name };
  });
  return {
    spin: turntable ? turntableMatrix(framing.pivot, plan.up, plan.instantOf(frame).t) : identity,
    section: section ? placeSection(parseCut(section) as Cut, framing) : undefined,
    views,
    outline: framing.points,
    zoom,
    pan,
    isFitted: isFitted(plan) && !plan.camera.position,
    dimensions: dimensions ? measureDimensions(scene, plan) : undefined,
  };
}

function placeSection(cut: Cut, { pivot, bounds }: Framing): Section {
  const { axis, sign, value = pivot[axis] } = cut;
  const [min, max] = [bounds.min[axis], bounds.max[axis]];
  if (cut.value !== undefined && !(value > min && value < max)) {
    const [from, to] = [min, max].map((end) => Number(end.toPrecision(6)));
    const name = 'xyz'[axis];
    throw new SceneError(
      ['section'],
      `${name}=${value} misses the objects, which reach from ${name}=${from} to ${to}.`,
    );
  }
  return { axis, sign, value, normal: normalOfCut(cut), offset: sign * value };
}

function measureDimensions(scene: Scene, plan: Plan): Dimensions | undefined {
  const instant = plan.instantOf(plan.view.frame);
  const instances = atOnce(instancesAt(scene, instant, plan.view.material));
  const { objects, speckTriangles } = atOnce(findSubject(scene.objects, instances));
  const outline = atOnce(sweepOutline(objects, 1, () => instant));
  const { units, name, isTessellated } = inventories.get(scene.objects) ?? {};
  const solid = instances.filter(({ mesh }) => !mesh.isRoom);
  // The outline may miss the very tip of a curve, but it is all that leaves out a speck.
  const bounds = speckTriangles > 0 ? boxOf(outline) : placedBounds(solid, isTessellated ? curvedBounds : undefined);
  const title = name ?? (scene.objects.length === 1 ? scene.objects[0].name : undefined);
  return bounds ? { bounds, outline, units, title } : undefined;
}
