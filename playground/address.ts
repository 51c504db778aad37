// The address names the current document, so that Back, Forward and a reload lead to it.
import type { SceneDocument } from './documents/document.js';
import { isLink, readLink } from './documents/link.js';
import type { DocumentStore } from './documents/store.js';

/** The document that the address names or holds. A link's is added to the store. */
export async function documentAtAddress(store: DocumentStore): Promise<SceneDocument | undefined> {
  if (location.hash === '') return;
  const named = store.get(location.hash.slice(1));
  if (named) return named;
  if (!isLink(location.hash)) throw new Error('That scene is not stored in this browser. To share one, use Copy link.');
  const linked = await readLink(location.hash);
  const contentOf = ({ path, text, settings, files }: SceneDocument) =>
    JSON.stringify([path, text, settings, files.size]);
  const known = store.all.find((other) => contentOf(other) === contentOf(linked));
  if (!known) store.add(linked);
  return known ?? linked;
}

/** An address that names no document is replaced, or Back would only lead here again. */
export function showAddress({ id }: SceneDocument, store: DocumentStore): void {
  const named = location.hash.slice(1);
  if (named !== id) history[store.get(named) ? 'pushState' : 'replaceState'](null, '', `#${id}`);
}
