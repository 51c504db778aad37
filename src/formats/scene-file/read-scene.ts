import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { check, SceneError } from '../../check/check.js';
import { MeshrayError } from '../../error.js';
import { Scene, type SceneFields } from '../../scene/scene.js';
import { recordSource } from '../../scene/source.js';
import { reviewFile } from '../../scene/take-snapshot.js';
import { applyChoices } from '../choices/apply-choices.js';
import { type Files, noFiles } from '../files.js';
import { isSceneFile, modelFormatOf } from '../model-formats.js';
import { uprightStep, withModelLook } from '../model-look.js';
import { type ModelChoices, modelChoices } from '../model-options.js';
import { describeFile } from '../signatures.js';
import { currentVersion, fileSchema } from './file-schema.js';
import { findOffset, JsonError, lineAndColumn, parseJson } from './json.js';
import { readObjects } from './read-objects.js';
import { SideFiles } from './side-files.js';

/**
 * Reads a scene file, and the models and pictures that it names through `files`. An error is reported as
 * `scene.json:12:31 objects[0].raduis: unknown key. Did you mean "radius"?`
 */
export async function readScene(
  source: string | Uint8Array,
  options: { name?: string; files?: Files } & ModelChoices = {},
): Promise<Scene> {
  const { name = 'scene', files = noFiles } = options;
  const choices = modelChoices(options);
  if (typeof source !== 'string' && !isSceneFile(source, name)) {
    const what = modelFormatOf(source) ? 'a model' : (describeFile(source, name)?.what ?? 'binary data');
    throw new MeshrayError(`${name}: this is ${what}, not a scene file`);
  }
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : legacyHookDecode(source);
  const place = (offset: number) => `${name}:${lineAndColumn(text, offset)}`;
  let scene: Scene;
  try {
    scene = await buildScene(parseJson(text), new SideFiles(files, choices), name);
    // An empty camera may be the default one, which the file doesn't hold.
    if (Object.keys(scene.camera).length > 0) recordSource(scene.camera, () => place(findOffset(text, ['camera'])));
    for (const [index, light] of (scene.lights ?? []).entries())
      recordSource(light, () => place(findOffset(text, ['lights', index])));
  } catch (error) {
    if (!(error instanceof MeshrayError)) throw error;
    if (!(error instanceof SceneError)) throw new MeshrayError(`${name}: ${error.message}`);
    const offset = error instanceof JsonError ? error.offset : findOffset(text, error.path);
    throw new MeshrayError(`${place(offset)} ${error.message}`);
  }
  await applyChoices(scene, choices, name);
  return scene;
}

async function buildScene(json: unknown, sideFiles: SideFiles, name: string): Promise<Scene> {
  checkVersion(json);
  check(fileSchema, json);
  const {
    $schema: _schema,
    version: _version,
    look,
    objects: entries,
    ...setup
  } = json as SceneFields & Record<string, unknown>;
  const { objects, placed } = await readObjects(entries as unknown[], sideFiles);
  const scene = new Scene({ ...(look ? withModelLook(setup, placed[0]?.model.up) : setup), objects });
  for (const { object, model, upright } of placed) {
    if (upright) object.objects = [{ objects: model.objects, transform: [uprightStep(model.up, scene.up)] }];
  }
  if (typeof setup.environment === 'string')
    scene.environment = await sideFiles.environment(setup.environment, ['environment']);
  for (const [name, material] of Object.entries(scene.materials))
    await sideFiles.fillTextures(material, ['materials', name]);
  for (const [index, light] of (scene.lights ?? []).entries())
    await sideFiles.fillEnvironmentMap(light, ['lights', index]);
  scene.warnings = sideFiles.warnings;
  // This checks the transforms and the names of materials and parts, while their lines can still be found.
  reviewFile(scene, name);
  return scene;
}

/** A newer file may hold keys that we don't know, and its version is the cause to report. */
function checkVersion(json: unknown): void {
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version !== 'number' || version <= currentVersion) return;
  throw new SceneError(['version'], `this meshray reads version ${currentVersion}, not ${version}. Update meshray.`);
}
