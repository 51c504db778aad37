// Framing looks at a whole clip before its first frame is drawn, so it poses only the vertices that may be outermost.
import { deform } from './deform.js';
import type { Pose } from './pose.js';
import type { Deformer, Skin } from './rig.js';
import type { RigAnimator } from './rig-animator.js';
import { applySkin } from './skin.js';

/** Up to this many vertices are all posed. */
const FEW = 4096;
const AXIS_COUNT = 40;

/** Gives a function from a pose of the playing clip to points whose convex hull is very nearly the mesh's. */
export function outlinePoser(
  { bindPose, morph, skin }: Deformer,
  triangles: Uint32Array,
  { channels, restPose }: RigAnimator,
): (pose: Pose) => Float64Array {
  const morphed = (pose: Pose) => deform({ bindPose: { vertices: bindPose.vertices }, morph }, pose).vertices;
  const fixed = morph && channels.get(morph.node)?.weights ? undefined : morphed(restPose);
  let kept = usedVertices(triangles, bindPose.vertices.length / 3);
  if (fixed && skin && kept.length > FEW) kept = extremesByJoint(fixed, kept, skin);
  const keptSkin = skin && {
    ...skin,
    jointIndices: gather(Uint32Array, skin.jointIndices, kept, skin.influences),
    weights: gather(Float32Array, skin.weights, kept, skin.influences),
  };
  return (pose) => {
    const vertices = gather(Float64Array, fixed ?? morphed(pose), kept, 3);
    if (keptSkin) applySkin({ vertices }, keptSkin, pose);
    return vertices;
  };
}

function usedVertices(triangles: Uint32Array, vertexCount: number): number[] {
  const isUsed = new Uint8Array(vertexCount);
  for (let i = 0; i < triangles.length; i++) isUsed[triangles[i]] = 1;
  const used: number[] = [];
  for (let vertex = 0; vertex < vertexCount; vertex++) if (isUsed[vertex]) used.push(vertex);
  return used;
}

/** What mostly follows one joint is nearly rigid, so its extremes along many axes stay outermost however it turns. */
function extremesByJoint(vertices: Float64Array, candidates: number[], skin: Skin): number[] {
  const groups = new Map<number, number[]>();
  for (const vertex of candidates) {
    const joint = mainJoint(skin, vertex);
    if (!groups.get(joint)?.push(vertex)) groups.set(joint, [vertex]);
  }
  const extremes = new Set<number>();
  for (const group of groups.values()) {
    for (const axis of axes) for (const vertex of extremesAlong(axis, vertices, group)) extremes.add(vertex);
  }
  return [...extremes];
}

/** −1 for a vertex that follows none. */
function mainJoint({ influences, jointIndices, weights }: Skin, vertex: number): number {
  let main = influences * vertex;
  for (let i = main + 1; i < influences * (vertex + 1); i++) if (weights[i] > weights[main]) main = i;
  return weights[main] > 0 ? jointIndices[main] : -1;
}

/** x, y and z, and a Fibonacci spiral over half of the sphere. */
const axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  ...Array.from({ length: AXIS_COUNT }, (_, i) => {
    const [z, angle] = [(i + 0.5) / AXIS_COUNT, i * Math.PI * (3 - Math.sqrt(5))];
    return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z];
  }),
];

function extremesAlong([x, y, z]: number[], vertices: Float64Array, group: number[]): number[] {
  let [min, max, lowest, highest] = [Infinity, -Infinity, group[0], group[0]];
  for (let i = 0; i < group.length; i++) {
    const vertex = group[i];
    const along = x * vertices[3 * vertex] + y * vertices[3 * vertex + 1] + z * vertices[3 * vertex + 2];
    if (along < min) {
      min = along;
      lowest = vertex;
    }
    if (along > max) {
      max = along;
      highest = vertex;
    }
  }
  return [lowest, highest];
}

function gather<Values extends Float64Array | Float32Array | Uint32Array>(
  Kind: new (length: number) => Values,
  values: Values,
  vertices: number[],
  size: number,
): Values {
  const gathered = new Kind(size * vertices.length);
  for (let i = 0, to = 0; i < vertices.length; i++) {
    for (let k = 0; k < size; k++) gathered[to++] = values[size * vertices[i] + k];
  }
  return gathered;
}
