import { element, page } from './elements.js';

/** Lines and columns count from 1. */
interface Problem {
  line: number;
  column: number;
  message: string;
}

const TOKEN = /(\/\/.*|\/\*.*?\*\/)|("(?:\\.|[^"\\])*")(\s*:)?|(-?\d[\d.eE+-]*|true|false|null)/g;
/** Longer text, such as a mesh written out, is left plain so that typing stays quick. */
const MAX_COLORED = 50_000;

export function setText(text: string): void {
  page.text.value = text;
  drawLines();
}

/** Draws the coloured copy that shows through the text area. */
export function drawLines(problem?: Problem): void {
  const { value } = page.text;
  const color = value.length > MAX_COLORED ? (text: string) => [text] : colorTokens;
  const lines = document.createDocumentFragment();
  for (const [index, text] of value.split('\n').entries()) {
    const line = lines.appendChild(element('div', 'line'));
    if (index + 1 !== problem?.line) {
      line.append(...color(text));
      continue;
    }
    const [before, rest] = [text.slice(0, problem.column - 1), text.slice(problem.column - 1)];
    const [culprit] = /^("[^"]*"?|[\w.+-]+|.?)/u.exec(rest) ?? [''];
    line.append(...color(before), element('mark', '', culprit), ...color(rest.slice(culprit.length)));
    line.append(element('div', 'problem', problem.message));
  }
  page.lines.replaceChildren(lines);
}

/** Shows an error under the editor, and at its place too if it starts with `name:line:column`. */
export function showError(message: string, name: string): void {
  const place = message.startsWith(name) ? /^:(\d+):(\d+) (.*)/s.exec(message.slice(name.length)) : null;
  drawLines(place ? { line: Number(place[1]), column: Number(place[2]), message: place[3] } : undefined);
  page.text.ariaInvalid = String(place !== null);
  page.notice.className = 'error';
  page.notice.textContent = message;
}

export function showWarnings(warnings: string[]): void {
  page.text.ariaInvalid = 'false';
  page.notice.className = '';
  page.notice.textContent = warnings.join('\n');
}

function colorTokens(text: string): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let end = 0;
  for (const { 1: comment, 2: string, 3: colon, 4: literal, index } of text.matchAll(TOKEN)) {
    const token = comment ?? string ?? literal;
    const kind = comment ? 'comment' : literal ? 'literal' : colon ? 'key' : 'string';
    pieces.push(text.slice(end, index), element('span', kind, token));
    end = index + token.length;
  }
  return [...pieces, text.slice(end)];
}
