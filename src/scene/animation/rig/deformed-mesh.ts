import { quote } from '../../../check/suggest.js';
import { MeshrayError } from '../../../error.js';
import { Mesh } from '../../../mesh/mesh.js';
import { alreadyChecked, type MeshData } from '../../../mesh/mesh-data.js';
import { refitNormals } from '../../../mesh/refit-shading.js';
import type { MeshDriver } from '../drivers.js';
import { type Instant, start } from '../instant.js';
import { deform, deforms } from './deform.js';
import { outlinePoser } from './outline-poser.js';
import type { Pose } from './pose.js';
import type { Clip, Deformer, VertexData } from './rig.js';
import type { RigAnimator } from './rig-animator.js';

/** What is remembered while one clip plays. */
interface ClipState {
  clip: Clip | undefined;
  isActive: boolean;
  /** At the clip's start. The other poses are refitted from it, as it is likelier than the rest pose to resemble them. */
  first?: Mesh;
  latest?: { time: number; mesh: Mesh };
  poseOutline?: (pose: Pose) => Float64Array;
}

/** Makes a new mesh for each pose, so that a snapshot's never changes. All share what a pose leaves alone. */
export class DeformedMesh implements MeshDriver {
  private readonly version: number;
  private known?: ClipState;

  constructor(
    readonly animator: RigAnimator,
    private readonly mesh: Mesh,
    private readonly deformer: Deformer,
  ) {
    this.version = mesh.version;
  }

  /** A mesh that a script has changed no longer matches its bind pose, and is shown as the script left it. */
  isActive(): boolean {
    return this.state.isActive && this.mesh.version === this.version;
  }

  at(instant: Instant): Mesh {
    const { state, animator } = this;
    state.first ??= this.posed(animator.poseAt(start));
    const pose = animator.poseAt(instant);
    if (pose.time === 0) return state.first;
    if (state.latest?.time !== pose.time) state.latest = { time: pose.time, mesh: this.posed(pose, state.first) };
    return state.latest.mesh;
  }

  outlineAt(instant: Instant): Float64Array {
    const { state, animator, deformer } = this;
    state.poseOutline ??= outlinePoser(deformer, this.mesh.triangleIndices, animator);
    const pose = animator.poseAt(instant);
    const points = state.poseOutline(pose);
    return points.every(isInRange) ? points : this.refuse(pose);
  }

  private get state(): ClipState {
    const { playing: clip, channels, nodes } = this.animator;
    if (!this.known || this.known.clip !== clip)
      this.known = { clip, isActive: deforms(channels, nodes, this.deformer) };
    return this.known;
  }

  private posed(pose: Pose, rest?: Mesh): Mesh {
    const { mesh } = this;
    const data = deform(this.deformer, pose);
    if (!zeroOutOfRange(data.vertices) && !this.usesOnlyFinite(pose)) this.refuse(pose);
    const geometry = { vertices: data.vertices, triangles: mesh.triangleIndices };
    const posed = new Mesh({
      ...geometry,
      [alreadyChecked]: geometry,
      ...this.shadingOf(data),
      textureCoords: mesh.textureCoords,
      secondTextureCoords: mesh.secondTextureCoords,
      textureIndices: mesh.textureIndices === mesh.triangleIndices ? undefined : mesh.textureIndices,
      colors: mesh.vertexColors,
      parts: mesh.parts,
    });
    return posed.update({ rest, [alreadyChecked]: true });
  }

  /** Given normals are posed. Those that were worked out, which follow any given ones, are worked out again. */
  private shadingOf({ vertices, normals, tangents }: VertexData): Partial<MeshData> {
    const { mesh } = this;
    if (!mesh.isSmooth) return {};
    const { triangleIndices, normalIndices, vertexNormals } = mesh;
    const given = mesh.hasGivenNormals ? normals : undefined;
    for (const values of [given, tangents]) if (values) zeroOutOfRange(values);
    let all = given;
    if (all?.length !== vertexNormals.length) {
      all = refitNormals({ vertices, triangleIndices }, normalIndices, vertexNormals.length / 3).vectors;
      if (given) all.set(given);
    }
    return {
      normals: all,
      normalIndices: normalIndices === triangleIndices ? undefined : normalIndices,
      tangents: mesh.vertexTangents && tangents,
    };
  }

  /** Readers leave out the faces of vertices that are NaN at rest, but the vertices remain. */
  private usesOnlyFinite(pose: Pose): boolean {
    const { vertices } = deform(this.deformer, pose);
    return this.mesh.triangleIndices.every((vertex) => vertices.subarray(3 * vertex, 3 * vertex + 3).every(isInRange));
  }

  private refuse({ time }: Pose): never {
    const { name, playing } = this.animator;
    const when = `${Number(time.toFixed(3))} s into the clip ${quote(playing?.name)}`;
    throw new MeshrayError(`${name}: ${when}, a vertex is NaN or infinite. Choose another clip, or "none"`);
  }
}

/** Whether float32 can hold it. */
const isInRange = (value: number) => Math.abs(value) < 3.4e38;

/** Returns whether there were none. */
function zeroOutOfRange(values: Float32Array | Float64Array): boolean {
  let wereAllInRange = true;
  for (let i = 0; i < values.length; i++) {
    if (isInRange(values[i])) continue;
    values[i] = 0;
    wereAllInRange = false;
  }
  return wereAllInRange;
}
