const byId = <Kind = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** The parts of index.html that scripts use. */
export const page = {
  documents: byId<HTMLSelectElement>('documents'),
  open: byId('open'),
  openFolder: byId('open-folder'),
  picker: byId<HTMLInputElement>('picker'),
  folderPicker: byId<HTMLInputElement>('folder-picker'),
  drop: byId('drop'),

  viewport: byId('viewport'),
  picture: byId<HTMLCanvasElement>('picture'),
  waiting: byId('waiting'),
  progress: byId('progress'),
  play: byId('play'),
  frame: byId<HTMLInputElement>('frame'),
  reset: byId('reset'),
  modes: document.querySelectorAll<HTMLInputElement>('#modes input'),
  glyphs: byId<HTMLSelectElement>('glyphs'),
  edges: byId<HTMLInputElement>('edges'),
  source: byId<HTMLSelectElement>('source'),
  clip: byId<HTMLSelectElement>('clip'),
  variant: byId<HTMLSelectElement>('variant'),
  size: byId<HTMLSelectElement>('size'),
  save: byId<HTMLButtonElement>('save'),
  status: byId('status'),

  name: byId('name'),
  summary: byId('summary'),
  revert: byId('revert'),
  remove: byId('remove'),
  link: byId('link'),
  download: byId('download'),
  editor: byId('editor'),
  files: byId('files'),
  problem: byId('problem'),
  warnings: byId('warnings'),
  toast: byId('toast'),
};

/** Strings among `children` are never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}
