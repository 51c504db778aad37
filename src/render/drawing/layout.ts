import type { ViewName } from '../../scene/schema/drawing.js';
import type { Point } from '../../shapes/outline/polygon.js';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The room that each view needs round its objects, for its label and dimensions. */
export interface Margins {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** A view, and how wide and high its objects are in scene units. */
export interface Extent {
  name: ViewName;
  width: number;
  height: number;
}

export interface Layout {
  /** Sheet units to a scene unit. */
  scale: number;
  /** They tile the sheet. `view` is an index into the views, or −1, and `center` is where the middle of its objects goes. */
  cells: (Rectangle & { view: number; center: Point })[];
}

type Slot = readonly [column: number, row: number];

/** Third-angle projection: each view lies on the side of the front that it is seen from. */
const thirdAngle: Record<Exclude<ViewName, 'iso'>, Slot> = {
  top: [1, 0],
  left: [0, 1],
  front: [1, 1],
  right: [2, 1],
  back: [3, 1],
  bottom: [1, 2],
};

/** With a front, and any view that is projected from it. */
export const isThirdAngle = (names: readonly ViewName[]) =>
  names.includes('front') && names.some((name) => name !== 'front' && name !== 'back' && name !== 'iso');

/** Sets the views out on a sheet, at the largest scale at which they all fit. */
export function layOut(views: readonly Extent[], width: number, height: number, margins: Margins): Layout {
  const layouts = arrangementsOf(views.map(({ name }) => name)).map((slots) =>
    scaleToFit(views, slots, width, height, margins),
  );
  return layouts.reduce((best, layout) => (layout.scale > best.scale ? layout : best));
}

/** The ways to give each view a slot, with the most usual first. */
function arrangementsOf(names: readonly ViewName[]): Slot[][] {
  if (!isThirdAngle(names)) {
    const widths = names.map((_, fewer) => names.length - fewer);
    return widths.map((columns) => names.map((_, index) => [index % columns, Math.floor(index / columns)]));
  }
  const corners: Slot[] = [
    [2, 0],
    [0, 0],
    [2, 2],
    [0, 2],
    [4, 1],
    [1, 3],
  ];
  return corners.map((corner) => names.map((name) => (name === 'iso' ? corner : thirdAngle[name])));
}

function scaleToFit(views: readonly Extent[], slots: Slot[], width: number, height: number, margins: Margins): Layout {
  const [columns, rows] = (['width', 'height'] as const).map((side, axis) =>
    [...new Set(slots.map((slot) => slot[axis]))].sort().map((place) => ({
      place,
      size: Math.max(...views.map((view, index) => (slots[index][axis] === place ? view[side] : 0))),
    })),
  );
  const sides = [
    { tracks: columns, length: width, before: margins.left, after: margins.right },
    { tracks: rows, length: height, before: margins.top, after: margins.bottom },
  ].map((side) => {
    const total = side.tracks.reduce((sum, { size }) => sum + size, 0);
    const wanted = side.tracks.length * (side.before + side.after);
    // On a sheet that is too small for its text, the views still get a third of the room.
    const squeeze = Math.min(1, (side.length * (2 / 3)) / wanted);
    return { ...side, total, room: side.length - wanted * squeeze, squeeze };
  });
  const scale = Math.min(...sides.map(({ room, total }) => room / total));

  const [across, down] = sides.map(({ tracks, before, after, total, room, squeeze }) => {
    const spare = (room - total * scale) / tracks.length;
    let end = 0;
    return tracks.map(({ place, size }) => {
      const [start, inner] = [end, size * scale + spare];
      end += (before + after) * squeeze + inner;
      return { place, start, length: end - start, middle: start + before * squeeze + inner / 2 };
    });
  });
  const cells = down.flatMap((row) =>
    across.map((column) => ({
      view: slots.findIndex((slot) => slot[0] === column.place && slot[1] === row.place),
      x: column.start,
      y: row.start,
      width: column.length,
      height: row.length,
      center: { x: column.middle, y: row.middle },
    })),
  );
  return { scale, cells };
}
