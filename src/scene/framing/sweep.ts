import { boxOf } from '../../mesh/bounds.js';
import { Mesh } from '../../mesh/mesh.js';
import { endsBatch, type Steps } from '../../slices.js';
import { type MeshDriver, meshDriverOf } from '../animation/drivers.js';
import { type Instant, start } from '../animation/instant.js';
import { applySteps, checkSteps, identity, isMoving } from '../animation/transform.js';
import type { TransformStep } from '../schema/transform.js';
import { footprintOf } from './footprint.js';
import { cornersOf, OutlineBuilder } from './outline.js';
import { collapses } from './stretch.js';

/** A scene's object, or what stands in for it where only some of its mesh is to be framed. */
export interface FramedObject {
  transform?: readonly TransformStep[];
  mesh?: Mesh;
  objects?: readonly FramedObject[];
  outline?: Float64Array;
}

/** A mesh or a group, boiled down to the outline of what stands still in it, and a list of what moves. */
interface Figure {
  still: Float64Array;
  moving: { steps: readonly TransformStep[]; figure: Figure }[];
  /** For a mesh that a clip deforms. */
  driver?: MeshDriver;
  /** How many points it takes to trace at one instant. */
  cost: number;
}

/** A mesh or group placed so often that it would take more points than this is measured by its box. */
const pointsForCopies = 200_000;
/** An animation is looked at in fewer frames if it would take more points than this. */
const pointsForAnimation = 2_000_000;

/** The outline of all that checked `objects` pass through, rooms left out. */
export function* sweepOutline(
  objects: readonly FramedObject[],
  frames: number,
  instantOf: (frame: number) => Instant,
): Steps<Float64Array> {
  const { still, moving, cost } = yield* figureOf(objects, new Map());
  if (moving.length === 0) return still;
  const outline = new OutlineBuilder();
  outline.add(still, identity);
  const movers = { still: new Float64Array(), moving, cost };
  for (const frame of sampleFrames(frames, cost)) yield* trace(movers, identity, instantOf(frame), outline);
  return outline.finish();
}

/**
 * The frames to look at, if each takes `cost` points: all of them, or else the two ends and a golden-ratio sequence,
 * which no regular motion aliases with.
 */
export function sampleFrames(frames: number, cost: number): number[] {
  const max = Math.min(2000, Math.max(12, pointsForAnimation / cost));
  if (frames <= max) return Array.from({ length: frames }, (_, frame) => frame);
  return [frames - 1, ...Array.from({ length: max }, (_, step) => Math.floor(((step * 0.618034) % 1) * frames))];
}

function* trace(figure: Figure, outer: Readonly<Float64Array>, instant: Instant, outline: OutlineBuilder): Steps<void> {
  if (collapses(outer)) return;
  outline.add(figure.still, outer);
  if (figure.driver) {
    // The first pose is made anyway, and is all that a still shows, so it is measured exactly.
    const isFirst = instant.time === 0;
    outline.add(isFirst ? footprintOf(figure.driver.at(instant)).outline() : figure.driver.outlineAt(instant), outer);
    yield;
  }
  if (figure.moving.length === 0) return;
  const matrix = new Float64Array(16);
  for (let index = 0; index < figure.moving.length; index++) {
    const { steps, figure: inner } = figure.moving[index];
    matrix.set(outer);
    applySteps(matrix, steps, instant);
    yield* trace(inner, matrix, instant, outline);
    if (index === 0 || endsBatch(index)) yield;
  }
}

type Content = Mesh | readonly FramedObject[] | Float64Array;

function* figureOf(content: Content, known: Map<Content, Figure>): Steps<Figure> {
  let figure = known.get(content);
  if (figure) return figure;
  if (content instanceof Float64Array) figure = toFigure(content);
  else figure = content instanceof Mesh ? figureOfMesh(content) : yield* figureOfGroup(content, known);
  known.set(content, figure);
  yield;
  return figure;
}

function figureOfMesh(mesh: Mesh): Figure {
  const driver = meshDriverOf(mesh);
  if (driver) return { ...toFigure(new Float64Array()), driver, cost: driver.outlineAt(start).length / 3 };
  return toFigure(mesh.isRoom ? new Float64Array() : footprintOf(mesh).outline());
}

function* figureOfGroup(objects: readonly FramedObject[], known: Map<Content, Figure>): Steps<Figure> {
  let visited = 0;
  const copies = new Map<Content, FramedObject[]>();
  for (const object of objects) {
    const content = (object.mesh ?? object.objects ?? object.outline) as Content;
    if (!copies.get(content)?.push(object)) copies.set(content, [object]);
    if (endsBatch(visited++)) yield;
  }

  const still = new OutlineBuilder();
  const moving: Figure['moving'] = [];
  const matrix = new Float64Array(16);
  for (const [content, placements] of copies) {
    let figure = yield* figureOf(content, known);
    if ((placements.length * figure.still.length) / 3 > pointsForCopies) {
      figure = toFigure(cornersOf(boxOf(figure.still)), figure.moving);
    }
    for (const { transform } of placements) {
      if (endsBatch(visited++)) yield;
      const steps = checkSteps(transform);
      if (figure.driver || figure.moving.length > 0 || steps.some(isMoving)) moving.push({ steps, figure });
      else {
        matrix.set(identity);
        applySteps(matrix, steps);
        if (!collapses(matrix)) still.add(figure.still, matrix);
      }
    }
  }
  return toFigure(still.finish(), moving);
}

function toFigure(still: Float64Array, moving: Figure['moving'] = []): Figure {
  return { still, moving, cost: moving.reduce((sum, { figure }) => sum + figure.cost, still.length / 3 + 8) };
}
