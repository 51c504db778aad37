// The ways out of the page: a picture, the scene's JSON and a link.
import { proxy } from 'comlink';
import type { SceneDocument } from '../documents/document.js';
import { nameOf, stemOf } from '../documents/files.js';
import { writeLink } from '../documents/link.js';
import { renderer } from '../renderer.js';
import type { Report } from '../worker/index.js';
import type { Size, View } from '../worker/view.js';
import { element, page } from './elements.js';
import { tell } from './messages.js';

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  // Nothing says when a download has been read.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadJson({ path, text }: SceneDocument): void {
  download(nameOf(path), new Blob([text], { type: 'application/json' }));
}

export const isSaving = (): boolean => page.save.ariaBusy === 'true';

/** The button shows how far it has got, and meanwhile cancels it. */
export async function savePng({ path }: SceneDocument, view: View, size: Size): Promise<void> {
  const name = `${stemOf(path)}.png`;
  const showProgress = (fraction: number): void => {
    if (!isSaving()) return;
    page.save.textContent = `Saving ${Math.floor(100 * fraction)}% ×`;
    page.save.style.setProperty('--done', String(fraction));
  };
  Object.assign(page.save, { ariaBusy: 'true', title: `Cancel ${name}` });
  showProgress(0);
  try {
    const png = await renderer.renderPng(view, size, proxy(showProgress));
    if (png) download(name, png);
  } finally {
    Object.assign(page.save, { ariaBusy: 'false', title: '', textContent: 'Save PNG' });
  }
}

export async function copyLink(document: SceneDocument, { summary, missing }: Report): Promise<void> {
  const link = await writeLink(document);
  let message = 'Copied a link that holds this scene.';
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    message = 'Copy this link, which holds the scene.';
  }
  if (summary?.files.length || missing.length) message += ' Its files are not in the link, so send those too.';
  const field = element('input', { value: link, readOnly: true, ariaLabel: 'Link', onfocus: () => field.select() });
  tell(message, { extra: field });
}
