import { getOrMake } from '../../cached.js';
import type { SvgElement } from './document.js';

export type Style = Record<string, string | undefined>;

const inherited = [
  ...['fill', 'fill-rule', 'fill-opacity', 'clip-rule', 'color', 'visibility'],
  ...['stroke', 'stroke-width', 'stroke-opacity', 'stroke-linecap', 'stroke-linejoin', 'stroke-miterlimit'],
  ...['stroke-dasharray', 'paint-order', 'marker-start', 'marker-mid', 'marker-end'],
];

interface Rule {
  /** From the element itself outward: the tag, classes and id that it or an ancestor must have. */
  compounds: string[][];
  specificity: number;
  order: number;
  declarations: Style;
}

/** As much of CSS as drawing programs write: selectors of tags, classes, ids and descendants. */
export class StyleSheet {
  /** Each rule is filed under one name that its element must have. */
  private readonly rules = new Map<string, Rule[]>();
  private readonly own = new Map<SvgElement, Style>();

  constructor(css: string, leaveOut: (what: string) => void) {
    for (const [order, [selectors, body]] of topLevelBlocks(css).entries()) {
      if (selectors.startsWith('@')) continue;
      const declarations = parseDeclarations(body);
      for (const selector of selectors.split(',')) {
        if (/[^\w\s.#*-]/.test(selector)) {
          leaveOut('CSS rules with selectors other than tags, classes, ids and descendants');
          continue;
        }
        const compounds = selector
          .trim()
          .split(/\s+/)
          .reverse()
          .map((compound) => compound.split(/(?=[.#])/));
        const weights = compounds.flat().map((name) => ({ '#': 1e6, '.': 1e3, '*': 0 })[name[0]] ?? 1);
        const rule = { compounds, specificity: weights.reduce((sum, weight) => sum + weight), order, declarations };
        getOrMake(this.rules, compounds[0][compounds[0].length - 1], () => []).push(rule);
      }
    }
  }

  /** An element's attributes, under its rules, under its `style`, with what it inherits from `outer`. */
  styleOf(element: SvgElement, outer: Style = {}): Style {
    const own = getOrMake(this.own, element, () => {
      const rules = namesOf(element)
        .flatMap((name) => this.rules.get(name) ?? [])
        .filter(({ compounds }) => matches(element, compounds))
        .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
      const inline = parseDeclarations(element.attributes.style ?? '');
      return Object.assign({}, element.attributes, ...rules.map((rule) => rule.declarations), inline);
    });
    const style = { ...own };
    for (const key of inherited) style[key] = (own[key] ?? 'inherit') === 'inherit' ? outer[key] : own[key]?.trim();
    return style;
  }
}

function namesOf({ tag, attributes }: SvgElement): string[] {
  const classes = attributes.class?.match(/\S+/g) ?? [];
  return ['*', tag, ...classes.map((name) => `.${name}`), ...(attributes.id ? [`#${attributes.id}`] : [])];
}

function matches(element: SvgElement, compounds: string[][]): boolean {
  let matched = 0;
  for (let at: SvgElement | undefined = element; at && matched < compounds.length; at = at.parent) {
    const names = namesOf(at);
    if (compounds[matched].every((name) => names.includes(name))) matched++;
    else if (matched === 0) return false;
  }
  return matched === compounds.length;
}

const withoutComments = (css: string) => css.replace(/\/\*.*?(\*\/|$)/gs, '');

/** What comes before each outermost pair of braces, and what is inside it. */
function topLevelBlocks(css: string): [string, string][] {
  const text = withoutComments(css);
  const blocks: [string, string][] = [];
  let [depth, start, opening] = [0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(/[{};]/g)) {
    if (mark === '{' && depth++ === 0) opening = index;
    if (mark === '}' && depth > 0 && --depth === 0) {
      blocks.push([text.slice(start, opening).trim(), text.slice(opening + 1, index)]);
    }
    if (depth === 0) start = index + 1;
  }
  return blocks;
}

function parseDeclarations(text: string): Style {
  const pairs = withoutComments(text)
    .split(';')
    .map((declaration) => declaration.replace('!important', '').split(':'))
    .filter((pair) => pair.length === 2);
  return Object.fromEntries(pairs.map(([key, value]) => [key.trim().toLowerCase(), value.trim()]));
}
