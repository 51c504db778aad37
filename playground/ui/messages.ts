import type { Editor } from '../editor/editor.js';
import { element, page } from './elements.js';

/** How long news stays, in milliseconds. An error stays until it is closed or replaced. */
const TOAST_TIME = 12_000;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says what came of something that the user did. */
export function tell(message: string, { isError = false, extra }: { isError?: boolean; extra?: Node } = {}): void {
  const close = element('button', { className: 'quiet', ariaLabel: 'Close', onclick: closeToast }, '×');
  page.toast.replaceChildren(element('p', {}, message, extra ?? ''), close);
  page.toast.classList.toggle('error', isError);
  clearTimeout(timer);
  if (!isError) timer = setTimeout(closeToast, TOAST_TIME);
}

export const tellError = (error: unknown): void => tell((error as Error).message, { isError: true });

export const closeToast = (): void => page.toast.replaceChildren();

/** Shows what is wrong with the scene at `path`, or that nothing is. It stays in view wherever the editor scrolls. */
export function showProblem(editor: Editor, path: string, error = ''): void {
  const place = error.startsWith(path) ? /^:(\d+):(\d+) (.*)/s.exec(error.slice(path.length)) : null;
  const problem = place ? { line: Number(place[1]), column: Number(place[2]), message: place[3] } : undefined;
  editor.mark(problem);
  if (!problem) page.problem.textContent = error;
  else {
    const goTo = element('button', { onclick: () => editor.goTo(problem) }, `Line ${problem.line}`);
    page.problem.replaceChildren(goTo, element('span', {}, problem.message));
  }
}
