import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { describeScene, fromThree, listClips, render, setClip } from '../../src/node/index.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { measure } from './measure.js';
import { writeGlb } from './write-glb.js';

const box = (material?) => new THREE.Mesh(new THREE.BoxGeometry(1, 2, 3), material ?? new THREE.MeshStandardMaterial());
const materialOf = (material) => placeInstances(fromThree(box(material)))[0].materials[0];
const texture = (width, pixels, settings = {}) =>
  Object.assign(new THREE.DataTexture(Uint8Array.from(pixels.flat()), width, pixels.length / width), settings);

/** three's own bounds of every vertex, skins and morph targets included. */
function expectBoundsOf(object, scene, options?) {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const { min, max } = new THREE.Box3().setFromObject(object, true);
  const found = measure(scene, options);
  expect([...found.min, ...found.max]).toEqual([...min, ...max].map((value) => expect.closeTo(value, 2)));
}

test('a geometry alone is one mesh, which owns its arrays', () => {
  const geometry = new THREE.BoxGeometry(1, 2, 3);
  const scene = fromThree(geometry);
  expect(describeScene(scene)).toMatchObject({ triangles: 12, area: 22, closed: true });
  scene.meshes[0].scale(2);
  expect(geometry.attributes.position.getX(0)).toBe(0.5);
});

test('a hierarchy keeps its names and transforms, and is not changed', () => {
  const [outer, arm, hand, sheared] = [new THREE.Group(), box(), box(), box()];
  Object.assign(hand, { name: 'hand', pivot: new THREE.Vector3(1, 0, 2) });
  outer.add(arm.add(hand, sheared)).position.set(5, 0, 0);
  arm.rotation.set(0.3, 0.5, 0.7);
  arm.scale.set(1, -2, 1);
  hand.rotation.y = 1;
  sheared.matrixAutoUpdate = false;
  sheared.matrix.makeShear(3, 0, 0, 0, 0, 1);
  const before = JSON.stringify(outer);
  const scene = fromThree(arm);
  expect(JSON.stringify(outer)).toBe(before);
  expect(scene.get('hand').mesh.triangleCount).toBe(12);
  expectBoundsOf(arm, scene);
});

test('objects that share a geometry share a mesh, and keep their colours', () => {
  const geometry = new THREE.BoxGeometry();
  const meshes = ['red', 'blue'].map((color) => new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color })));
  const scene = fromThree(new THREE.Group().add(...meshes));
  expect(scene.meshes).toHaveLength(1);
  expect(placeInstances(scene).map(({ materials }) => materials[0].color.join())).toEqual(['1,0,0', '0,0,1']);
});

test('an InstancedMesh places and tints its first `count` copies', () => {
  const copies = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial(), 4);
  copies.material.color.setRGB(0.5, 1, 1);
  for (const copy of [0, 1, 2, 3]) {
    copies.setMatrixAt(copy, new THREE.Matrix4().makeTranslation(2 * copy, 0, 0));
    copies.setColorAt(copy, new THREE.Color(1, copy / 4, 0));
  }
  copies.count = 3;
  copies.position.y = 1;
  const scene = fromThree(copies);
  expect(measure(scene)).toMatchObject({ triangles: 36, min: [-0.5, 0.5, -0.5], max: [4.5, 1.5, 0.5] });
  expect(placeInstances(scene)[2].materials[0].color).toEqual([0.5, 0.5, 0]);
});

test('groups become parts, within the draw range, less those with no material that shows', () => {
  const named = (name, visible = true) => new THREE.MeshPhongMaterial({ name, visible });
  const mesh = box([named('a'), named('a'), named(''), named('hidden', false), undefined, named('last')]);
  mesh.geometry.setDrawRange(3, 30);
  const parts = { a: 1, 'a 1': 2, 'material 2': 2, last: 1 };
  expect(describeScene(fromThree(mesh)).parts).toEqual(
    Object.entries(parts).map(([name, triangles]) => ({ name, triangles })),
  );
});

test('interleaved and normalised attributes are read', () => {
  const data = new THREE.InterleavedBuffer(
    Uint8Array.of(0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 51),
    6,
  );
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.InterleavedBufferAttribute(data, 3, 0, true))
    .setAttribute('color', new THREE.InterleavedBufferAttribute(data, 3, 3, true));
  const [mesh] = fromThree(geometry).meshes;
  expect([...mesh.vertices]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect([...mesh.vertexColors]).toEqual([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, Math.fround(0.2), 1]);
});

test('each kind of material keeps its meaning', () => {
  const physical = { transmission: 0.5, thickness: 1, ior: 2, clearcoat: 1, sheen: 0.5, sheenColor: 'red' };
  expect(materialOf(new THREE.MeshPhysicalMaterial({ ...physical, metalness: 0.25, roughness: 0.75 }))).toMatchObject({
    ...{ transmission: 0.5, thin: false, ior: 2, clearcoat: 1, sheenColor: [0.5, 0, 0] },
    ...{ metallic: 0.25, roughness: 0.75, doubleSided: false },
  });
  expect(materialOf(new THREE.MeshPhongMaterial({ shininess: 30 })).roughness).toBe(0.5);
  expect(materialOf(new THREE.MeshLambertMaterial({ emissive: 'lime', emissiveIntensity: 3 }))).toMatchObject({
    ...{ specular: 0, emission: [0, 1, 0], emissionIntensity: 3 },
  });
  expect(materialOf(new THREE.MeshBasicMaterial({ opacity: 0.5 }))).toMatchObject({ unlit: true, opacity: 1 });
  expect(materialOf(new THREE.MeshBasicMaterial({ opacity: 0.5, transparent: true })).alphaMode).toBe('blend');
  expect(materialOf(new THREE.MeshBasicMaterial({ alphaTest: 0.3 }))).toMatchObject({ alphaCutoff: 0.3 });
});

test('separate maps are packed as glTF has them', () => {
  const {
    texture: base,
    metallicRoughnessTexture,
    normalTexture,
  } = materialOf(
    new THREE.MeshStandardMaterial({
      map: texture(1, [[128, 0, 255, 255]]),
      alphaMap: texture(1, [[0, 51, 0, 255]]),
      roughnessMap: texture(1, [[1, 2, 3, 255]]),
      metalnessMap: texture(1, [[4, 5, 6, 255]]),
      normalMap: texture(1, [[128, 55, 255, 255]]),
      normalScale: new THREE.Vector2(1, -1),
    }),
  );
  // The map has no colour space, so its 128 is linear.
  expect([...base.image.data]).toEqual([188, 0, 255, 51]);
  expect([...metallicRoughnessTexture.image.data.subarray(1, 3)]).toEqual([2, 6]);
  expect(normalTexture.image.data[1]).toBe(200);
});

test.each([
  { flipY: false },
  { flipY: true },
  { flipY: true, rotation: 0.9, repeat: new THREE.Vector2(2, 2), center: new THREE.Vector2(0.3, 0.6) },
  { flipY: false, repeat: new THREE.Vector2(-1, 2), offset: new THREE.Vector2(0.3, 0.4) },
])('a texture lies where three puts it: %o', async (settings) => {
  const texels = Array.from({ length: 16 }, (_, index) => [60 * (index % 4), 60 * (index >> 2), 0, 255]);
  const repeating = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
  const map = texture(4, texels, { colorSpace: THREE.SRGBColorSpace, ...repeating, ...settings });
  const scene = fromThree(new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map })));
  scene.camera = { position: [0, 0, 5], target: [0, 0, 0], orthographic: 1 };
  const { data } = await render(scene, { width: 64, height: 64, samples: 1, toneMap: 'none', ground: false });
  map.updateMatrix();
  for (const [x, y] of [
    [4, 9],
    [53, 12],
    [21, 43],
    [44, 58],
  ]) {
    const { x: u, y: v } = map.transformUv(new THREE.Vector2((x + 0.5) / 64, 1 - (y + 0.5) / 64));
    const at = 4 * (64 * y + x);
    expect([data[at], data[at + 1]].map((value) => Math.round(value / 60))).toEqual(
      [u, v].map((t) => Math.floor(4 * t)),
    );
  }
});

test('a material that shows backs shows the far side', async () => {
  const scene = fromThree(box(new THREE.MeshBasicMaterial({ side: THREE.BackSide })));
  scene.camera = { position: [0, 0, 5], target: [0, 0, 0], orthographic: 1 };
  const { geometry } = await render(scene, { width: 1, height: 1, geometry: true, ground: false });
  expect(geometry[3]).toBeCloseTo(6.5, 3);
});

/** A column on two bones, with a morph target that fattens it. */
function column(bindMode) {
  const geometry = new THREE.CylinderGeometry(0.5, 0.5, 4, 8, 4).translate(0, 2, 0);
  const { position } = geometry.attributes;
  const each = (values) =>
    Array.from({ length: position.count }, (_, vertex) => values(position.getY(vertex) / 4)).flat();
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      each(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      each((y) => [1 - y, y, 0, 0]),
      4,
    ),
  );
  const target = (name, x, z) => Object.assign(geometry.clone().scale(x, 1, z).attributes.position, { name });
  geometry.morphAttributes.position = [target('wide', 3, 1), target('deep', 1, 4)];
  const mesh = Object.assign(new THREE.SkinnedMesh(geometry), { name: 'column', bindMode });
  const bones = ['hip', 'knee'].map((name) => Object.assign(new THREE.Bone(), { name }));
  bones[1].position.y = 2;
  mesh.position.x = 1;
  const root = new THREE.Group().add(mesh, bones[0].add(bones[1]));
  root.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));
  mesh.position.z = 2;
  mesh.morphTargetInfluences[1] = 0.5;
  root.scale.setScalar(1.5);
  return root;
}

const bend = [0, 0, 0, 1, ...new THREE.Quaternion().setFromEuler(new THREE.Euler(0.4, 0, 1.2))];
const { NumberKeyframeTrack: NumberTrack, VectorKeyframeTrack: VectorTrack } = THREE;

test.each([
  ['a bone', 'attached', [new THREE.QuaternionKeyframeTrack('knee.quaternion', [0, 1], bend)]],
  ['a detached skin', 'detached', [new THREE.QuaternionKeyframeTrack('column.bones[knee].quaternion', [0, 1], bend)]],
  ['a whole turn of one Euler angle', 'attached', [new NumberTrack('knee.rotation[z]', [0, 1], [0, 2 * Math.PI])]],
  ['steps', 'attached', [new VectorTrack('hip.position', [0, 0.45], [0, 0, 0, 1, 2, 3], THREE.InterpolateDiscrete)]],
  ['a spline', 'attached', [new NumberTrack('.position[x]', [0, 0.4, 1], [0, 2, 0], THREE.InterpolateSmooth)]],
  ['all weights', 'attached', [new NumberTrack('column.morphTargetInfluences', [0, 1], [0, 1, 1, 0])]],
  [
    'weights with keys of their own',
    'attached',
    [
      new NumberTrack('column.morphTargetInfluences[wide]', [0, 0.3, 1], [0, 1, 0]),
      new NumberTrack('column.morphTargetInfluences[1]', [0.2, 0.9], [1, 0]),
    ],
  ],
])("a clip of %s poses as in three's mixer", (_, bindMode, tracks) => {
  const root = column(bindMode);
  root.animations = [new THREE.AnimationClip('empty', 1, []), new THREE.AnimationClip('move', 1, tracks)];
  const scene = fromThree(root);
  expect(listClips(scene)).toEqual([{ name: 'move', duration: 1, isPlaying: true }]);
  setClip(scene, 'none');
  expectBoundsOf(root, scene);
  setClip(scene, 'move');
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(root.animations[1]).setLoop(THREE.LoopOnce).play();
  for (const frame of [3, 12, 25]) {
    mixer.setTime(frame / 30);
    expectBoundsOf(root, scene, { frame });
  }
});

test("GLTFLoader's result is taken whole", async () => {
  const gltf = await new GLTFLoader().parseAsync((await writeGlb()).slice().buffer, '');
  gltf.animations = [new THREE.AnimationClip('', -1, [new NumberTrack('.scale[y]', [0, 2], [1, 2])])];
  const scene = fromThree(gltf);
  expectBoundsOf(gltf.scene, scene);
  expect(listClips(scene)).toMatchObject([{ name: 'animation_0', duration: 2 }]);
});

test('points are a cloud, and what is not drawn is named', () => {
  const geometry = new THREE.SphereGeometry(1, 8, 4).setIndex(null);
  const lod = new THREE.LOD().addLevel(new THREE.Mesh(geometry), 10).addLevel(box(), 0);
  const hidden = Object.assign(new THREE.Group().add(box()), { visible: false });
  const others = [new THREE.Line(geometry), new THREE.PointLight(), box(new THREE.ShaderMaterial())];
  const unloaded = box(new THREE.MeshBasicMaterial({ map: new THREE.Texture() }));
  const scene = fromThree(new THREE.Scene().add(new THREE.Points(geometry), lod, hidden, ...others, unloaded));
  expect(describeScene(scene)).toMatchObject({ points: 45, triangles: 36 });
  expect(scene.warnings).toEqual(
    ['lines', 'its own lights', 'the shading of ShaderMaterial', 'textures that'].map((what) =>
      expect.stringContaining(`fromThree: left out: ${what}`),
    ),
  );
});

test('bad input gets a message', () => {
  expect(() => fromThree({} as never)).toThrow('expected a three.js Object3D or BufferGeometry');
  expect(() => fromThree(new THREE.Group())).toThrow('it has no visible triangles or points');
  expect(() => fromThree(new THREE.BoxGeometry().setIndex([0, 1, 24]))).toThrow('uses vertex 24, but has 24');
  expect(() => fromThree(box().translateX(Number.NaN))).toThrow('a transform holds a value that is NaN');
  const holed = new THREE.BoxGeometry();
  holed.attributes.position.setX(0, Number.NaN);
  expect(fromThree(holed).warnings).toEqual(['fromThree: left out: 1 face with a corner that is NaN or infinite']);
});
