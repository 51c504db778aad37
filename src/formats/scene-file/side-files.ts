import { getOrMake } from '../../cached.js';
import { type Path, SceneError } from '../../check/check.js';
import { MeshrayError } from '../../error.js';
import type { Panorama } from '../../scene/image.js';
import type { Scene } from '../../scene/scene.js';
import { reviewFile } from '../../scene/take-snapshot.js';
import { applyClip, checkVariant } from '../choices/apply-choices.js';
import { decodeEnvironment } from '../environment.js';
import type { Files, OpenFile } from '../files.js';
import type { ModelChoices } from '../model-options.js';

/** Loads the models, pictures, fonts and drawings that a scene names: each once, and its reader only if it is needed. */
export class SideFiles {
  readonly warnings: string[] = [];
  private readonly loaded = new Map<string, Promise<unknown>>();

  /** `choices` override those of each object. */
  constructor(
    private readonly files: Files,
    readonly choices: ModelChoices = {},
  ) {}

  model(reference: string, own: ModelChoices, path: Path): Promise<Scene> {
    const choices = { ...own, ...this.choices, fallbackVariant: own.variant, clip: own.clip };
    return this.load(`model ${JSON.stringify(choices)}`, reference, path, async (file) => {
      const { openModel } = await import('../model.js');
      const model = await openModel(file, choices);
      checkVariant(model, own.variant, file.name);
      applyClip(model, own.clip, file.name);
      reviewFile(model, file.name);
      for (const warning of model.warnings) this.warnings.push(warning);
      return model;
    });
  }

  /** Replaces the path in each texture of a checked material with the picture. */
  async fillTextures(material: unknown, path: Path): Promise<void> {
    if (typeof material !== 'object') return;
    for (const [key, texture] of Object.entries(material as Record<string, { image?: unknown }>)) {
      if (typeof texture.image !== 'string') continue;
      texture.image = await this.load('image', texture.image, [...path, key, 'image'], async ({ bytes, name }) => {
        const { openImage } = await import('../image.js');
        return (await openImage(bytes, name)).decode({ upright: true, warn: (message) => this.warnings.push(message) });
      });
    }
  }

  /** Replaces the path in a checked environment light with its map. */
  async fillEnvironmentMap(light: object, path: Path): Promise<void> {
    if (!('image' in light) || typeof light.image !== 'string') return;
    light.image = await this.environment(light.image, [...path, 'image']);
  }

  environment(reference: string, path: Path): Promise<Panorama> {
    return this.load('panorama', reference, path, ({ bytes, name }) => decodeEnvironment(bytes, name));
  }

  /** Replaces the path of a font or an SVG file in a shape's checked options with what it holds. */
  async fillOutlines(options: Record<string, unknown>, path: Path): Promise<void> {
    if (typeof options.font === 'string') {
      options.font = await this.load('font', options.font, [...path, 'font'], async ({ bytes, name }) =>
        (await import('../font.js')).decodeFont(bytes, name),
      );
    }
    if (typeof options.svg === 'string') {
      options.svg = await this.load('svg', options.svg, [...path, 'svg'], async ({ bytes, name }) => {
        const drawing = await (await import('../svg.js')).decodeSvg(bytes, name);
        this.warnings.push(...drawing.warnings);
        return drawing;
      });
    }
  }

  private async load<Content>(kind: string, reference: string, path: Path, read: (file: OpenFile) => Promise<Content>) {
    try {
      return (await getOrMake(this.loaded, `${kind} written ${reference}`, async () => {
        const file = await this.files.open(reference);
        // Two spellings, such as "./a.obj" and "a.obj", may be one file.
        return getOrMake(this.loaded, `${kind} found ${file.name}`, () => read(file));
      })) as Content;
    } catch (error) {
      if (!(error instanceof MeshrayError)) throw error;
      // Decoding leaves this character for each accent that was saved in an older encoding.
      const hint = reference.includes('\uFFFD') ? '. To keep its accents, save the scene as UTF-8.' : '';
      throw new SceneError(path, error.message + hint);
    }
  }
}
