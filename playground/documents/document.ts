import { visit } from 'jsonc-parser';
import type { GlyphStyleName } from 'meshray';
import { type Files, nameOf } from './files.js';

export const modes = ['ascii', 'classic', 'path'] as const;
export type Mode = (typeof modes)[number];

/** All but `pixels`, which the other modes are. */
export const glyphStyles = ['shape', 'ramp', 'blocks', 'braille'] as const satisfies GlyphStyleName[];

/** What the controls have chosen. Each overrides the scene's key of that name. */
export interface Settings {
  mode?: Mode;
  glyphs?: GlyphStyleName;
  edges?: boolean;
  clip?: number | 'none';
  variant?: string;
}

/** A file that a document can be made from, or one model in an archive. */
export interface Source {
  kind: 'scene' | 'model' | 'drawing';
  path: string;
  entry?: string;
}

/** A scene's text, with the files that it may name. It is plain data, so that it can be stored and sent to a worker. */
export interface SceneDocument {
  id: string;
  /** The scene file's path among `files`, from which its references start. */
  path: string;
  text: string;
  /** The text as it was opened. */
  original: string;
  files: Files;
  settings: Settings;
  /** What it was made from, and all the sources that came with that. */
  source?: Source;
  sources: Source[];
  openedAt: number;
}

export function createDocument(path: string, text: string, rest: Partial<SceneDocument> = {}): SceneDocument {
  // The editor ends lines in this way, and that mustn't count as an edit.
  const original = text.replace(/\r\n?/g, '\n');
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const blank = { files: new Map(), settings: {}, sources: [], openedAt: Date.now() };
  return { id, path, text: original, original, ...blank, ...rest };
}

export const isEdited = ({ text, original }: SceneDocument): boolean => text !== original;

export const titleOf = ({ source, path }: SceneDocument): string => nameOf(source?.entry ?? source?.path ?? path);

/** Sets the text. Editing a key drops the setting that overrides it, or the edit would seem to do nothing. */
export function setText(document: SceneDocument, text: string): void {
  for (const key of Object.keys(document.settings) as (keyof Settings)[]) {
    const uses = new RegExp(`"${key}"\\s*:[^,}\\n]*`, 'g');
    if (`${text.match(uses)}` !== `${document.text.match(uses)}`) delete document.settings[key];
  }
  document.text = text;
}

/** The file name that ends each of the text's strings, in lower case. The text may be unfinished. */
export function namesIn({ text }: SceneDocument): Set<string> {
  const names = new Set<string>();
  visit(text, {
    onLiteralValue: (value) => void (typeof value === 'string' && names.add(nameOf(value).toLowerCase())),
  });
  return names;
}
