import { mat4 } from 'gl-matrix';
import { cached, getOrMake } from '../../cached.js';
import { checkLimit } from '../../limits.js';
import { Object3D, QuaternionKeyframeTrack, VectorKeyframeTrack } from '../generated/three/core.js';
import { WEAK_JOINTS } from '../loaders/run-loader.js';
import type { ModelSource } from '../model-source.js';
import type { ThreeClip, ThreeGeometry, ThreeTrack } from '../three/types.js';
import { buildMesh, buildPoints, countTriangles, type Primvar, strongestFour } from './geometry.js';
import { type Fields, lastName, parentPath, type Spec, Specifier, SpecType } from './layer.js';
import { ShadingComposer } from './shading.js';
import { keyTimes, matrixAt, readOps } from './transforms.js';

/** By a prim's type. */
const losses: [RegExp, string][] = [
  [/Curves$/, 'lines'],
  [/Light(_1)?$/, 'its own lights'],
  [/^BlendShape$/, 'blend shapes'],
  [/^(NurbsPatch|Volume|TetMesh|Plane|Cylinder_1|Capsule_1)$/, 'TYPE prims'],
];

/** three's composer, for a stage that is already flat. */
export class Composer extends ShadingComposer {
  private readonly tracks: ThreeTrack[] = [];
  /** What places each skeleton. */
  private readonly holders = new Map<string, Object3D>();
  /** References to one mesh share its arrays, and so can share its geometry. */
  private readonly geometries = new Map<string, ThreeGeometry>();
  private readonly shapes = new Map<string, Object3D>();
  private idCount = 0;
  private readonly idOf = cached((_: unknown) => this.idCount++);
  private triangleCount = 0;
  private objectCount = 0;

  /** `settings` is the root layer's metadata. */
  constructor(
    source: ModelSource,
    private readonly settings: Fields,
  ) {
    super(source);
  }

  /** The stage's root has no spec, so three neither turns nor scales it. Prims that aren't drawn are passed over. */
  override _buildIndexes(): void {
    super._buildIndexes();
    const isShown = ({ path }: { path: string }) => {
      const { visibility, purpose } = this._getAttributes(path);
      const isDefined = this.specsByPath[path]?.fields.specifier === Specifier.Def;
      return isDefined && visibility !== 'invisible' && purpose !== 'guide' && purpose !== 'proxy';
    };
    for (const [path, children] of this.childrenByPath) this.childrenByPath.set(path, children.filter(isShown));
  }

  /** There are no variants left for three to look for. */
  override _getAttributes(path: string): Fields {
    const attributes = {};
    this._collectAttributesFromPath(path, attributes);
    return attributes;
  }

  /** Is called with each prim's object, or for a skeleton with its parent's. */
  override _buildHierarchy(object: Object3D, path: string): void {
    const { fields = {} } = this.specsByPath[path] ?? {};
    const { typeName = '' } = fields;
    this.countObjects(1);
    for (const [type, what] of losses) if (type.test(typeName)) this.source.leaveOut(what.replace('TYPE', typeName));
    // It is named in a warning already.
    object.isLight = false;
    if (typeName === 'Points') {
      const attributes = this._getAttributes(path);
      const geometry = buildPoints(Math.floor(attributes.points?.length / 3) || 0, this.primvarsOf(path, attributes));
      Object.assign(object, { isPoints: true, geometry, material: this._buildMaterial(path) });
    }
    const parent = typeName === 'Skeleton' ? getOrMake(this.holders, path, () => new Object3D()) : object;
    if (parent !== object) {
      this.applyTransform(parent, fields, this._getAttributes(path));
      object.add(parent);
    }
    if (typeName === 'PointInstancer') this.placeInstances(parent, path);
    else super._buildHierarchy(parent, path);
  }

  private countObjects(count: number): void {
    this.objectCount += count;
    checkLimit('loaderObjects', this.objectCount, `prims and their instances in ${this.source.name}`);
  }

  private countTriangles(count: number): void {
    this.triangleCount += count;
    checkLimit('loaderTriangles', this.triangleCount, `triangles in ${this.source.name}`);
  }

  /** Cubes, spheres and the like share a geometry if they have the same measures. */
  override _buildGeomPrimitive(path: string, { fields }: Spec, typeName: string): Object3D {
    const attributes = this._getAttributes(path);
    const key = [typeName, attributes.size, attributes.radius, attributes.height, attributes.axis].join();
    const first = getOrMake(this.shapes, key, () => {
      const shape = super._buildGeomPrimitive(path, { specType: SpecType.Prim, fields: {} }, typeName);
      this.countTriangles((shape.geometry?.index?.count ?? 0) / 3);
      return shape;
    });
    const object = Object.assign(first.clone(), { name: lastName(path), material: this._buildMaterial(path) });
    this.applyTransform(object, fields, attributes);
    return object;
  }

  private placeInstances(instancer: Object3D, path: string): void {
    const { protoIndices, positions, orientationsf, orientations, scales, ids, invisibleIds } =
      this._getAttributes(path);
    const targets: string[] = this.specsByPath[`${path}.prototypes`]?.fields.targetPaths ?? [];
    const prototypeAt = cached((index: number) => {
      const [group, key] = [new Object3D(), `prototype ${this.idCount++}`];
      if (targets[index]) this.childrenByPath.set(key, [{ name: lastName(targets[index]), path: targets[index] }]);
      const before = this.objectCount;
      this._buildHierarchy(group, key);
      return { group, size: this.objectCount - before };
    });
    const hidden = new Set(invisibleIds ?? []);
    for (let copy = 0; copy < (protoIndices?.length ?? 0); copy++) {
      if (hidden.has(ids?.[copy] ?? copy)) continue;
      const { group, size } = prototypeAt(protoIndices[copy]);
      this.countObjects(size);
      const own = (values: ArrayLike<number> | undefined, usual: number[]) =>
        usual.map((value, i) => values?.[usual.length * copy + i] ?? value);
      const [object, turn] = [group.clone(), own(orientationsf ?? orientations, [0, 0, 0, 1])];
      mat4.fromRotationTranslationScale(
        object.matrix.elements,
        turn,
        own(positions, [0, 0, 0]),
        own(scales, [1, 1, 1]),
      );
      instancer.add(Object.assign(object, { matrixAutoUpdate: false }));
    }
  }

  /** `_buildGeometry` and `_buildMaterial` see to them. */
  override _getGeomSubsets(): [] {
    return [];
  }

  override _buildGeometry(path: string, mesh: Fields): ThreeGeometry {
    const { name, leaveOut } = this.source;
    if (/^(catmullClark|loop)$/.test(mesh.subdivisionScheme)) leaveOut('the subdivision of its surfaces');
    if (this.specsByPath[`${path}.points`]?.fields.timeSamples?.times.length > 1)
      leaveOut('the motion of single points');
    const primvars = this.primvarsOf(path, mesh);
    const subsets = this.subsetsOf(path).map((subset) => this._getAttributes(subset).indices ?? []);
    const arrays = Object.values(primvars).flatMap((primvar) => [primvar?.values, primvar?.indices]);
    const inputs = [
      mesh.faceVertexIndices,
      mesh.faceVertexCounts,
      mesh.holeIndices,
      mesh.orientation,
      ...arrays,
      ...subsets,
    ];
    return getOrMake(this.geometries, inputs.map((input) => this.idOf(input)).join(), () => {
      this.countTriangles(countTriangles(mesh));
      const geometry = buildMesh(mesh, primvars, subsets, `${name}: the mesh ${path}`);
      // three would shade it flat, and we shade it by its shape.
      return Object.assign(geometry, { hasAttribute: () => true });
    });
  }

  private primvarsOf(path: string, attributes: Fields): Record<string, Primvar | undefined> {
    // With no `size`, a value is a list of single numbers.
    const read = (name: string, size?: number): Primvar | undefined => {
      const { interpolation, elementSize = 1 } = this.specsByPath[`${path}.${name}`]?.fields ?? {};
      const [values, indices] = [attributes[name], attributes[`${name}:indices`]];
      if (!(values?.length > 0 && elementSize >= 1)) return undefined;
      return { values, size: size ?? elementSize, indices: indices?.length ? indices : undefined, interpolation };
    };
    const isCoords = (name: string) => /^(texCoord2|float2)/.test(attributes[`${name}:typeName`]);
    const coords = [...new Set(['primvars:st', 'primvars:st0', ...Object.keys(attributes)])].filter(isCoords);
    const [joints, weights] = ['Indices', 'Weights'].map((name) => read(`primvars:skel:joint${name}`));
    if (joints && joints.size > 4) this.source.leaveOut(WEAK_JOINTS);
    const color = read('primvars:displayColor', 3);
    const isBare = [this._buildMaterial(path)].flat().every(({ userData }) => userData.isDefault);
    return {
      position: read('points', 3),
      normal: read('primvars:normals', 3) ?? read('normals', 3),
      color: isBare ? color : undefined,
      uv: read(coords[0], 2),
      uv1: read('primvars:st1', 2),
      ...(joints && weights && strongestFour(joints, weights)),
    };
  }

  override applyTransform(object: Object3D, { path }: Fields, { xformOpOrder }: Fields): void {
    const fieldsOf = (name: string) => this.specsByPath[`${path}.${name}`]?.fields;
    const ops = readOps(xformOpOrder ?? [], fieldsOf, (code) => this.toSeconds(code));
    object.matrixAutoUpdate = false;
    object.matrix.elements = matrixAt(ops, 0) as number[];
    const times = keyTimes(ops);
    if (times.length === 0) return;
    const keys = times.map((time) => {
      const key = { quaternion: [] as number[], position: [] as number[], scale: [] as number[] };
      mat4.decompose(key.quaternion, key.position, key.scale, matrixAt(ops, time));
      return key;
    });
    for (const property of ['position', 'quaternion', 'scale'] as const) {
      const Track = property === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack;
      this.tracks.push(
        new Track(
          `${object.uuid}.${property}`,
          times,
          keys.flatMap((key) => key[property]),
        ),
      );
    }
  }

  private toSeconds(code: number): number {
    const { startTimeCode = 0, framesPerSecond = 24, timeCodesPerSecond = framesPerSecond } = this.settings;
    return (code - startTimeCode) / timeCodesPerSecond;
  }

  /** three puts the bones under the mesh, whose own transform has no part in skinning. */
  override _bindSkeletons(): void {
    for (const mesh of this.skinnedMeshes) mesh.skeletonPath = this.inheritedTarget(mesh.path, 'skel:skeleton');
    super._bindSkeletons();
    for (const [path, holder] of this.holders)
      for (const bone of this.skeletons[path]?.rootBones ?? []) holder.add(bone);
  }

  private inheritedTarget(path: string, relationship: string): string | undefined {
    const target = this.specsByPath[`${path}.${relationship}`]?.fields.targetPaths?.[0];
    return target ?? (path === '/' ? undefined : this.inheritedTarget(parentPath(path), relationship));
  }

  /** A skeleton's animation may give some of its values once for all time. */
  override _getTimeSampledAttribute(path: string, name: string): object | undefined {
    const { timeSamples, default: value } = this.specsByPath[`${path}.${name}`]?.fields ?? {};
    return timeSamples ?? (value && { times: [this.settings.startTimeCode ?? 0], values: [value] });
  }

  /** A stage has one timeline, so all that moves is in one clip. */
  override _buildAnimations(): ThreeClip[] {
    this.fps = 1;
    for (const path of this.holders.keys()) {
      const animation = this.inheritedTarget(path, 'skel:animationSource');
      const bones = new Map(this.skeletons[path]?.skeleton.bones.map(({ name, uuid }) => [name, uuid]));
      for (const track of (animation && this._buildAnimationClip(animation)?.tracks) || []) {
        const [bone, property] = track.name.split('.');
        const times = Float64Array.from(track.times, (code) => this.toSeconds(code));
        this.tracks.push(Object.assign(track, { name: `${bones.get(bone)}.${property}`, times }));
      }
    }
    const duration = this.toSeconds(this.settings.endTimeCode);
    return [{ name: '', duration: duration > 0 ? duration : -1, tracks: this.tracks }];
  }
}
