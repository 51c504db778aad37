// What the page says of the documents: the list of them all, and the current one's title and files.
import { isEdited, type SceneDocument, titleOf } from '../documents/document.js';
import { isExample } from '../documents/examples.js';
import { formatSize, nameOf } from '../documents/files.js';
import type { Report } from '../worker/index.js';
import type { Summary } from '../worker/load.js';
import { element, page } from './elements.js';

const MAX_LISTED_FILES = 100;

export function showDocuments(all: SceneDocument[], current: SceneDocument): void {
  const group = (label: string, members: SceneDocument[]) =>
    members.length > 0 ? [element('optgroup', { label }, ...members.map(optionFor))] : [];
  const own = all.filter((other) => !isExample(other));
  page.documents.replaceChildren(...group('Yours', own), ...group('Examples', all.filter(isExample)));
  page.documents.value = current.id;
  page.name.textContent = nameOf(current.path);
  page.revert.hidden = !isEdited(current);
  page.remove.hidden = isExample(current);
  document.title = `${titleOf(current)} · meshray playground`;
}

function optionFor(document: SceneDocument): HTMLOptionElement {
  const title = isExample(document) ? document.id : titleOf(document);
  return new Option(isEdited(document) ? `${title} (edited)` : title, document.id);
}

export function showSummary(summary?: Summary): void {
  const { triangles = 0, points = 0, warnings = [] } = summary ?? {};
  const counted = (count: number, noun: string) =>
    count > 0 ? [`${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`] : [];
  page.summary.textContent = [...counted(triangles, 'triangle'), ...counted(points, 'point')].join(', ');
  page.warnings.textContent = warnings.join('\n');
}

/** Those that are missing come first, then those in use. */
export function showFiles({ files, path: own }: SceneDocument, report: Report, onRemove: (path: string) => void): void {
  const missing = report.missing.map((name) =>
    element('li', { className: 'missing' }, element('button', { onclick: () => page.picker.click() }, `Add ${name}…`)),
  );
  const used = new Set(report.summary?.files ?? files.keys());
  const isUnused = (path: string): boolean => !used.has(path);
  const held = [...files]
    .filter(([path]) => path !== own)
    .sort(([a], [b]) => Number(isUnused(a)) - Number(isUnused(b)))
    .slice(0, MAX_LISTED_FILES)
    .map(([path, { size }]) =>
      element(
        'li',
        { className: isUnused(path) ? 'unused' : '', title: isUnused(path) ? `${path} (not in use)` : path },
        element('span', {}, nameOf(path)),
        element('small', {}, formatSize(size)),
        element('button', { className: 'quiet', ariaLabel: `Remove ${path}`, onclick: () => onRemove(path) }, '×'),
      ),
    );
  page.files.replaceChildren(...missing.slice(0, MAX_LISTED_FILES), ...held);
}
