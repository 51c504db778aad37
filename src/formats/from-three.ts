import { MeshrayError } from '../error.js';
import { attachRig } from '../scene/animation/rig/attach-rig.js';
import type { Scene } from '../scene/scene.js';
import { toRgb } from './colors.js';
import { toModelScene } from './model-scene.js';
import { nonFiniteWarning } from './non-finite.js';
import { convert } from './three/convert.js';
import type { ThreeSource } from './three/meshes.js';
import type { ThreeColor, ThreeGeometry, ThreeObject } from './three/types.js';

/** An Object3D, a BufferGeometry, or an object and its clips, as GLTFLoader gives them. */
export type ThreeInput =
  | { isObject3D: boolean }
  | { isBufferGeometry: boolean }
  | { scene: { isObject3D: boolean }; animations?: readonly object[] };

const name = 'fromThree';

/**
 * Makes a scene of a three.js object or geometry, from any copy of three. It looks as a loaded model does, and plays the
 * first clip. The input isn't changed.
 *
 * @example
 * const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(), new THREE.MeshStandardMaterial({ color: 'teal' }));
 * const frame = await render(fromThree(knot));
 */
export function fromThree(input: ThreeInput): Scene {
  const given = (input ?? {}) as Partial<ThreeObject & ThreeGeometry & { scene: ThreeObject }>;
  const root = given.isBufferGeometry ? asMesh(given as ThreeGeometry) : (given.scene ?? (given as ThreeObject));
  if (!root.isObject3D) {
    throw new MeshrayError(`${name}: expected a three.js Object3D or BufferGeometry, or { scene, animations }`);
  }
  const warnings = new Set<string>();
  let nonFiniteFaces = 0;
  const source: ThreeSource = {
    name,
    leaveOut: (what) => void warnings.add(`${name}: left out: ${what}`),
    skipNonFinite(faceCount) {
      nonFiniteFaces += faceCount;
    },
  };
  const { objects, rig } = convert(root, source, given.animations?.length ? given.animations : undefined);
  if (nonFiniteFaces > 0) warnings.add(nonFiniteWarning(name, nonFiniteFaces, objects.length === 0));
  if (objects.length === 0)
    throw new MeshrayError(`${name}: it has no visible triangles or points. Lines are not drawn`);
  if (rig) attachRig(rig, name);

  const scene = toModelScene(objects, Math.abs(root.up.z) > Math.abs(root.up.y) ? 'z' : 'y', [...warnings]);
  const { r, g, b } = (root.background ?? {}) as Partial<ThreeColor>;
  if (r !== undefined) scene.background = toRgb([r, g, b] as number[]);
  return scene;
}

/** A mesh at the origin, with no material. */
function asMesh(geometry: ThreeGeometry): ThreeObject {
  const zero = { x: 0, y: 0, z: 0 };
  const placement = {
    position: zero,
    quaternion: { ...zero, w: 1 },
    scale: { x: 1, y: 1, z: 1 },
    up: { ...zero, y: 1 },
  };
  const mesh: Partial<ThreeObject> = {
    isObject3D: true,
    isMesh: true,
    visible: true,
    matrixAutoUpdate: true,
    children: [],
  };
  return { ...mesh, ...placement, geometry } as ThreeObject;
}
