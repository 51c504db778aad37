import { limits } from '../../limits.js';
import type { AsciiSettings } from '../ascii-options.js';
import type { GlyphStyle, Grid } from '../glyphs/style.js';
import type { SceneAnalysis } from './scene-analysis.js';

// Budgets are rays a frame. They are counts and not times, so that every machine prints the same text.
const RAYS = { quick: 64_000, slow: 48_000 };
/** For light that bounces among mirrors and glass, in a style whose outlines give the detail. */
const SPARSE_RAYS = 12_000;
/** Keeps a picture quick to trace and to send. */
const PICTURE_RAYS = { direct: 300_000, bouncing: 150_000 };

const LIGHT_GRIDS: readonly Grid[] = [
  [2, 3],
  [1, 2],
  [1, 1],
];
const MIRROR_GRIDS: readonly Grid[] = [[2, 2], ...LIGHT_GRIDS.slice(1)];
/** About how wide a cell is on a screen. */
const CELL_PIXELS = 10;

/** The grid that a style is given and, where light is slow to trace and outlines give the detail, a coarser one for light. */
export function chooseGrids(style: GlyphStyle, cells: number, analysis: SceneAnalysis) {
  const { hasBounces, isDense, isMirrorRoom } = analysis;
  const within = (grids: readonly Grid[], rays: number) =>
    grids.find(([across, down]) => across * down * cells <= rays) ?? grids[grids.length - 1];
  const grid = within(style.grids, hasBounces || isDense ? RAYS.slow : RAYS.quick);
  if (!hasBounces || !style.drawsEdges) return { grid, lightGrid: grid };
  // The outlines of a mirror room's reflections are paid for with fewer rays of light.
  const lightGrid = isMirrorRoom ? within(MIRROR_GRIDS, SPARSE_RAYS / 1.5) : within(LIGHT_GRIDS, SPARSE_RAYS);
  return { grid, lightGrid };
}

/** A picture's pixels to a cell. They needn't be whole numbers. */
export function pictureGrid({ columns, rows, cellAspect }: AsciiSettings, hasBounces: boolean): Grid {
  const rays = hasBounces ? PICTURE_RAYS.bouncing : PICTURE_RAYS.direct;
  const across = Math.min(CELL_PIXELS, Math.sqrt(rays / (columns * rows * cellAspect)));
  return [across, across * cellAspect];
}

/**
 * The size at which to trace a Sixel picture, and the whole number by which it is then magnified: nothing stretches it over
 * the cells.
 */
export function sixelSize({ columns, rows, sixel }: AsciiSettings, hasBounces: boolean) {
  const { cellWidth = 10, cellHeight = 20, maxWidth = Infinity, maxHeight = Infinity } = sixel;
  const [across, down] = [columns * cellWidth, rows * cellHeight];
  const fit = Math.min(1, Math.min(maxWidth, limits.imageSide) / across, Math.min(maxHeight, limits.imageSide) / down);
  const rays = hasBounces ? PICTURE_RAYS.bouncing : PICTURE_RAYS.direct;
  const scale = Math.max(1, Math.round(fit * Math.sqrt((across * down) / rays)));
  const [width, height] = [across, down].map((side) => Math.max(1, Math.floor((side * fit) / scale + 1e-6)));
  return { size: { width, height, pixelAspect: 1 }, scale };
}

/** The options that make `render` cover the cells with a grid's samples. */
export function sizeOf([across, down]: Grid, { columns, rows, cellAspect }: AsciiSettings) {
  const [width, height] = [columns * across, rows * down].map((side) => Math.max(1, Math.round(side)));
  return { width, height, pixelAspect: (cellAspect * rows * width) / (columns * height) };
}
