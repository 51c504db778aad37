import { vec3 } from 'gl-matrix';
import { linearToSrgb } from '../../maths/color.js';
import type { ResolvedLight, Snapshot } from '../../scene/snapshot.js';
import type { Crew } from '../engine/engine.js';
import * as kernel from '../generated/layout.js';
import { packCamera } from './camera.js';
import { packEmitters } from './emitters.js';
import { encodingAt } from './encoding.js';
import { boundsOf, type FrozenInstance, unitScale } from './freeze.js';
import { packGround } from './ground.js';
import { packLamps, packSky } from './lights.js';
import { materialPacker } from './materials.js';
import type { Packing, Space } from './packing.js';
import { packWorld } from './world.js';

/** One picture to make, as plain data that could be sent to another thread. */
export interface Shot extends Omit<Snapshot, 'instances'> {
  instances: FrozenInstance[];
  draft: boolean;
  allowBlank: boolean;
  wantsLinear: boolean;
  wantsGeometry: boolean;
}

const MODES = {
  classic: kernel.Mode.Classic,
  path: kernel.Mode.Path,
  depth: kernel.Mode.Depth,
  normals: kernel.Mode.Normals,
};
/** How far ambient occlusion looks, as a share of the subject's radius. */
const OCCLUSION_REACH = 0.6;
/** The bytes of one pixel in a film array of vectors. */
export const PIXEL_BYTES = 16;

/** Centred on what the camera looks at, which a wide floor or a far object mustn't draw away. */
export function spaceOf({ camera, instances }: Shot): Space {
  const { min, max } = boundsOf(instances);
  const focus = vec3.scaleAndAdd([0, 0, 0], camera.position, camera.forward, camera.focusDistance);
  return { center: vec3.max(focus, min, vec3.min(focus, max, focus)), scale: unitScale(vec3.distance(min, max) / 2) };
}

/** Puts all that a picture is made from into kernel memory. */
export async function packStage(packing: Packing, shot: Shot, crew: Crew): Promise<kernel.Stage> {
  const { engine, arena, space, chores } = packing;
  const { settings, background, draft } = shot;
  const isPathTraced = settings.mode === 'path';
  const isLit = isPathTraced || settings.mode === 'classic';
  const world = await packWorld(packing, shot.instances, materialPacker(packing), crew);
  // In `classic`, glowing meshes light only a scene that has no other light.
  const aimsAtGlow = isPathTraced || (isLit && shot.lights.every(isDark));
  const emitters = aimsAtGlow ? packEmitters(packing, shot.instances, world.instances) : 0;
  const film = packFilm(packing, shot, isLit, emitters !== 0);
  const lamps = packLamps(packing, isLit ? shot.lights : [], settings.width * settings.height, isPathTraced || !draft);
  const sky = packSky(packing, isLit ? shot.lights : [], isPathTraced);
  const ground = isLit && !draft ? packGround(packing, shot) : undefined;
  const showsEnvironment = background === 'environment';
  const stage = arena.create(kernel.Stage, {
    // Depths and normals are stored with no sRGB curve, but the background must still show as given.
    background: typeof background === 'string' ? [0, 0, 0] : isLit ? background : background.map(linearToSrgb),
    backdrop:
      kernel.Backdrop[background === 'transparent' ? 'Transparent' : showsEnvironment ? 'Environment' : 'Color'],
    root: world.root,
    camera: packCamera(packing, shot),
    film,
    ...lamps,
    sky: sky.address,
    emitters,
    ground: ground?.address ?? 0,
    mode: MODES[settings.mode],
    samples: settings.samples,
    bounces: settings.bounces,
    seed: Math.imul(settings.seed, 0x9e3779b1),
    shadows: settings.shadows || isPathTraced,
    occlusionReach: settings.occlusion && !draft ? shot.subject.radius * OCCLUSION_REACH * space.scale : 0,
    depthNear: settings.depthRange[0] * space.scale,
    depthFar: settings.depthRange[1] * space.scale,
  });
  if (isLit && world.traits & kernel.Trait.OneSided) {
    stage.cutawayProbes = Math.round(Math.min(Math.max(Math.sqrt(settings.width * settings.height) / 12, 16), 48));
    chores.push({ kind: kernel.JobKind.ProbeCutaway, subject: stage.address, count: stage.cutawayProbes });
  }
  if (ground) {
    chores.push({ kind: kernel.JobKind.ShadeGround, subject: stage.address, count: ground.cells });
    chores.push({ kind: kernel.JobKind.SmoothGround, subject: ground.address, count: ground.cells });
  }
  for (const chore of chores) await engine.run(chore, crew);
  return stage;
}

const isDark = (light: ResolvedLight): boolean =>
  [...light.color, ...(light.type === 'hemisphere' ? light.groundColor : [])].every((channel) => channel === 0);

function packFilm({ arena }: Packing, shot: Shot, isLit: boolean, hasEmitters: boolean): number {
  const { settings, camera, draft, wantsGeometry, instances } = shot;
  const toneMaps = isLit && settings.toneMap === 'neutral';
  const { width, height, mode } = settings;
  const perPixel = (bytes: number, isWanted = true): number => (isWanted ? arena.allocate(width * height * bytes) : 0);
  // Through a lens, a pixel shows no one surface.
  const sharesOcclusion = mode === 'classic' && (settings.occlusion || hasEmitters) && !draft && camera.aperture === 0;
  const denoises = mode === 'path' && settings.denoise;
  return arena.create(kernel.Film, {
    width,
    height,
    light: perPixel(PIXEL_BYTES),
    geometry: perPixel(PIXEL_BYTES, wantsGeometry),
    guides: perPixel(kernel.Guides.size, denoises),
    squares: perPixel(4, denoises),
    marks: perPixel(1, mode !== 'path' && settings.samples > 1),
    openness: perPixel(4, sharesOcclusion),
    distances: perPixel(4, sharesOcclusion),
    unlit: perPixel(4, toneMaps && instances.some(({ materials }) => materials.some(({ unlit }) => unlit))),
    rawGlow: perPixel(PIXEL_BYTES, sharesOcclusion && hasEmitters),
    glow: perPixel(PIXEL_BYTES, sharesOcclusion && hasEmitters),
    exposure: isLit ? 2 ** settings.exposure : 1,
    toneMaps,
    encoding: encodingAt(arena.heap, isLit ? 'srgb' : 'linear'),
  }).address;
}
