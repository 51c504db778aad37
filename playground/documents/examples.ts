import { createDocument, type SceneDocument } from './document.js';
import { nameOf, stemOf } from './files.js';

const bundled = import.meta.glob<string>('../../scenes/*.json', { query: '?raw', import: 'default', eager: true });

/** The package's scenes. Each one's id is its name. */
export const examples: SceneDocument[] = Object.entries(bundled)
  .map(([path, text]) => createDocument(nameOf(path), text, { id: stemOf(path) }))
  .sort((a, b) => a.id.localeCompare(b.id));

export const isExample = (document: SceneDocument): boolean => examples.some(({ id }) => id === document.id);
