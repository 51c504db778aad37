// From what the page asks to see to what the library is asked to render.
import { type Cells, type Orbit, type RenderOptions, render, renderCells, Scene, type SceneFields } from 'meshray';
import type { LoadedScene, Summary } from './load.js';

export interface Size {
  width: number;
  height: number;
}

export interface View {
  settings: Summary['settings'];
  frame: number;
  isPlaying: boolean;
  /** The canvas, in CSS pixels. */
  size: Size;
  /** The screen's pixels in each of those. */
  density: number;
}

/** A view of a scene, which later changes on the page don't affect. */
export interface Job extends View {
  scene: Scene;
  options: RenderOptions;
  /** Whether it is from an angle, or in a mode, that the scene's lights were not set up for. */
  isUnplanned: boolean;
  /** Set if the studio's lights stand in for those. */
  isRelit?: boolean;
}

const MAX_COLUMNS = 120;
/** In CSS pixels. */
const MIN_CELL_WIDTH = 6;
const SWAY_DEGREES = 16;
/** A view is dark if less than this share of its objects' pixels are brighter than `BLACK`, out of 255. */
const MIN_LIT_SHARE = 0.15;
const BLACK = 24;

export function createJob({ scene, framing, motion, summary }: LoadedScene, view: View, orbit: Orbit): Job {
  const { frame, settings } = view;
  const { edges } = settings;
  const ownMode = scene.render.mode ?? 'classic';
  // A scene of depths or normals stays so unless it is path traced.
  const mode = settings.mode === 'path' ? 'path' : ownMode === 'path' ? 'classic' : ownMode;
  const sway = motion === 'sway' ? SWAY_DEGREES * Math.sin((2 * Math.PI * frame) / summary.timeline.frames) : 0;
  const base: RenderOptions = {
    mode,
    edges,
    frame,
    framing,
    turntable: motion === 'turntable',
    orbit: { azimuth: sway },
  };
  orbit.follow(scene, base);
  const options = orbit.applyTo(base);
  const hasTurned = Boolean(options.orbit?.azimuth || options.orbit?.elevation || (options.turntable && frame));
  if (mode === ownMode) return { ...view, scene, options, isUnplanned: hasTurned };
  // The scene's count of samples is for its own mode.
  const { samples: _, ...forAnyMode } = scene.render;
  return { ...view, scene: changed(scene, { render: forAnyMode }), options, isUnplanned: true };
}

/** The back of a room or the underside of a floor may get no light at all. It is then shown in the studio's. */
export async function relightIfDark(job: Job, signal: AbortSignal): Promise<Job> {
  const { scene, options, isUnplanned } = job;
  if (!isUnplanned || !scene.lights || options.mode === 'depth' || options.mode === 'normals') return job;
  const probe = { width: 24, height: Math.ceil((24 * job.size.height) / job.size.width), samples: 2, draft: true };
  const { data } = await render(scene, { ...options, ...probe, background: 'transparent', signal });
  let [covered, lit] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 0) continue;
    covered++;
    if (Math.max(data[at], data[at + 1], data[at + 2]) > BLACK) lit++;
  }
  return lit < MIN_LIT_SHARE * covered ? { ...job, scene: changed(scene, { lights: undefined }), isRelit: true } : job;
}

/** A copy that shares the meshes. */
const changed = (scene: Scene, fields: SceneFields): Scene => Object.assign(new Scene(), scene, fields);

/** Fills the canvas with text, unless the scene says how much it wants. */
export function renderText({ scene, options, settings, size }: Job, signal?: AbortSignal): Promise<Cells> {
  const columns = scene.ascii.columns ?? Math.min(MAX_COLUMNS, Math.ceil(size.width / MIN_CELL_WIDTH));
  const rows = scene.ascii.rows ?? Math.ceil((columns * size.height) / size.width / 2);
  return renderCells(scene, { ...options, glyphs: settings.glyphs, columns, rows, color: 'true', signal });
}
