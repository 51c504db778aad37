import { EDGE_BELOW, EDGE_RIGHT, findEdges, nearerSample, SILHOUETTE_BELOW, SILHOUETTE_RIGHT } from './edges.js';
import { Moments } from './moments.js';
import { matchStroke, strokeInks } from './strokes.js';
import type { Grid, Samples } from './style.js';

/** An edge that runs this high in a cell is drawn as the underscore of the cell above. */
const UNDERSCORE_REACH = 0.15;
/** Slopes in rows a column. Between these two an edge is drawn both ways, so that no gap opens where they meet. */
const [MIN_SLOPE_BY_ROW, MAX_SLOPE_BY_COLUMN] = [0.4, 0.7];

const [RIGHT, BELOW] = [EDGE_RIGHT | SILHOUETTE_RIGHT, EDGE_BELOW | SILHOUETTE_BELOW];

/** A kind of edge: its flags, and how its points must lie, as deviations in shares of the radius of a fit. */
interface EdgeKind {
  right: number;
  below: number;
  minLength: number;
  maxScatter: number;
}

const SILHOUETTE: EdgeKind = { right: RIGHT, below: BELOW, minLength: 0.2, maxScatter: 1 };
/** Where creases crowd or are short, their strokes would be a scribble, and shading says more. */
const INNER: EdgeKind = { right: EDGE_RIGHT, below: EDGE_BELOW, minLength: 0.3, maxScatter: 0.28 };

/** Receives a cell's stroke, and the sample on the nearer side of its edge. */
type Stamp = (column: number, row: number, glyph: number, sample: number) => void;

/**
 * Draws edges as lines one character thick, as a person would: a shallow edge gets one character in each column whose
 * middle it crosses, and a steep edge one in each row. Lengths are in cell widths, and y runs down.
 */
export function traceOutlines(samples: Samples, line: LineFit, stamp: Stamp, edges = findEdges(samples)): void {
  // The silhouette says most about an object, so it is drawn last, over any other line.
  traceEdges(samples, edges, INNER, line, stamp);
  traceEdges(samples, edges, SILHOUETTE, line, stamp);
}

function traceEdges(samples: Samples, edges: Uint8Array, kind: EdgeKind, line: LineFit, stamp: Stamp): void {
  const { width, height, across, down, geometry } = samples;
  const { cellAspect } = line;
  const inks = strokeInks(cellAspect);

  for (let y = 0; y < height; y++) {
    for (let x = across >> 1, column = 0; x < width; x += across, column++) {
      const sample = y * width + x;
      if ((edges[sample] & BELOW) !== kind.below || !line.fit(samples, edges, kind, x, y + 0.5)) continue;
      if (Math.abs(line.dy) > MAX_SLOPE_BY_COLUMN * cellAspect * Math.abs(line.dx)) continue;
      const crossing = line.y + ((column + 0.5 - line.x) * line.dy) / line.dx;
      const row = Math.max(0, Math.min(height / down - 1, Math.floor(crossing / cellAspect - UNDERSCORE_REACH)));
      const glyph = matchStroke(inks, 0.5, crossing - row * cellAspect, line.dx, line.dy);
      stamp(column, row, glyph, nearerSample(geometry, sample, sample + width));
    }
  }
  for (let y = down >> 1, row = 0; y < height; y += down, row++) {
    for (let x = 0; x < width; x++) {
      const sample = y * width + x;
      if ((edges[sample] & RIGHT) !== kind.right || !line.fit(samples, edges, kind, x + 0.5, y)) continue;
      if (Math.abs(line.dy) < MIN_SLOPE_BY_ROW * cellAspect * Math.abs(line.dx)) continue;
      const crossing = line.x + (((row + 0.5) * cellAspect - line.y) * line.dx) / line.dy;
      const column = Math.max(0, Math.min(width / across - 1, Math.floor(crossing)));
      const glyph = matchStroke(inks, 0.5, cellAspect / 2, line.dx, line.dy);
      stamp(column, row, glyph, nearerSample(geometry, sample, sample + 1));
    }
  }
}

/** The straight line through the edge points near a place. It is finer than the samples, as it averages several. */
export class LineFit {
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  private readonly points = new Moments();
  private readonly sampleWidth: number;
  private readonly sampleHeight: number;
  private readonly radius: number;

  constructor(
    [across, down]: Grid,
    readonly cellAspect: number,
  ) {
    this.sampleWidth = 1 / across;
    this.sampleHeight = cellAspect / down;
    this.radius = Math.max(1.2, 2.5 * this.sampleWidth, 2.5 * this.sampleHeight);
  }

  /** Fits round a place given in samples. Gives false for a speck or a tangle, which is better left to the ramp. */
  fit({ width, height }: Samples, edges: Uint8Array, kind: EdgeKind, centerX: number, centerY: number): boolean {
    const { points, sampleWidth, sampleHeight, radius } = this;
    const left = Math.max(0, Math.floor(centerX - radius / sampleWidth));
    const right = Math.min(width - 1, Math.floor(centerX + radius / sampleWidth));
    const top = Math.max(0, Math.floor(centerY - radius / sampleHeight));
    const bottom = Math.min(height - 1, Math.floor(centerY + radius / sampleHeight));
    points.clear();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const flags = edges[y * width + x];
        if (flags === 0) continue;
        if ((flags & RIGHT) === kind.right) this.addPoint(x + 0.5 - centerX, y - centerY, sampleHeight);
        if ((flags & BELOW) === kind.below) this.addPoint(x - centerX, y + 0.5 - centerY, sampleWidth);
      }
    }
    const { angle } = points;
    this.dx = Math.cos(angle);
    this.dy = Math.sin(angle);
    this.x = (centerX + 0.5) * sampleWidth + points.x;
    this.y = (centerY + 0.5) * sampleHeight + points.y;
    return (
      points.variance(this.dx, this.dy) > (kind.minLength * radius) ** 2 &&
      points.variance(-this.dy, this.dx) < (kind.maxScatter * radius) ** 2
    );
  }

  /** Each point stands for a short `length` of edge, and counts for less the further off it is. */
  private addPoint(samplesRight: number, samplesDown: number, length: number): void {
    const x = samplesRight * this.sampleWidth;
    const y = samplesDown * this.sampleHeight;
    const nearness = 1 - (x * x + y * y) / (this.radius * this.radius);
    if (nearness > 0) this.points.add(x, y, nearness * length);
  }
}
