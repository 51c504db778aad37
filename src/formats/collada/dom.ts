import { SaxesParser } from 'saxes';
import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';

/** As much of the DOM's Element as three's parser uses, so that it needs no DOMParser. Text isn't among the children. */
export class Element {
  readonly nodeType = 1;
  textContent = '';

  constructor(
    public nodeName: string,
    readonly attributes: Record<string, string | undefined> = {},
    public childNodes: Element[] = [],
  ) {}

  getAttribute(name: string): string | null {
    return this.attributes[name] ?? null;
  }

  hasAttribute(name: string): boolean {
    return this.attributes[name] !== undefined;
  }

  setAttribute(name: string, value: string): void {
    this.attributes[name] = value;
  }

  /** At any depth. "*" matches all. */
  getElementsByTagName(name: string, found: Element[] = []): Element[] {
    for (const child of this.childNodes) {
      if (name === '*' || child.nodeName === name) found.push(child);
      child.getElementsByTagName(name, found);
    }
    return found;
  }

  child(name: string): Element | undefined {
    return this.childNodes.find(({ nodeName }) => nodeName === name);
  }
}

/** Exporters that print their XML leave these in names and comments, where they do no harm. */
const harmless = /disallowed character\.|undefined entity|malformed (comment|character entity)|duplicate attribute/;

/** Gives the document, whose one child is the root element. */
export function parseXml(text: string, name: string): Element {
  const open = [new Element('#document')];
  const parser = new SaxesParser({ position: false });
  const start = Math.max(0, text.indexOf('<'));
  const addText = (content: string) => {
    open[open.length - 1].textContent += content;
  };
  parser.on('opentag', (tag) => {
    checkLimit('nesting', open.length, `elements inside elements in ${name}`);
    const element = new Element(tag.name, tag.attributes as Record<string, string>);
    open[open.length - 1].childNodes.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    const element = open.pop() as Element;
    element.textContent = element.textContent.trim();
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => {
    const isPastRoot = open.length === 1 && open[0].childNodes.length > 0;
    if (isPastRoot || harmless.test(message)) return;
    const line = parser.line + text.slice(0, start).split('\n').length - 1;
    const problem = message.startsWith('unclosed tag') ? 'cut short' : 'damaged';
    throw new MeshrayError(`${name}:${line}: the XML is ${problem}: ${message.slice(0, 100).replace(/[^ -~]/g, '?')}`);
  });
  parser.write(text.slice(start).replace(/&(?!#?\w+;)/g, '&amp;')).close();
  return open[0];
}
