import { Instance, normalToWorld } from '../bvh/instance';
import { widthAt } from '../camera';
import { read, write } from '../maths/memory';
import { maxf, minf } from '../maths/scalar';
import { along, dot, maxComponent, normalize, scale, sub, Vec, xOf, yOf, zero } from '../maths/vector';
import { isBack, normalOf, triangleOf } from '../surface/hit';
import { materialOf, Trait } from '../surface/material';
import { directionOf } from '../trace/packet';
import { setViewFilter } from '../trace/spawn';
import { shootSingly } from './camera-rays';
import { Render } from './render';
import { FilmScratch, LineProbe } from './scratch';

// A ray aimed at an edge itself would hit or miss by rounding, so one is cast just to each side. What the two meet says
// whether the edge is hidden, and also whether there is any edge to see: a crack at a T-junction, or the joint between
// two flush solids in one mesh, has the same surface on both sides.

export enum EdgeKind {
  Border,
  Crease,
  Smooth,
  /** Any edge of a wireframe. */
  Wire,
}

export enum Pen {
  None,
  Dark,
  /** For a surface that is too dark to show dark ink. */
  Pale,
}

/** How far to each side the rays pass, in pixels. */
const OFFSET: f32 = 0.06;
/** The intersector widens each triangle by its rounding error, which may carry a sliver this far past its short side. */
const SLIVER_OVERHANG: f32 = 0.002;
const DARK: f32 = 0.05;
/** With none of these, a surface shows wherever it is. */
const SEE_THROUGH = Trait.OneSided | Trait.Masked | Trait.Gaps;

/** What to draw a point of an edge with. `onFilm` is where it shows, and `sideways` a unit step across its line. */
export function penFor(
  render: Render,
  instance: Instance,
  kind: EdgeKind,
  point: Vec,
  onFilm: Vec,
  sideways: Vec,
  scratch: FilmScratch,
): Pen {
  const camera = render.camera;
  const pixel = widthAt(camera, dot(sub(point, camera.position), camera.forward));
  const left = scratch.leftProbe;
  const right = scratch.rightProbe;
  for (let offset = OFFSET; ; offset = minf(maxf(SLIVER_OVERHANG / pixel, 0.4), 3)) {
    if (isHidden(render, left, point, along(onFilm, sideways, offset), pixel, scratch)) return Pen.None;
    if (isHidden(render, right, point, along(onFilm, sideways, -offset), pixel, scratch)) return Pen.None;
    // Both rays pass by a sheet that is edge-on, but also through a face that isn't drawn.
    if (!left.touches && !right.touches) return instance.traits & SEE_THROUGH ? Pen.None : Pen.Dark;
    if (kind === EdgeKind.Wire || !isOneSurface(left, right, kind, pixel, offset)) break;
    if (kind === EdgeKind.Smooth || offset > OFFSET) return Pen.None;
  }
  return (left.isDark || !left.touches) && (right.isDark || !right.touches) ? Pen.Pale : Pen.Dark;
}

/** Casts a probe through a point of the film, and gives true if it meets something in front of `point`. */
function isHidden(render: Render, probe: LineProbe, point: Vec, onFilm: Vec, pixel: f32, scratch: FilmScratch): bool {
  const batch = scratch.batch;
  const hit = scratch.query;
  write<f32>(batch.x, 0, xOf(onFilm));
  write<f32>(batch.y, 0, yOf(onFilm));
  write<Vec>(batch.lens, 0, zero());
  setViewFilter(hit, true, render.camera.pixelSize, render.camera.pixelAngle);
  shootSingly(render, 0, scratch);
  probe.hasHit = hit.face !== 0;
  probe.touches = false;
  if (!probe.hasHit) return false;

  probe.instance = hit.instance;
  probe.position = along(read<Vec>(batch.origins, 0), directionOf(scratch.packet, 0), hit.distance);
  probe.normal = normalize(normalToWorld(hit.instance, scale(normalOf(hit.face), isBack(hit.face) ? -1e10 : 1e10)));
  const material = materialOf(hit.instance, triangleOf(hit.face));
  probe.isDark = maxComponent(material.color) + maxComponent(material.emission) < DARK;
  // Measured from the face's plane, since the depth of a face that is nearly edge-on changes fast across it.
  const height = dot(sub(point, probe.position), probe.normal);
  probe.touches = abs<f32>(height) < pixel * OFFSET * 2;
  return !probe.touches && height < 0;
}

/** Whether there is too little bend or step between two probes for an edge of this kind to show. */
function isOneSurface(left: LineProbe, right: LineProbe, kind: EdgeKind, pixel: f32, offset: f32): bool {
  if (!left.hasHit || !right.hasHit || left.instance !== right.instance) return false;
  const gap = sub(left.position, right.position);
  const step = maxf(abs<f32>(dot(gap, left.normal)), abs<f32>(dot(gap, right.normal))) / pixel;
  const bend = dot(left.normal, right.normal);
  // The cosines of 45°, 25° and 5°. The first keeps each small bump of a scan from getting an outline.
  if (kind === EdgeKind.Smooth) return bend > 0.71 && step < 1;
  return kind === EdgeKind.Border ? bend > 0.906 && step < offset : bend > 0.996 && step < offset * 0.25;
}
