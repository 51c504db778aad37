import type { DrawingPlan } from '../../scene/drawing-plan.js';
import type { Lettering, Mark } from '../marks.js';
import { isThirdAngle, type Rectangle } from './layout.js';
import type { LengthFormat } from './lengths.js';

/** A strip with the model's name on the left, and on the right as many notes as there is room for. */
export function titleBlock(plan: DrawingPlan, format: LengthFormat, area: Rectangle, lettering: Lettering): Mark[] {
  const { section, views } = plan;
  const notes = [`${format.sizes.join(' × ')}${format.unit}`];
  if (section) notes.unshift(`Section at ${'XYZ'[section.axis]} = ${format.number(section.value)}`);
  if (isThirdAngle(views.map(({ name }) => name))) notes.unshift('Third-angle projection');
  const margin = 0.8 * lettering.lineHeight;
  const room = area.width - 3 * margin;
  const title = shortened(plan.dimensions?.title ?? '', room / 2, lettering);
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
