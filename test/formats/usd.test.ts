import { expect, test } from 'vitest';
import { describeScene, listClips } from '../../src/node/index.js';
import { placeInstances } from '../../src/scene/take-snapshot.js';
import { zip } from './3mf-files.js';
import { crate, usda, usdMesh } from './loader-files.js';
import { measure, near } from './measure.js';
import { letterU, png, read, tetrahedron } from './samples.js';

const load = (prims, metadata?, sideFiles?) => read('a.usda', usda(prims, metadata), sideFiles);
const mesh = (body?, name?) => usdMesh(tetrahedron, body, name);
const moved = (x) => `double3 xformOp:translate = (${x}, 0, 0)\nuniform token[] xformOpOrder = ["xformOp:translate"]`;

test('keeps its names, axes and unit', async () => {
  const scene = await load(usdMesh(letterU), 'upAxis = "Z"\nmetersPerUnit = 1');
  expect(describeScene(scene)).toMatchObject({ up: 'z', unit: 'meter', area: 5, parts: [{ name: 'default' }] });
  expect(scene.get('part').mesh.triangleCount).toBe(6);
  expect(describeScene(await load(mesh()))).toMatchObject({ up: 'y', unit: 'centimeter', closed: true });
});

test('a crate file follows its references and payloads, beside it or in its package', async () => {
  const other = { 'other.usda': usda(`def Cube "no" {}\n${mesh(moved(-9))}`, 'defaultPrim = "part"') };
  for (const scene of [
    await read('a.usd', crate, other),
    await read('a', zip({ 'a.usdc': crate, ...other }, { level: 0 })),
  ]) {
    const bounds = { min: [-9, 0, -3.5], max: [5.5, 2.5, 3] };
    expect(describeScene(scene)).toMatchObject({ triangles: 8, bounds, up: 'z', unit: 'millimeter' });
  }
  expect((await read('a.usd', crate)).warnings).toEqual([expect.stringMatching(/other\.usda.*That layer is left out/)]);
});

test('opinions count in order of strength', async () => {
  const asset = usda(`def Xform "thing" (variants = { string place = "near" }) {
    variantSet "place" = { "near" { ${moved(1)} } "far" { ${moved(2)} } }
    ${mesh()}
  }`);
  const xOf = async (metadata, body = '', before = '', layer = '') => {
    const prim = `class "kind" { ${moved(3)} }\ndef "copy" (references = @asset.usda@\n${metadata}) { ${body} }`;
    return measure(
      await load(before, layer || 'subLayers = [@sub.usda@]', { 'asset.usda': asset, 'sub.usda': usda(prim) }),
    ).min[0];
  };
  const far = 'variants = { string place = "far" }';
  expect(await xOf('')).toBe(1);
  expect(await xOf(far)).toBe(2);
  expect(await xOf(`${far}\ninherits = </kind>`)).toBe(3);
  expect(await xOf('specializes = </kind>')).toBe(1);
  expect(await xOf('inherits = </kind>', moved(4))).toBe(4);
  expect(await xOf('', moved(4), `over "copy" { ${moved(5)} }`)).toBe(5);
});

test('references and point instancers share a mesh, and hidden prims are not drawn', async () => {
  const scene = await load(`over "library" { ${mesh()} }
    def "a" (prepend references = </library/part>) { ${moved(-5)} }
    def PointInstancer "b" { rel prototypes = [</library/part>]; int[] protoIndices = [0, 0]
      point3f[] positions = [(0, 0, 0), (0, 7, 0)]; quath[] orientations = [(1, 0, 0, 0), (0, 1, 0, 0)] }
    ${mesh('token visibility = "invisible"', 'c')} ${mesh('uniform token purpose = "guide"', 'd')}
    def Cube "e" (active = false) {}`);
  expect(describeScene(scene)).toMatchObject({ triangles: 12, distinctTriangles: 4, bounds: { max: [1.5, 7, 3.5] } });
});

const surface = (name, inputs, shaders = '') => `def Material "${name}" {
  def Shader "surface" { uniform token info:id = "UsdPreviewSurface"\n${inputs} }\n${shaders} }`;

test('subsets have their own materials, and the other faces the display colour', async () => {
  const subset = 'def GeomSubset "s" { int[] indices = [0]\nrel material:binding = </gold> }';
  const gold = surface('gold', 'color3f inputs:diffuseColor = (1, 0.5, 0)\nfloat inputs:metallic = 1');
  const [{ mesh: found, materials }] = placeInstances(
    await load(gold + mesh(`color3f[] primvars:displayColor = [(0, 0, 1)]\n${subset}`)),
  );
  expect(found.parts).toMatchObject([{ name: 'gold', count: 1 }, { count: 3 }]);
  expect(materials).toMatchObject([{ color: [1, 0.5, 0], metallic: 1 }, { color: [0, 0, 1] }]);
});

test('primvars follow their interpolation and indices, and left-handed faces are turned over', async () => {
  const colors = 'color3f[] primvars:displayColor = [(1, 0, 0), (0, 1, 0)] (interpolation = "uniform")';
  const [found] = (
    await load(
      mesh(`${colors}\nint[] primvars:displayColor:indices = [1, 0, 0, 0]\nuniform token orientation = "leftHanded"`),
    )
  ).meshes;
  expect([...found.vertexColors.subarray(0, 16)].join('')).toBe('0101010101011001');
  expect(found.triangleNormals[2]).toBe(-1);
});

test('a texture is found from its own layer, and read by the channel that is connected', async () => {
  const map = 'def Shader "map" { uniform token info:id = "UsdUVTexture"\nasset inputs:file = @../t.png@ }';
  const inputs =
    'color3f inputs:diffuseColor.connect = <../map.outputs:rgb>\nfloat inputs:roughness.connect = </part/m/map.outputs:r>';
  const scene = await read(
    'a.usdz',
    zip(
      {
        'a.usda': usda('def "copy" (references = @deep/er/b.usda@</part>) {}'),
        'deep/er/b.usda': usda(mesh(`rel material:binding = </part/m>\n${surface('m', inputs, map)}`)),
        'deep/t.png': png(1, [[10, 20, 30]]),
      },
      { level: 0 },
    ),
  );
  const [{ texture, metallicRoughnessTexture }] = placeInstances(scene)[0].materials;
  expect([scene.warnings, texture.image.data[1], metallicRoughnessTexture.image.data[1]]).toEqual([[], 20, 10]);
});

test("samples play from the stage's start, with whole turns and pivots", async () => {
  const ops = `float3 xformOp:translate:hinge = (10, 0, 0)\nfloat xformOp:rotateZ.timeSamples = { 10: 0, 34: 360, }
    uniform token[] xformOpOrder = ["xformOp:translate:hinge", "xformOp:rotateZ", "!invert!xformOp:translate:hinge"]`;
  const scene = await load(mesh(ops), 'startTimeCode = 10\nendTimeCode = 58');
  expect(listClips(scene)).toMatchObject([{ duration: 2 }]);
  expect(measure(scene, { frame: 15 })).toMatchObject({ min: near([18.5, -2.5, -3.5]), max: near([20, 0, 0]) });
});

test('a skeleton places and moves its mesh', async () => {
  const identity = '[((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))]';
  const skin = `int[] primvars:skel:jointIndices = [0]\nfloat[] primvars:skel:jointWeights = [1]\n${moved(100)}`;
  const scene = await load(`def SkelRoot "root" { rel skel:skeleton = </root/bones>
    def Skeleton "bones" { ${moved(5)}\nuniform token[] joints = ["hip"]\nrel skel:animationSource = </root/bones/walk>
      uniform matrix4d[] bindTransforms = ${identity}\nuniform matrix4d[] restTransforms = ${identity}
      def SkelAnimation "walk" { uniform token[] joints = ["hip"]\nhalf3[] scales = [(2, 2, 2)]
        float3[] translations.timeSamples = { 0: [(0, 0, 0)], 24: [(0, 6, 0)] } } }
    ${mesh(skin)} }`);
  expect(measure(scene, { frame: 15 })).toMatchObject({ min: near([5, 3, -7]), max: near([8, 8, 0]) });
});

test('points are a cloud, and what is not drawn is named', async () => {
  const scene = await load(`def Points "p" { point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)] }
    def BasisCurves "c" {} def SphereLight "l" {} ${mesh('uniform token subdivisionScheme = "loop"')}`);
  expect(describeScene(scene)).toMatchObject({ points: 3, triangles: 4 });
  expect(scene.warnings).toEqual(
    ['lines', 'its own lights', 'subdivision'].map((what) => expect.stringContaining(what)),
  );
});

const doubling = Array.from({ length: 40 }, (_, n) => `def "p${n}" (references = [</p${n + 1}>, </p${n + 1}>]) {}`);

test.each([
  [doubling.join('\n'), 'a.usda: one prim follows more than 1024 references'],
  ['def "a" (references = </a>) {}', 'or a cycle, in a.usda'],
  ['def "a" { def "b" (references = </a>) {} }', 'or a cycle, in a.usda'],
  ['def "a" (references = @gone.usd@) {}', 'cannot read gone.usd'],
  [usdMesh({ ...tetrahedron, faces: [[0, 1, 4]] }), 'a.usda: the mesh /part uses point 4, but has 4'],
  ['def Mesh part {}', 'a.usda:6: expected a name in quotes, but found "part"'],
])('bad input gets a message: %#', async (prims, message) => {
  await expect(load(prims)).rejects.toThrow(message);
});

test('a crate file may not state more than it could inflate to', async () => {
  const bytes = Buffer.from(crate);
  bytes.writeUInt32LE(500_000_000, bytes.readUInt32LE(bytes.lastIndexOf('TOKENS') + 16) + 8);
  await expect(read('a.usdc', bytes)).rejects.toThrow('a.usdc: this USD file is damaged');
});
