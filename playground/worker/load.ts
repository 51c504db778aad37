import {
  describeScene,
  type Framing,
  type LoadOptions,
  measureScene,
  parseScene,
  type Scene,
  type SceneDescription,
  type Timeline,
  timeline,
} from 'meshray';
import type { SceneDocument, Settings } from '../documents/document.js';
import { type Files, nameOf } from '../documents/files.js';

/** What the page needs to know of a scene. */
export interface Summary extends Pick<SceneDescription, 'triangles' | 'points' | 'clips' | 'variants'> {
  /** Names that its text may use. */
  parts: string[];
  /** The paths of those that it uses. */
  files: string[];
  warnings: string[];
  size: { width: number; height: number };
  timeline: Timeline;
  isAnimated: boolean;
  /** Its own, for where the controls have chosen nothing. */
  settings: Required<Pick<Settings, 'mode' | 'glyphs' | 'edges'>>;
}

export interface LoadedScene {
  scene: Scene;
  framing: Framing;
  /** What moves when it plays. */
  motion: 'own' | 'turntable' | 'sway';
  summary: Summary;
}

/** Gives a loader a document's files, and notes which it asks for. */
export class FileLog {
  /** Paths. */
  readonly read = new Set<string>();
  private readonly asked = new Set<string>();

  constructor(private readonly files: Files) {}

  get options(): Pick<LoadOptions, 'files' | 'onFile'> {
    return {
      files: [...this.files].map(([path, file]) => withPath(file, path)),
      onFile: (path, bytes) => (bytes ? this.read.add(path) : this.asked.add(nameOf(path))),
    };
  }

  /** Names. A reader tries a file in several folders, so one miss means little. */
  get missing(): string[] {
    const found = new Set([...this.read].map((path) => nameOf(path).toLowerCase()));
    return [...this.asked].filter((name) => !found.has(name.toLowerCase()));
  }
}

/** The library tells namesakes apart by this property, which only a folder picker sets. */
function withPath(file: File, path: string): File {
  return Object.defineProperty(new File([file], nameOf(path)), 'webkitRelativePath', { value: path });
}

export async function loadDocument(document: SceneDocument, log: FileLog): Promise<LoadedScene> {
  return prepare(await readScene(document, log), log);
}

async function readScene({ text, path, settings }: SceneDocument, log: FileLog): Promise<Scene> {
  const options = { ...log.options, name: path };
  const { clip, variant } = settings;
  if (clip === undefined && variant === undefined) return parseScene(text, options);
  // An edit may have taken away the model that had them.
  return parseScene(text, { ...options, clip, variant }).catch(() => parseScene(text, options));
}

function prepare(scene: Scene, log: FileLog): LoadedScene {
  const { triangles, points, clips, variants, parts, frames } = describeScene(scene);
  const isAnimated = frames > 1;
  const framing = measureScene(scene, { turntable: !isAnimated });
  // A camera that was placed by hand often faces a set with no back, which a turntable would spin along with the rest.
  const motion = isAnimated ? 'own' : scene.camera.position && !framing.room ? 'sway' : 'turntable';
  const { width = 800, height = 600 } = scene.image;
  const { glyphs = 'shape', ramp } = scene.ascii;
  const summary: Summary = {
    triangles,
    points,
    clips,
    variants,
    parts: parts.map(({ name }) => name),
    files: [...log.read],
    warnings: scene.warnings,
    size: { width, height },
    timeline: timeline(scene, { turntable: !isAnimated }),
    isAnimated,
    settings: {
      mode: scene.render.mode === 'path' ? 'path' : ramp ? 'ascii' : 'classic',
      glyphs: glyphs === 'pixels' ? 'blocks' : glyphs,
      edges: scene.render.edges ?? false,
    },
  };
  return { scene, framing: motion === 'sway' ? measureScene(scene) : framing, motion, summary };
}
