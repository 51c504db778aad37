// The controls under the picture. Each is on show only where it has something to choose.
import { glyphStyles, type Mode, type SceneDocument, type Settings } from '../documents/document.js';
import type { Summary } from '../worker/load.js';
import type { Size } from '../worker/view.js';
import { page } from './elements.js';

/** The sizes to save at, as multiples of the scene's own. */
const SCALES = [0.5, 1, 2, 4];

export function watchControls(onChoice: (settings: Settings) => void): void {
  for (const input of page.modes) input.onchange = () => onChoice({ mode: input.value as Mode });
  page.glyphs.onchange = () => onChoice({ glyphs: glyphStyles[page.glyphs.selectedIndex] });
  page.edges.onchange = () => onChoice({ edges: page.edges.checked });
  page.clip.onchange = () => onChoice({ clip: page.clip.selectedIndex === 0 ? 'none' : page.clip.selectedIndex - 1 });
  page.variant.onchange = () =>
    onChoice({ variant: page.variant.selectedIndex === 0 ? undefined : page.variant.value });
}

/** `summary` is absent until the document has been read without an error. */
export function showControls({ settings, source, sources }: SceneDocument, summary?: Summary): void {
  const { mode, glyphs = 'shape', edges = false } = { ...summary?.settings, ...settings };
  const { clips = [], variants = [], size } = summary ?? {};
  for (const input of page.modes) input.checked = input.value === (mode ?? 'classic');
  page.edges.checked = edges;
  fill(page.glyphs, mode === 'ascii' ? glyphStyles : [], glyphStyles.indexOf(glyphs as 'shape'));
  fill(page.clip, ['Rest pose', ...clips.map(({ name }) => name)], clips.findIndex(({ isPlaying }) => isPlaying) + 1);
  fill(page.variant, ['Default', ...variants], variants.indexOf(settings.variant as string) + 1);
  fill(
    page.source,
    sources.map(({ path, entry }) => (entry ? `${path}/${entry}` : path)),
    sources.findIndex(({ path, entry }) => path === source?.path && entry === source.entry),
  );
  if (!size) return;
  const sizes = SCALES.map((scale) => scaled(size, scale)).map(({ width, height }) => `${width} × ${height}`);
  fill(page.size, sizes, page.size.length > 0 ? page.size.selectedIndex : SCALES.indexOf(1));
}

export const sizeToSave = ({ size }: Summary): Size => scaled(size, SCALES[page.size.selectedIndex]);

function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

function fill(list: HTMLSelectElement, names: readonly string[], chosen: number): void {
  list.replaceChildren(...names.map((name) => new Option(name, name)));
  list.selectedIndex = chosen;
  (list.closest('label') ?? list).hidden = names.length < 2;
}
