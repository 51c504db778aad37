import { plus } from '../../maths/vector.js';
import { boxOf, middleOf } from '../../mesh/bounds.js';
import { toViewSpace } from '../../scene/camera/fit-camera.js';
import type { DrawingPlan } from '../../scene/drawing-plan.js';
import type { ViewName } from '../../scene/schema/drawing.js';
import type { ResolvedCamera, Vector } from '../../scene/snapshot.js';
import type { Point } from '../../shapes/outline/polygon.js';
import type { Lettering, Mark } from '../marks.js';
import type { Shot } from '../pack/render.js';
import { axisMarks, DIMENSION_GAP, dimensionMarks, Projection } from './dimension-marks.js';
import { layOut, type Margins, type Rectangle } from './layout.js';
import { lengthFormatOf } from './lengths.js';
import { titleBlock } from './title-block.js';

/** A part of a sheet, in whole pixels, and the picture that fills it. One with no view shows only the background. */
export interface Panel extends Rectangle {
  name?: ViewName;
  shot: Shot;
  /** Its camera, widened to take in the whole sheet. */
  sheetCamera: ResolvedCamera;
}

export interface Sheet {
  panels: Panel[];
  marks: Mark[];
}

/** A fitted camera backs away by this much, to leave room for dimensions. */
const ROOM_FOR_DIMENSIONS = 1.22;
/** In lines of text. */
const [MARGIN, LABEL, TITLE_BLOCK] = [0.8, 1.5, 1.8];

/** Plans a sheet's pictures, and what is written on them. */
export function planSheet(shot: Shot, plan: DrawingPlan, lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const whole = { x: 0, y: 0, width, height: height * pixelAspect };
  const { dimensions } = plan;
  if (!dimensions) return planViews(shot, plan, whole.height, [], lettering);
  const format = lengthFormatOf(dimensions);
  // With no arrows to show the axes, each size names its own.
  const sizes = format.sizes.map((size, axis) => (lettering.isCoarse ? `${'XYZ'[axis]} ${size}` : size + format.unit));
  const strip = Math.min(TITLE_BLOCK * lettering.lineHeight, whole.height / 4);
  const top = whole.height - strip;
  const sheet = (plan.views.length > 0 ? planViews : planCameraView)(shot, plan, top, sizes, lettering);
  sheet.marks.push(...titleBlock(plan, format, { ...whole, y: top, height: strip }, lettering));
  return sheet;
}

/** The scene's own camera fills the sheet. `bottom` is where the title block starts. */
function planCameraView(shot: Shot, plan: DrawingPlan, bottom: number, sizes: string[], lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const camera = { ...shot.camera, halfHeight: shot.camera.halfHeight * (plan.isFitted ? ROOM_FOR_DIMENSIONS : 1) };
  const view = new Projection(camera, { x: 0, y: 0, width, height: height * pixelAspect }, plan.spin);
  const inset = 2.6 * lettering.lineHeight;
  const marks = plan.dimensions ? dimensionMarks(view, plan.dimensions, sizes, lettering) : [];
  if (!lettering.isCoarse) marks.push(...axisMarks(view, { x: inset, y: bottom - inset }, lettering));
  return { panels: [{ x: 0, y: 0, width, height, shot: { ...shot, camera }, sheetCamera: camera }], marks };
}

function planViews(shot: Shot, plan: DrawingPlan, bottom: number, sizes: string[], lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const { views, dimensions } = plan;
  const boxes = views.map(({ camera }) => boxOf(toViewSpace(plan.outline, camera.position, camera)));
  const extents = boxes.map(({ min, max }, index) => {
    // A line that is seen end-on has no size of its own.
    const [across, above] = [0, 1].map((axis) => Math.max(1e-6 * shot.subject.radius, max[axis] - min[axis]));
    return { name: views[index].name, width: across, height: above };
  });
  const margins = marginsFor(plan, sizes, lettering);
  const layout = layOut(extents, width, bottom, margins);
  const scale = layout.scale * plan.zoom;

  const sheet: Sheet = { panels: [], marks: [] };
  for (const cell of layout.cells) {
    const pixels = pixelsOf(cell, bottom, shot.settings);
    const size = { width: pixels.width, height: pixels.height };
    if (size.width === 0 || size.height === 0) continue;
    if (cell.view < 0) {
      const empty = { ...shot, instances: [], settings: { ...shot.settings, ...size } };
      sheet.panels.push({ ...pixels, shot: empty, sheetCamera: shot.camera });
      continue;
    }

    const { name, ...view } = views[cell.view];
    const area = { ...pixels, y: pixels.y * pixelAspect, height: pixels.height * pixelAspect };
    const { right = 0, up = 0 } = plan.pan;
    const middle = plus(middleOf(boxes[cell.view]), [right, up, 0], area.height / layout.scale);
    const [camera, sheetCamera] = [area, { x: 0, y: 0, width, height: height * pixelAspect }].map((part) =>
      cameraOver(part, view.camera, middle, cell.center, scale),
    );
    const settings = { ...view.settings, ...size, samples: shot.settings.samples };
    // A flat part is edge-on in some views.
    sheet.panels.push({ name, ...pixels, shot: { ...shot, ...view, camera, settings, allowBlank: true }, sheetCamera });

    const projection = new Projection(camera, area, plan.spin);
    // Where there are other views, they have the dimensions, and `iso` is left clear.
    const isMeasured = dimensions && (name !== 'iso' || views.length === 1);
    if (isMeasured) sheet.marks.push(...dimensionMarks(projection, dimensions, sizes, lettering));
    const left = Math.max(cell.center.x - (extents[cell.view].width * scale) / 2, cell.x + margins.left);
    const base = Math.min(
      cell.center.y + (extents[cell.view].height * scale) / 2,
      cell.y + cell.height - margins.bottom,
    );
    const foot = base + (isMeasured ? roomUnder(lettering) : 0);
    const line = lettering.lineHeight;
    sheet.marks.push({
      kind: 'text',
      text: name.toUpperCase(),
      center: { x: cell.center.x, y: foot + (LABEL - 0.5) * line },
    });
    if (!dimensions || lettering.isCoarse) continue;
    const origin = { x: left - 2.3 * line, y: foot + (hasAxisAgainst(camera.up) ? -0.1 : 0.6) * line };
    sheet.marks.push(...axisMarks(projection, origin, lettering));
  }
  return sheet;
}

const hasAxisAgainst = (direction: Vector) => Math.min(...direction) < -0.1;

/** What a dimension takes up under a view. In a terminal, its size is written in its line. */
const roomUnder = ({ lineHeight, isCoarse }: Lettering) => (DIMENSION_GAP + (isCoarse ? 0.2 : 1.2)) * lineHeight;

function marginsFor({ views, dimensions }: DrawingPlan, sizes: string[], lettering: Lettering): Margins {
  const { lineHeight, isCoarse, widthOf } = lettering;
  const margin = (isCoarse ? 0.5 : 1) * MARGIN * lineHeight;
  const margins = { left: margin, right: margin, top: margin, bottom: margin + LABEL * lineHeight };
  if (!dimensions) return margins;
  const pointsLeft = views.some(({ camera }) => hasAxisAgainst(camera.right));
  const beside = isCoarse ? Math.max(...sizes.map(widthOf)) : pointsLeft ? 1.8 * lineHeight : 0;
  return { ...margins, left: margin + roomUnder(lettering) + beside, bottom: margins.bottom + roomUnder(lettering) };
}

/** A cell's pixels. The lowest cells go on under the title block, which starts at `bottom`. */
function pixelsOf(cell: Rectangle, bottom: number, { height, pixelAspect }: Shot['settings']): Rectangle {
  // Two cells must agree on a border that falls in the middle of a pixel, despite rounding.
  const snap = (place: number) => Math.round(place + 1e-6);
  const [x, y, end] = [snap(cell.x), snap(cell.y / pixelAspect), cell.y + cell.height];
  return {
    x,
    y,
    width: snap(cell.x + cell.width) - x,
    height: (end > bottom - 1e-6 ? height : snap(end / pixelAspect)) - y,
  };
}

/** Slides and zooms a camera so that its picture, laid over `area`, has `middle` of its view space at `center`. */
function cameraOver(
  area: Rectangle,
  camera: ResolvedCamera,
  middle: Vector,
  center: Point,
  scale: number,
): ResolvedCamera {
  const across = middle[0] + (area.x + area.width / 2 - center.x) / scale;
  const above = middle[1] - (area.y + area.height / 2 - center.y) / scale;
  const position = plus(plus(camera.position, camera.right, across), camera.up, above);
  return { ...camera, position, halfHeight: area.height / (2 * scale) };
}
