import { MeshrayError } from '../../error.js';
import { checkLimit } from '../../limits.js';
import { boundaryOf, unionOf } from '../../shapes/outline/boundary.js';
import { Drawing, type Fill } from '../../shapes/outline/drawing.js';
import { checkedPoint, Flattener, yUp } from '../../shapes/outline/flatten.js';
import { boxOf, type Loop } from '../../shapes/outline/polygon.js';
import { hrefOf, parseDocument, referenced, type SvgDocument, type SvgElement } from './document.js';
import {
  diagonalOf,
  fitViewBox,
  lengthOf,
  type Matrix,
  multiply,
  pathOf,
  transformed,
  type Viewport,
  viewBoxOf,
} from './geometry.js';
import { opacityOf, paintOf } from './paint.js';
import { strokeLoops } from './stroke.js';
import { type Style, StyleSheet } from './style.js';

/** What an element passes down to those inside it. */
interface Context {
  matrix: Matrix;
  viewport: Viewport;
  style: Style;
  opacity: number;
  /** The boundary of each clip path in force. */
  clips: Loop[][];
  /** Inside a <clipPath>, only geometry counts. */
  isClip: boolean;
  depth: number;
  fills: Fill[];
}

const containers = new Set(['svg', 'g', 'a', 'switch']);
const undrawnTags = new Map([
  ['text', 'text (convert it to paths, or use the shape "text")'],
  ['flowRoot', 'text (convert it to paths, or use the shape "text")'],
  ['image', 'pictures'],
]);
const undrawnProperties = {
  mask: 'masks',
  filter: 'filters',
  'stroke-dasharray': 'the gaps in dashed lines',
  'marker-start': 'markers',
  'marker-mid': 'markers',
  'marker-end': 'markers',
};

/** A solid is there or not, so a faint shadow or highlight is better left out. */
const minOpacity = 0.5;

export function readSvg(source: string | Uint8Array, name: string): Drawing {
  const reader = new SvgReader(parseDocument(source));
  const fills = reader.read();
  const leftOut = [...reader.leftOut].join('; ');
  if (fills.length === 0) throw new MeshrayError(`it has no shape to extrude${leftOut && `. Left out: ${leftOut}`}`);
  // Black is what an icon has when it leaves its colour to the page.
  const isPlain = fills.every(({ color }) => color?.every((channel) => channel === 0));
  return new Drawing(
    isPlain ? fills.map(({ loops, rule }) => ({ loops, rule })) : fills,
    leftOut ? [`${name}: left out ${leftOut}`] : [],
  );
}

class SvgReader {
  readonly leftOut = new Set<string>();
  private readonly flattener = new Flattener();
  private readonly sheet: StyleSheet;
  private clippingPoints = 0;

  constructor(private readonly document: SvgDocument) {
    this.sheet = new StyleSheet(document.css, (what) => this.leftOut.add(what));
  }

  read(): Fill[] {
    const { root } = this.document;
    const page = viewBoxOf(root);
    const { width, height } = root.attributes;
    const viewport = page ?? { width: lengthOf(width, 300) ?? 300, height: lengthOf(height, 150) ?? 150 };
    const fills: Fill[] = [];
    this.visit(root, { matrix: yUp, viewport, style: {}, opacity: 1, clips: [], isClip: false, depth: 0, fills });
    if (!page) return fills;

    const [left, right, bottom, top] = [page.x, page.x + page.width, -page.y - page.height, -page.y];
    const edge = [
      { x: left, y: bottom },
      { x: right, y: bottom },
      { x: right, y: top },
      { x: left, y: top },
    ];
    return fills.flatMap((fill) => {
      const box = boxOf(fill.loops);
      const isOnPage = box.left >= left && box.right <= right && box.bottom >= bottom && box.top <= top;
      return this.clipped(fill, isOnPage ? [] : [[edge]]);
    });
  }

  /** `use` is the element that placed this one, if any. */
  private visit(element: SvgElement, outer: Context, use?: SvgElement): void {
    // Counting each visit stops a few <use>s that multiply into billions.
    this.flattener.count(1);
    checkLimit('nesting', outer.depth, 'elements inside elements (does a <use> or a clip path contain itself?)');
    const { tag } = element;
    const path = pathOf(element, outer.viewport);
    const isContainer = containers.has(tag) || (tag === 'symbol' && use);
    if (path === undefined && !isContainer && tag !== 'use' && !undrawnTags.has(tag)) return;
    const style = this.sheet.styleOf(element, outer.style);
    if (style.display === 'none') return;
    for (const [key, what] of Object.entries(undrawnProperties)) {
      if ((style[key] ?? 'none') !== 'none') this.leftOut.add(what);
    }

    const matrix = transformed(outer.matrix, style.transform);
    const context = {
      ...outer,
      matrix,
      style,
      opacity: outer.opacity * opacityOf(style.opacity),
      depth: outer.depth + 1,
    };
    if (tag === 'use' || (tag === 'svg' && element !== this.document.root)) {
      const { width, height } = outer.viewport;
      context.matrix = multiply(matrix, [1, 0, 0, 1, lengthOf(style.x, width) ?? 0, lengthOf(style.y, height) ?? 0]);
    }
    this.addClip(context);

    if (path !== undefined) this.draw(element, path, context);
    else if (tag === 'use') this.place(element, context);
    else if (isContainer) this.enter(element, context, use);
    else this.leftOut.add(undrawnTags.get(tag) as string);
  }

  private place(use: SvgElement, context: Context): void {
    const target = referenced(this.document, hrefOf(use));
    if (target) this.visit(target, context, use);
    else this.leftOut.add('a <use> of something that is not in the file');
  }

  private enter(element: SvgElement, context: Context, use?: SvgElement): void {
    if (element.tag === 'symbol' || (element.tag === 'svg' && element !== this.document.root)) {
      const sideOf = (key: keyof Viewport) =>
        lengthOf(use?.attributes[key] ?? element.attributes[key], context.viewport[key]) ?? context.viewport[key];
      const size = { width: sideOf('width'), height: sideOf('height') };
      context.matrix = multiply(context.matrix, fitViewBox(element, size));
      context.viewport = viewBoxOf(element) ?? size;
    }
    const choices = () =>
      element.children.filter(({ tag, attributes }) => tag !== 'foreignObject' && !attributes.requiredExtensions);
    for (const child of element.tag === 'switch' ? choices().slice(0, 1) : element.children) this.visit(child, context);
  }

  private addClip(context: Context): void {
    const clipPath = referenced(this.document, context.style['clip-path']);
    if (!clipPath) return;
    if (clipPath.attributes.clipPathUnits === 'objectBoundingBox') {
      this.leftOut.add('clip paths in objectBoundingBox units');
      return;
    }
    const [fills, style]: [Fill[], Style] = [[], this.sheet.styleOf(clipPath)];
    const matrix = transformed(context.matrix, style.transform);
    for (const child of clipPath.children)
      this.visit(child, { ...context, matrix, style, clips: [], isClip: true, fills });
    const region = unionOf(fills.map(({ loops, rule }) => boundaryOf(loops, rule)));
    context.clips = [...context.clips, region];
  }

  private draw(element: SvgElement, path: string, context: Context): void {
    const { style, matrix, isClip } = context;
    if (style.visibility === 'hidden' || style.visibility === 'collapse') return;
    const add = (fill: Fill) => context.fills.push(...this.clipped(fill, context.clips));
    const addFill = () => {
      const color = isClip ? undefined : this.colorOf('fill', context);
      const rule = style[isClip ? 'clip-rule' : 'fill-rule'] === 'evenodd' ? 'evenodd' : 'nonzero';
      if (isClip || color)
        add({ loops: this.flattener.flatten(path, matrix).map(({ points }) => points), rule, color });
    };
    const addStroke = () => {
      const color = isClip ? undefined : this.colorOf('stroke', context);
      if (color) add({ loops: this.stroke(path, context), rule: 'nonzero', color });
    };
    try {
      const isStrokeFirst = /^(markers\s+)?stroke/.test(style['paint-order'] ?? '');
      for (const paint of isStrokeFirst ? [addStroke, addFill] : [addFill, addStroke]) paint();
    } catch (error) {
      throw error instanceof MeshrayError ? new MeshrayError(`line ${element.line}: ${error.message}`) : error;
    }
  }

  private colorOf(key: 'fill' | 'stroke', { style, opacity }: Context): Fill['color'] {
    const value = style[key] || (key === 'fill' ? 'black' : 'none');
    if (referenced(this.document, value.startsWith('url') ? value : '')?.tag === 'pattern')
      this.leftOut.add('patterns');
    const paint = paintOf(value, style, this.document, this.sheet);
    const alpha = (paint?.alpha ?? 0) * opacity * opacityOf(style[`${key}-opacity`]);
    if (alpha > 0 && alpha < minOpacity) this.leftOut.add('shapes that are less than half opaque');
    return alpha >= minOpacity ? paint?.rgb : undefined;
  }

  /** The pen is round in the element's own space, so the outline is transformed after it is made. */
  private stroke(path: string, { style, viewport, matrix: [a, b, c, d, e, f] }: Context): Loop[] {
    const pen = {
      width: lengthOf(style['stroke-width'], diagonalOf(viewport)) ?? 1,
      cap: style['stroke-linecap'],
      join: style['stroke-linejoin'],
      miterLimit: lengthOf(style['stroke-miterlimit'], 1) ?? 4,
    };
    if (pen.width <= 0) return [];
    const drawn = this.flattener.flatten(path).filter(({ isBare }) => !isBare);
    return drawn.flatMap((subpath) =>
      strokeLoops(subpath, pen).map((loop) => {
        this.flattener.count(loop.length);
        return loop.map(({ x, y }) => checkedPoint(a * x + c * y + e, b * x + d * y + f));
      }),
    );
  }

  /** What is left of a fill inside every clip path, if anything. */
  private clipped(fill: Fill, clips: Loop[][]): Fill[] {
    let { loops, rule } = fill;
    for (const clip of clips) {
      for (const loop of clip) this.clippingPoints += loop.length;
      checkLimit('coveringPoints', this.clippingPoints, 'points in the clip paths of shapes by here');
      [loops, rule] = [boundaryOf([...boundaryOf(loops, rule), ...clip], 'twice'), 'nonzero'];
    }
    return loops.some((loop) => loop.length > 2) ? [{ ...fill, loops, rule }] : [];
  }
}
