import { listChoices, matchName, quote } from '../../check/suggest.js';
import { MeshrayError } from '../../error.js';
import { cross, dot, length, minus, plus } from '../../maths/vector.js';
import { axisDirection } from '../../scene/animation/transform.js';
import { measureScene } from '../../scene/framing/measure-scene.js';
import { type FileCamera, inventoryOf } from '../../scene/inventory.js';
import type { Scene } from '../../scene/scene.js';
import { eachPlacement, type Pose, poseOf } from './placements.js';

/** Gives the scene the camera of one of its models, where that model is first placed. */
export function useFileCamera(scene: Scene, wanted: string | number, name: string): void {
  const camera = findCamera(inventoryOf(scene.objects).cameras, wanted, name);
  if (camera.isAnimated) scene.warnings.push(`${name}: left out: the motion of its camera`);
  for (const { inventory, matrix } of eachPlacement(scene.objects)) {
    if (!inventory.cameras.includes(camera)) continue;
    const { orthographic } = camera.lens;
    // A model that a scene has scaled must still fill its own camera's view.
    const scaled = orthographic && { orthographic: orthographic * length([matrix[4], matrix[5], matrix[6]]) };
    scene.camera = { ...aim(scene, poseOf(matrix, camera.matrix)), ...camera.lens, ...scaled };
    return;
  }
}

function findCamera(cameras: FileCamera[], wanted: string | number, file: string): FileCamera {
  const [names, aliases] = [cameras.map(({ name }) => name), cameras.map(({ alias }) => alias)];
  const named = typeof wanted === 'string' && wanted && matchName(wanted, [...names, ...aliases]);
  const index = /^\d+$/.test(`${wanted}`) ? Number(wanted) : -1;
  const camera = named ? (cameras[names.indexOf(named)] ?? cameras[aliases.indexOf(named)]) : cameras[index];
  if (camera) return camera;
  const choices = listChoices(names, (name, at) => (name ? `${at} (${quote(name)})` : `${at}`));
  throw new MeshrayError(`${file}: it has no camera ${quote(wanted)}. ${choices}`);
}

/** The target is level with the middle of the objects, and a level camera keeps the scene's up, so orbiting feels right. */
function aim(scene: Scene, { position, forward, up }: Pose): Scene['camera'] {
  const { center, radius } = measureScene(scene).subject;
  const distance = Math.max(dot(minus(center, position), forward), radius / 4);
  const vertical = axisDirection(scene.up);
  const isLevel = Math.abs(dot(cross(forward, up), vertical)) < 1e-4 * dot(up, vertical) && dot(up, vertical) > 1e-3;
  return { position, target: plus(position, forward, distance), up: isLevel ? vertical : up };
}
