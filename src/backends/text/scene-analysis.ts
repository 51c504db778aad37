import type { Frame } from '../../render/frame.js';
import { textGrid } from '../../render/marks.js';
import { type RenderOptions, render } from '../../render/render.js';
import type { Scene } from '../../scene/scene.js';
import type { ResolvedMaterial, ResolvedSettings } from '../../scene/snapshot.js';
import { steadyFraming, type Timeline, takeSnapshot, timeline } from '../../scene/take-snapshot.js';
import type { Framing } from '../../scene/view-options.js';
import { Contrast } from '../glyphs/contrast.js';
import { probeFrames } from '../sequence.js';
import { isMirrorRoom } from './mirror-room.js';

const PROBE = { width: 48, height: 36, pixelAspect: 1 };
/** Leaves a sheet's text out of a probe, and takes next to no room for it. */
const UNLETTERED = { [textGrid]: { columns: 480, rows: 360 } };
const DENSE_TRIANGLES = 50_000;

/** What is learned of a scene once, and holds for each frame of it at any size and in any style. */
export class SceneAnalysis {
  readonly framing: Framing | undefined;
  readonly timeline: Timeline;
  readonly mode: ResolvedSettings['mode'];
  /** Whether rays go on past the first hit, and so cost several times as much. */
  readonly hasBounces: boolean;
  /** Whether triangles are smaller than the gaps between rays, so that neighbouring rays share little work. */
  readonly isDense: boolean;
  /** Whether the scene would draw its environment behind the objects, though the options don't ask for that. */
  readonly hidesEnvironment: boolean;
  /** Whether the picture's values are meant as they are: light with no tone mapping, depths or normals. */
  readonly isLiteral: boolean;
  readonly isStudioLit: boolean;
  readonly isMirrorRoom: boolean;
  /** Whether `edges` or `wireframe` is on. */
  readonly hasLines: boolean;
  /** The options of a small picture, to learn from. */
  private readonly probe: RenderOptions;
  private measured?: Contrast;

  constructor(
    readonly scene: Scene,
    options: RenderOptions,
  ) {
    this.framing = steadyFraming(scene, options);
    this.timeline = timeline(scene, options);
    this.probe = { ...options, ...PROBE, framing: this.framing };
    const snapshot = takeSnapshot(scene, { ...this.probe, frame: 0 });
    const { instances, settings, background } = snapshot;
    const showsLight = settings.mode === 'classic' || settings.mode === 'path';
    this.isLiteral = !showsLight || settings.toneMap === 'none';
    this.isStudioLit = showsLight && !scene.lights;
    this.mode = settings.mode;
    this.hidesEnvironment = background === 'environment' && options.background === undefined;
    this.isDense = instances.reduce((total, { mesh }) => total + mesh.triangleCount, 0) > DENSE_TRIANGLES;
    this.hasBounces = this.mode === 'path' || instances.some(({ materials }) => materials.some(bouncesRays));
    this.hasLines = settings.edges || settings.wireframe;
    // A section would cut the reflected copies at the wrong place.
    const isWhole = !(options.section ?? scene.render?.section);
    this.isMirrorRoom = isWhole && this.hasBounces && showsLight && isMirrorRoom(scene, snapshot, this.framing);
  }

  async contrast(signal?: AbortSignal): Promise<Contrast> {
    if (this.measured) return this.measured;
    // The stretch would undo the `exposure` option if it saw it.
    const probes = await this.probes({
      signal,
      exposure: undefined,
      linear: true,
      geometry: true,
      edges: false,
      wireframe: false,
    });
    this.measured = new Contrast(probes.map((probe) => this.withoutEnvironment(probe)));
    return this.measured;
  }

  /** Small pictures of three fixed frames. The player's controls are left out, so that moving the view changes nothing. */
  async probes(overrides: RenderOptions): Promise<Frame[]> {
    const { orbit, zoom, pan, onProgress, timeLimit, ...view } = this.probe;
    const probe = {
      ...view,
      ...UNLETTERED,
      samples: this.mode === 'path' ? 8 : 1,
      draft: true,
      allowBlank: true,
      ...overrides,
    };
    const probes: Frame[] = [];
    for (const frame of probeFrames(this.timeline.frames, 3))
      probes.push(await render(this.scene, { ...probe, frame }));
    return probes;
  }

  /** Clears the light of each miss, in place. Rendering with another background would take the sky out of glass too. */
  withoutEnvironment<Light extends Frame>(frame: Light): Light {
    if (!this.hidesEnvironment) return frame;
    const { linear, geometry } = frame as Required<Frame>;
    for (let at = 0; at < linear.length; at += 4) if (geometry[at + 3] === 0) linear.fill(0, at, at + 4);
    return frame;
  }
}

function bouncesRays({ reflectivity, transmission, metallic, roughness }: ResolvedMaterial): boolean {
  return reflectivity > 0 || transmission > 0 || (metallic > 0 && roughness < 0.1);
}
