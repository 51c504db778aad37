import { SaxesParser, type SaxesTagNS } from 'saxes';
import { quote } from '../../check/suggest.js';
import type { OpenFile } from '../files.js';
import { Scanner } from '../scanner.js';
import { MAX_TEXT_SIZE, type Rows, scanRows } from './rows.js';

/** An XML element, whose errors name its line. */
export class Element {
  /** Without its prefix. */
  readonly name: string;
  readonly children: Element[] = [];
  private readonly at: number;

  constructor(
    readonly tag: SaxesTagNS,
    private readonly scanner: Scanner,
  ) {
    this.name = tag.local;
    this.at = scanner.at;
  }

  all(name: string): Element[] {
    return this.children.filter((child) => child.name === name);
  }

  child(name: string): Element | undefined {
    return this.children.find((child) => child.name === name);
  }

  /** An empty attribute counts as missing. */
  text(key: string): string | undefined {
    return this.tag.attributes[key]?.value.trim() || undefined;
  }

  required(key: string): string {
    return this.text(key) ?? this.fail(`it has no ${key}`);
  }

  /** A list with spaces between. */
  numbers(key: string): number[] | undefined {
    const text = this.text(key);
    const numbers = text?.split(/\s+/).map(Number);
    if (numbers?.some((number) => !(Math.abs(number) < 3.4e38))) this.fail(`${key} is not a number: ${quote(text)}`);
    return numbers;
  }

  number(key: string): number | undefined {
    const [number, another] = this.numbers(key) ?? [];
    return another === undefined ? number : this.fail(`${key} is not one number: ${quote(this.text(key))}`);
  }

  id(key = 'id'): number {
    return this.number(key) ?? this.fail(`it has no ${key}`);
  }

  fail(problem: string): never {
    return this.scanner.fail(`<${this.name}>: ${problem}`, this.at);
  }
}

/** Says what becomes of an element's children, if they aren't to join the tree. */
export type ContentPlan = (element: Element, parent: Element | undefined) => Rows | 'skip' | undefined;

const utf8 = new TextDecoder();
const GREATER_THAN = 0x3e;

/**
 * Reads a document's elements, but not its text. saxes reads the structure, a tag at a time, so that `scanRows` can take
 * over wherever there is a run of plain rows. `file.bytes` must be the caller's own, since that writes to them.
 */
export async function readXml(file: OpenFile, plan: ContentPlan = () => undefined): Promise<Element> {
  const scanner = await Scanner.open(file.bytes, file.name);
  const { bytes } = scanner;
  const parser = new SaxesParser({ xmlns: true, position: false });
  const open: { element: Element; content: ReturnType<ContentPlan> }[] = [];
  let root: Element | undefined;
  let isAfterTag = false;

  parser.on('error', ({ message }) => {
    // Scripts that write 3MF often forget to declare a prefix.
    if (!message.startsWith('unbound namespace prefix')) scanner.fail(`the XML is damaged: ${message.slice(0, 100)}`);
  });
  parser.on('opentag', (tag) => {
    const [element, parent] = [new Element(tag, scanner), open.at(-1)];
    if (!parent?.content) parent?.element.children.push(element);
    else if (parent.content !== 'skip' && element.name === parent.content.tag) addRow(parent.content, element, scanner);
    open.push({ element, content: parent?.content ? 'skip' : plan(element, parent?.element) });
    root ??= element;
    isAfterTag = true;
  });
  parser.on('closetag', () => {
    open.pop();
    isAfterTag = true;
  });

  scanner.skipSpace();
  while (scanner.at < bytes.length) {
    const { element, content } = open.at(-1) ?? {};
    if (isAfterTag && typeof content === 'object') scanRows(scanner, content, element?.tag.prefix);
    isAfterTag = false;
    const start = scanner.at;
    scanner.at = bytes.indexOf(GREATER_THAN, start) + 1 || bytes.length;
    if (scanner.at - start > MAX_TEXT_SIZE) scanner.fail('the XML is damaged: it has no tag for 64 MB', start);
    parser.write(utf8.decode(bytes.subarray(start, scanner.at)));
  }
  parser.close();
  return root as Element;
}

function addRow(rows: Rows, element: Element, scanner: Scanner): void {
  const numbers = Float64Array.from(rows.numberKeys, (key) => element.number(key) ?? Number.NaN);
  const textKey = rows.textKeys?.find((key) => element.text(key));
  rows.add({ numbers, textKey, text: textKey && element.text(textKey), scanner });
}
