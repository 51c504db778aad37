const byId = <Kind = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** The parts of index.html that scripts use. */
export const page = {
  examples: byId<HTMLSelectElement>('examples'),
  open: byId('open'),
  picker: byId<HTMLInputElement>('picker'),
  drop: byId('drop'),
  viewport: byId('viewport'),
  picture: byId<HTMLCanvasElement>('picture'),
  progress: byId('progress'),
  modes: document.querySelectorAll<HTMLInputElement>('#modes input'),
  play: byId('play'),
  frame: byId<HTMLInputElement>('frame'),
  reset: byId('reset'),
  save: byId('save'),
  status: byId('status'),
  name: byId('name'),
  summary: byId('summary'),
  lines: byId('lines'),
  text: byId<HTMLTextAreaElement>('text'),
  notice: byId('notice'),
};

/** `text` is never read as markup. */
export function element(tag: string, className: string, text = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
