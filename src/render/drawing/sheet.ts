import { plus } from '../../maths/vector.js';
import { boxOf } from '../../mesh/bounds.js';
import { toViewSpace } from '../../scene/camera/fit-camera.js';
import type { Dimensions, DrawingPlan } from '../../scene/drawing-plan.js';
import type { ViewName } from '../../scene/schema/drawing.js';
import type { ResolvedCamera } from '../../scene/snapshot.js';
import type { Lettering, Mark } from '../marks.js';
import type { Shot } from '../pack/render.js';
import { axisMarks, DIMENSION_GAP, dimensionMarks, Projection } from './dimension-marks.js';
import { isThirdAngle, layOut, type Rectangle } from './layout.js';
import { type LengthFormat, lengthFormatOf } from './lengths.js';

/** A part of a sheet, in whole pixels, and the picture that fills it. One with no view shows only the background. */
export interface Panel extends Rectangle {
  name?: ViewName;
  shot: Shot;
}

export interface Sheet {
  panels: Panel[];
  marks: Mark[];
}

/** A fitted camera backs away by this much, to leave room for dimensions. */
const ROOM_FOR_DIMENSIONS = 1.22;
/** In lines of text. */
const [MARGIN, LABEL, TITLE_BLOCK, AXES_WIDTH] = [0.8, 1.5, 1.8, 3.4];

/** Plans a sheet's pictures, and what is written on them. */
export function planSheet(shot: Shot, plan: DrawingPlan, lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const whole = { x: 0, y: 0, width, height: height * pixelAspect };
  const { dimensions } = plan;
  const format = dimensions && lengthFormatOf(dimensions);
  const sizes = dimensions && format ? sizeTexts(dimensions, format, lettering) : [];
  const top = whole.height - (dimensions ? Math.min(TITLE_BLOCK * lettering.lineHeight, whole.height / 4) : 0);
  const sheet =
    plan.views.length > 0
      ? planViews(shot, plan, top, sizes, lettering)
      : planCameraView(shot, plan, top, sizes, lettering);
  if (dimensions && format)
    sheet.marks.push(
      ...titleBlock(plan, dimensions, format, { ...whole, y: top, height: whole.height - top }, lettering),
    );
  return sheet;
}

const sizesOf = ({ bounds }: Dimensions, format: LengthFormat) =>
  bounds.max.map((end, axis) => format.number(end - bounds.min[axis]));

/** With no arrows to show the axes, each size names its own. */
function sizeTexts(dimensions: Dimensions, format: LengthFormat, { isCoarse }: Lettering): string[] {
  return sizesOf(dimensions, format).map((size, axis) => (isCoarse ? `${'XYZ'[axis]} ${size}` : size));
}

/** The scene's own camera fills the sheet. `bottom` is where the title block starts. */
function planCameraView(shot: Shot, plan: DrawingPlan, bottom: number, sizes: string[], lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const camera = { ...shot.camera, halfHeight: shot.camera.halfHeight * (plan.isFitted ? ROOM_FOR_DIMENSIONS : 1) };
  const view = new Projection(camera, { x: 0, y: 0, width, height: height * pixelAspect }, plan.spin);
  const inset = 2.6 * lettering.lineHeight;
  const marks = plan.dimensions ? dimensionMarks(view, plan.dimensions, sizes, lettering) : [];
  if (!lettering.isCoarse) marks.push(...axisMarks(view, { x: inset, y: bottom - inset }, lettering));
  return { panels: [{ x: 0, y: 0, width, height, shot: { ...shot, camera } }], marks };
}

function planViews(shot: Shot, plan: DrawingPlan, bottom: number, sizes: string[], lettering: Lettering): Sheet {
  const { width, height, pixelAspect } = shot.settings;
  const { views, dimensions, outline, spin, zoom, pan } = plan;
  const line = lettering.lineHeight;
  const boxes = views.map(({ camera }) => boxOf(toViewSpace(outline, camera.position, camera)));
  // A line that is seen end-on has no size of its own.
  const minSize = 1e-6 * shot.subject.radius;
  const extents = boxes.map(({ min, max }, index) => ({
    name: views[index].name,
    width: Math.max(minSize, max[0] - min[0]),
    height: Math.max(minSize, max[1] - min[1]),
  }));
  const widest = Math.max(
    lettering.isCoarse ? 0 : (AXES_WIDTH - DIMENSION_GAP) * line,
    ...sizes.map(lettering.widthOf),
  );
  const forDimensions = dimensions ? (DIMENSION_GAP + 0.2) * line : 0;
  const under = forDimensions + (dimensions ? line : 0);
  const margin = (lettering.isCoarse ? 0.5 : 1) * MARGIN * line;
  const left = margin + (dimensions ? forDimensions + widest : 0);
  const layout = layOut(extents, width, bottom, {
    left,
    right: margin,
    top: margin,
    bottom: under + LABEL * line + margin,
  });
  const scale = layout.scale * zoom;

  const sheet: Sheet = { panels: [], marks: [] };
  for (const cell of layout.cells) {
    // The lowest cells go on under the title block.
    const end = cell.y + cell.height > bottom * (1 - 1e-9) ? height : Math.round((cell.y + cell.height) / pixelAspect);
    const [x, y] = [Math.round(cell.x), Math.round(cell.y / pixelAspect)];
    const size = { width: Math.round(cell.x + cell.width) - x, height: end - y };
    if (size.width === 0 || size.height === 0) continue;
    if (cell.view < 0) {
      sheet.panels.push({ x, y, ...size, shot: { ...shot, instances: [], settings: { ...shot.settings, ...size } } });
      continue;
    }

    const { name, ...view } = views[cell.view];
    const { min, max } = boxes[cell.view];
    const area = { x, y: y * pixelAspect, width: size.width, height: size.height * pixelAspect };
    const slide = area.height / layout.scale;
    const toRight =
      (min[0] + max[0]) / 2 + (area.x + area.width / 2 - cell.center.x) / scale + (pan.right ?? 0) * slide;
    const toTop = (min[1] + max[1]) / 2 - (area.y + area.height / 2 - cell.center.y) / scale + (pan.up ?? 0) * slide;
    const camera: ResolvedCamera = {
      ...view.camera,
      position: plus(plus(view.camera.position, view.camera.right, toRight), view.camera.up, toTop),
      halfHeight: area.height / (2 * scale),
    };
    // A flat part is edge-on in some views.
    const settings = { ...view.settings, ...size, samples: shot.settings.samples };
    sheet.panels.push({ name, x, y, ...size, shot: { ...shot, ...view, camera, settings, allowBlank: true } });

    const projection = new Projection(camera, area, spin);
    // Where there are other views, they have the dimensions, and it is left clear.
    const isMeasured = dimensions && (name !== 'iso' || views.length === 1);
    if (isMeasured) sheet.marks.push(...dimensionMarks(projection, dimensions, sizes, lettering));
    const { width: across, height: down } = extents[cell.view];
    const lowest = cell.y + cell.height - margin - LABEL * line;
    const foot = Math.min(cell.center.y + (down * scale) / 2 + (isMeasured ? under : 0), lowest);
    sheet.marks.push({
      kind: 'text',
      text: name.toUpperCase(),
      center: { x: cell.center.x, y: foot + (LABEL - 0.5) * line },
    });
    if (dimensions && !lettering.isCoarse) {
      const corner = Math.max(cell.center.x - (across * scale) / 2, cell.x + left);
      sheet.marks.push(...axisMarks(projection, { x: corner - 2.2 * line, y: foot }, lettering));
    }
  }
  return sheet;
}

/** A strip with the model's name on the left, and on the right as many notes as there is room for. */
function titleBlock(
  plan: DrawingPlan,
  dimensions: Dimensions,
  format: LengthFormat,
  area: Rectangle,
  lettering: Lettering,
): Mark[] {
  const { section, views } = plan;
  const notes = [`${sizesOf(dimensions, format).join(' × ')}${format.unit}`];
  if (section) notes.unshift(`Section at ${'XYZ'[section.axis]} = ${format.number(section.value)}`);
  if (isThirdAngle(views.map(({ name }) => name))) notes.unshift('Third-angle projection');
  const margin = MARGIN * lettering.lineHeight;
  const room = area.width - 3 * margin;
  const title = shortened(dimensions.title ?? '', room / 2, lettering);
  const noteText = () => notes.join('   |   ');
  while (notes.length > 1 && lettering.widthOf(title + noteText()) > room) notes.shift();

  const y = area.y + area.height / 2;
  const [name, note] = [shortened(title, room - lettering.widthOf(noteText()), lettering), noteText()];
  return [
    { kind: 'extension', from: { x: 0, y: area.y }, to: { x: area.width, y: area.y } },
    { kind: 'text', text: name, center: { x: margin + lettering.widthOf(name) / 2, y } },
    { kind: 'text', text: note, center: { x: area.width - margin - lettering.widthOf(note) / 2, y } },
  ];
}

/** No name is longer than this on any sheet. */
const MAX_TITLE = 200;

/** Someone's text on one line, with each control code as a question mark, and cut short if it is wider than `room`. */
function shortened(text: string, room: number, { widthOf }: Lettering): string {
  const characters = [
    ...text
      .slice(0, MAX_TITLE)
      .normalize()
      .replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '?'),
  ];
  if (widthOf(characters.join('')) <= room) return characters.join('');
  while (characters.length > 0 && widthOf(`${characters.join('')}…`) > room) characters.pop();
  return characters.length > 0 ? `${characters.join('')}…` : '';
}
