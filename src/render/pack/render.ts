import { vec3 } from 'gl-matrix';
import { linearToSrgb } from '../../maths/color.js';
import { aovNames, hasCenterAovs } from '../../scene/aovs.js';
import type { ResolvedLight, Snapshot } from '../../scene/snapshot.js';
import type { RunOptions } from '../engine/engine.js';
import * as kernel from '../generated/layout.js';
import { packCamera } from './camera.js';
import { packEmitters } from './emitters.js';
import { encodingAt } from './encoding.js';
import { packEnvironment, packPunctualLights } from './lights.js';
import { materialPacker } from './materials.js';
import { boundsOf, type NormalizedInstance, unitScale } from './normalize.js';
import type { Packing, Space } from './packing.js';
import { packPhotonMap } from './photon-map.js';
import { packShadowCatcher } from './shadow-catcher.js';
import { packWorld } from './world.js';

/** One picture to make, as plain data that could be sent to another thread. */
export interface Shot extends Omit<Snapshot, 'instances'> {
  instances: NormalizedInstance[];
  draft: boolean;
  allowBlank: boolean;
  aovs: typeof aovNames;
}

const MODES = {
  classic: kernel.Mode.Classic,
  path: kernel.Mode.Path,
  depth: kernel.Mode.Depth,
  normals: kernel.Mode.Normals,
};
/** How far ambient occlusion looks, as a share of the subject's radius. */
const AO_RADIUS = 0.6;
/** A bigger picture has no room to share the rays of rough reflections, and its noise is too fine to see. */
const MAX_GLOSS_PIXELS = 2 ** 24;
/** The bytes of one pixel in a film array of vectors. */
export const PIXEL_BYTES = 16;

/** Centred on what the camera looks at, which a wide floor or a far object mustn't draw away. */
export function spaceOf({ camera, instances }: Shot): Space {
  const { min, max } = boundsOf(instances);
  const focus = vec3.scaleAndAdd([0, 0, 0], camera.position, camera.forward, camera.focusDistance);
  return { center: vec3.max(focus, min, vec3.min(focus, max, focus)), scale: unitScale(vec3.distance(min, max) / 2) };
}

/** Puts all that a picture is made from into kernel memory. */
export async function packRender(packing: Packing, shot: Shot, runOptions: RunOptions): Promise<kernel.Render> {
  const { engine, arena, space, pendingJobs } = packing;
  const { settings, background, draft } = shot;
  const isPathTraced = settings.mode === 'path';
  const isLit = isPathTraced || settings.mode === 'classic';
  const world = await packWorld(packing, shot.instances, materialPacker(packing), runOptions);
  // In `classic`, glowing meshes light only a scene that has no other light.
  const samplesEmitters = isPathTraced || (isLit && shot.lights.every(isDark));
  const emitters = samplesEmitters ? packEmitters(packing, shot.instances, world.instances) : 0;
  const film = packFilm(packing, shot, isLit, emitters !== 0, (world.traits & kernel.Trait.Glossy) !== 0);
  const punctual = packPunctualLights(
    packing,
    isLit ? shot.lights : [],
    settings.width * settings.height,
    isPathTraced || !draft,
  );
  const environment = packEnvironment(packing, isLit ? shot.lights : [], isPathTraced);
  const mayFocus = isPathTraced && punctual.lightCount > 0 && (world.traits & kernel.Trait.Caustic) !== 0;
  const photons = mayFocus
    ? packPhotonMap(packing, shot.instances, world.instances, settings.width * settings.height)
    : 0;
  const catcher = isLit && !draft ? packShadowCatcher(packing, shot) : undefined;
  const showsEnvironment = background === 'environment';
  const render = arena.create(kernel.Render, {
    // Depths and normals are stored with no sRGB curve, but the background must still show as given.
    background: typeof background === 'string' ? [0, 0, 0] : isLit ? background : background.map(linearToSrgb),
    backdrop:
      kernel.Backdrop[background === 'transparent' ? 'Transparent' : showsEnvironment ? 'Environment' : 'Color'],
    root: world.root,
    camera: packCamera(packing, shot),
    film,
    ...punctual,
    environment: environment.address,
    emitters,
    photons,
    hasCaustics: photons !== 0,
    isPathTraced,
    blursImages: !draft,
    catcher: catcher?.address ?? 0,
    exposure: isLit ? 2 ** settings.exposure : 1,
    mode: MODES[settings.mode],
    samples: settings.samples,
    bounces: settings.bounces,
    seed: Math.imul(settings.seed, 0x9e3779b1),
    shadows: settings.shadows || isPathTraced,
    aoRadius: settings.occlusion && !draft ? shot.subject.radius * AO_RADIUS * space.scale : 0,
    depthNear: settings.depthRange[0] * space.scale,
    depthFar: settings.depthRange[1] * space.scale,
  });
  if (isLit && world.traits & kernel.Trait.OneSided) {
    render.cutawayProbes = Math.round(Math.min(Math.max(Math.sqrt(settings.width * settings.height) / 12, 16), 48));
    pendingJobs.push({ kind: kernel.JobKind.ProbeCutaway, subject: render.address, count: render.cutawayProbes });
  }
  if (catcher) {
    pendingJobs.push({ kind: kernel.JobKind.TraceCatcher, subject: render.address, count: catcher.cells });
    pendingJobs.push({ kind: kernel.JobKind.BlurCatcher, subject: catcher.address, count: catcher.cells });
  }
  if (hasLines(settings))
    (await import('./lines.js')).packLines(packing, render, shot.instances, world.instances, settings);
  for (const job of pendingJobs) await engine.run(job, runOptions);
  return render;
}

const hasLines = ({ edges, wireframe }: Shot['settings']): boolean => edges || wireframe;

const isDark = (light: ResolvedLight): boolean =>
  [...light.color, ...(light.type === 'hemisphere' ? light.groundColor : [])].every((channel) => channel === 0);

function packFilm({ arena }: Packing, shot: Shot, isLit: boolean, hasEmitters: boolean, hasGloss: boolean): number {
  const { settings, camera, draft, aovs, instances } = shot;
  const toneMaps = isLit && settings.toneMap === 'neutral';
  const { width, height, mode } = settings;
  const perPixel = (bytes: number, isWanted = true): number => (isWanted ? arena.allocate(width * height * bytes) : 0);
  // Through a lens, a pixel shows no one surface.
  const sharesRays = mode === 'classic' && !draft && camera.aperture === 0;
  const sharesOcclusion = sharesRays && (settings.occlusion || hasEmitters);
  const sharesGloss = sharesRays && hasGloss && settings.bounces > 0 && width * height <= MAX_GLOSS_PIXELS;
  const denoises = mode === 'path' && settings.denoise;
  return arena.create(kernel.Film, {
    width,
    height,
    light: perPixel(PIXEL_BYTES),
    aovs: arena.copy(Uint32Array.from(aovNames, (name) => perPixel(PIXEL_BYTES, aovs.includes(name)))),
    hasCenterAovs: hasCenterAovs(aovs),
    features: perPixel(kernel.Features.size, denoises),
    squares: perPixel(4, denoises),
    marks: perPixel(1, mode !== 'path' && settings.samples > 1),
    ao: perPixel(4, sharesOcclusion),
    distances: perPixel(4, sharesOcclusion || sharesGloss),
    gloss: perPixel(kernel.GlossPixel.size, sharesGloss),
    hasGloss: perPixel(1, sharesGloss),
    unlit: perPixel(4, toneMaps && instances.some(({ materials }) => materials.some(({ unlit }) => unlit))),
    rawEmitterLight: perPixel(PIXEL_BYTES, sharesOcclusion && hasEmitters),
    emitterLight: perPixel(PIXEL_BYTES, sharesOcclusion && hasEmitters),
    ink: hasLines(settings) ? arena.copy(new Uint8Array(width * height)) : 0,
    toneMaps,
    encoding: encodingAt(arena.heap, isLit ? 'srgb' : 'linear'),
  }).address;
}
